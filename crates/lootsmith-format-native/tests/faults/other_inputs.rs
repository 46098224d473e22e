//! Code that works at the default inputs and fails at others.

use lootsmith_core::odds::Question;
use lootsmith_core::{Scenario, Value};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::pack::{Outcome, data, files, formula, table};

const FAILING: &str = "warning[failing-formula]";
/// 11.5 at luck 1.
const LUCKY: &str = r#""item": "gem", "count": "10 * (1 + 0.15 * luck)""#;
/// `f` drops that many too.
const LUCKY_SCRIPT: &str = r#"fn f(ctx) { drop("gem", 10 * (1 + 0.15 * ctx.luck)); }"#;

fn scripted(keys: &str, script: &str) -> Outcome {
    files(&[("data/loot.json", &format!("{{{keys}}}")), ("scripts/rules.rhai", script)])
}

fn chest(row: &str, script: &str) -> Outcome {
    scripted(&format!(r#""loot_tables": {{"chest": {row}}}"#), script)
}

fn script_body(body: &str) -> Outcome {
    chest(r#"{"script": "f"}"#, &format!(r#"fn f(ctx) {{ drop("coin"); {body} }}"#))
}

#[test]
fn whole_lucks_and_thresholds_are_tried() {
    table(&format!("{{{LUCKY}}}")).gives(FAILING, "run: lootsmith odds chest --luck 1");
    chest(r#"{"script": "f"}"#, LUCKY_SCRIPT).gives(FAILING, "with luck = 1, this fails");
    formula("count", "floor(10 * (1 + 0.15 * luck))").passes();
    formula("count", "if level == 37 { 0.5 } else { 1 }").gives(FAILING, "--set level=37");
    formula("chance", "1.0 / (level - 37)").gives(FAILING, "level = 37");
    formula("repeat_chance", "luck * 0.2").gives(FAILING, "luck = 5");
    script_body(r#"if ctx.luck < 0 { throw "cursed"; }"#).gives(FAILING, "--luck -1");
    script_body(r#"if ctx.guild == "red hand" { throw "no"; }"#).gives(FAILING, "--set guild='red hand'");
    script_body(r#"if ctx.night && ctx.level > 40 && ctx.biome == "cave" { throw "no"; }"#)
        .gives(FAILING, r#"biome = "cave", level = 41, night = true"#);
}

#[test]
fn a_script_that_always_fails_is_only_a_warning() {
    script_body(r#"throw "no";"#).gives(FAILING, "with the default inputs, this fails");
    script_body("let n = ctx.level; while n != 1 { n += 1; }").gives(FAILING, "more than 500,000 operations");
}

#[test]
fn rare_draws_are_tried_and_impossible_ones_are_not() {
    script_body(r#"if chance(0.00001) { throw "no"; }"#).gives(FAILING, "some draws fail");
    script_body(r#"if between(1, 5000) == 5000 { throw "no"; }"#).gives(FAILING, "some draws fail");
    script_body(r#"if chance(0.0 * ctx.level) { throw "no"; }"#).passes();
    script_body(r#"let n = 1; while between(0, 9) == 0 { n *= 2; } drop("gem", n);"#).passes();
}

#[test]
fn a_gate_is_opened_or_else_guards() {
    let gated = |gate: &str| chest(&format!(r#"{{{gate}, "script": "f"}}"#), LUCKY_SCRIPT);
    gated(r#""when": "luck == 0""#).passes();
    gated(r#""chance": "if luck == 0 { 1 } else { 0 }""#).passes();
    gated(r#""rolls": "if luck == 0 { 1 } else { 0 }""#).passes();
    gated(r#""require_luck": 3"#).gives(FAILING, "luck = 3");
    gated(r#""when": "night && level > 40""#).gives(FAILING, "level = 41, luck = 1, night = true");
    gated(r#""when": "owned(\"coin\") >= 3""#).gives(FAILING, "--luck 1 --owned coin=");
}

#[test]
fn a_table_is_tried_from_the_events_that_roll_it() {
    let tables = |outer: &str| format!(r#""loot_tables": {{{outer}, "inner": {{{LUCKY}}}}}"#);
    let guarded = r#""chest": {"when": "luck == 0", "table": "inner"}"#;
    scripted(&tables(guarded), "").passes();
    scripted(&tables(&format!(r#"{guarded}, "vault": {{"table": "inner"}}"#)), "")
        .gives(FAILING, "odds vault --luck 1");

    let by_script = |test: &str| {
        let script = format!(r#"fn f(ctx) {{ if {test} {{ roll("inner"); }} }}"#);
        scripted(&tables(r#""chest": {"script": "f"}"#), &script)
    };
    by_script("ctx.luck == 0").passes();
    by_script("ctx.level == 20").gives(FAILING, "level = 20, luck = 1");
}

#[test]
fn a_script_sees_the_event_that_was_fired() {
    let failing_if = |test: &str| {
        let script = format!(r#"fn f(ctx) {{ drop("gem"); if {test} {{ throw "no"; }} }}"#);
        scripted(r#""loot_tables": {"chest": {"table": "inner"}, "inner": {"script": "f"}}"#, &script)
    };
    failing_if(r#"ctx.event == "chest""#).gives(FAILING, "odds chest");
    failing_if(r#"ctx.event != "chest""#).passes();
}

#[test]
fn a_row_that_only_pity_can_choose_is_tried() {
    let beside_a_coin = |keys: &str| {
        let row = format!(r#"{{"id": "rare", "weight": 0, "pity": {{"certain_at": 5}}, {keys}}}"#);
        chest(&format!(r#"{{"rows": [{{"item": "coin"}}, {row}]}}"#), LUCKY_SCRIPT)
    };
    beside_a_coin(LUCKY).gives(FAILING, "luck = 1");
    beside_a_coin(r#""script": "f""#).gives(FAILING, "odds chest --long-run --luck 1");
    beside_a_coin(&format!(r#""rows": [{{{LUCKY}}}]"#)).gives(FAILING, "luck = 1");
}

#[test]
fn a_hook_gets_the_drops_that_its_row_can_give() {
    let scaling = |factor: &str| {
        format!("fn h(ctx, drops) {{ [#{{ item: drops[0].item, count: drops[0].count * {factor} }}] }}")
    };
    let row = |count: u32| format!(r#"{{"item": "gem", "chance": 0.0001, "count": {count}, "hook": "h"}}"#);
    chest(&row(2), &scaling("(1 + 0.5 * ctx.luck)")).passes();
    chest(&row(3), &scaling("(1 + 0.5 * ctx.luck)")).gives(FAILING, "luck = 1");

    let with_status = |factor: &str| {
        let keys = r#""statuses": [{"id": "greed", "hook": "h", "allow": ["ungranted-status"]}],
            "loot_tables": {"chest": {"item": "gem"}}"#;
        scripted(keys, &scaling(factor))
    };
    with_status("(1 + ctx.luck)").passes();
    with_status("(1 + 0.5 * ctx.luck)").gives(FAILING, "odds chest --luck 1 --status greed");
}

/// A table with these keys, and a hook with this body.
fn hooked(keys: &str, body: &str) -> Outcome {
    chest(&format!(r#"{{"hook": "h", {keys}}}"#), &format!("fn h(ctx, drops) {{ {body}; drops }}"))
}

#[test]
fn a_hook_gets_no_drops_only_if_its_row_can_give_none() {
    let first = "drops[0].count += 1";
    for keys in [
        r#""mode": "each", "rows": [{"item": "gem", "chance": 0.9}]"#,
        r#""mode": "each", "rows": [{"item": "gem", "chance": 0.999}, {"item": "coin", "chance": 0.99}]"#,
        r#""out_of": 1000, "rows": [{"item": "gem", "weight": 999}]"#,
        r#""rows": [{"item": "gem", "weight": 999}, {"item": "coin", "count": {"min": 0, "max": 99}}]"#,
        r#""item": "gem", "rolls": {"min": 0, "max": 200}"#,
    ] {
        hooked(keys, first).gives(FAILING, "some draws fail the event: this array is empty");
    }
    for keys in [
        r#""item": "gem", "chance": 0.9"#,
        r#""mode": "each", "rows": [{"item": "gem", "chance": 0.9}, {"item": "coin"}]"#,
        r#""mode": "each", "rows": [{"item": "gem", "chance": 0.9}], "fallback": {"item": "coin"}"#,
        // All 20 miss once in 10^20 events.
        r#""mode": "each", "rolls": 20, "rows": [{"item": "gem", "chance": 0.9}]"#,
    ] {
        hooked(keys, first).passes();
    }
}

#[test]
fn a_hook_gets_the_rare_drops_of_its_row() {
    let on_gems = r#"if drops.some(|stack| stack.item == "gem") { throw "no"; }"#;
    let rare = r#""rows": [{"item": "coin", "weight": 9999}, {"mode": "each", "rows": [{"item": "gem", "chance": 0.001}]}]"#;
    hooked(rare, on_gems).gives(FAILING, "some draws fail");
    let many = r#""item": "gem", "count": {"min": 1, "max": 5000}"#;
    hooked(many, r#"if drops[0].count == 5000 { throw "no"; }"#).gives(FAILING, "some draws fail");
    hooked(many, r#"if drops[0].count > 5000 { throw "no"; }"#).passes();
    let distinct =
        r#""rolls": 2, "distinct": true, "rows": [{"item": "gem"}, {"item": "coin", "weight": 99}]"#;
    hooked(distinct, r#"if drops.len() != 2 || drops[0].item == drops[1].item { throw "no"; }"#).passes();
}

#[test]
fn values_recipes_totals_and_timed_patches_are_tried() {
    let reading = |gate: &str| {
        data(&format!(
            r#"{{"values": {{"share": "if level == 37 {{ [1][5] }} else {{ 1 }}"}},
                "loot_tables": {{"chest": {{"when": "{gate}", "item": "gem", "count": "share"}}}}}}"#
        ))
    };
    reading("level > 5").gives(FAILING, "level = 37");
    reading("level < 30").passes();
    data(
        r#"{"loot_tables": {"chest": {"item": "coin"}}, "recipes": [{"output": "gem", "ingredients": {"coin": 2},
            "when": "level != 37 || [true][5]"}]}"#,
    )
    .gives(FAILING, "lootsmith why gem --set level=37");
    table(r#"{"out_of": 100, "rows": [{"item": "gem", "weight": 50, "luck_scale": 0.25}]}"#)
        .gives(FAILING, "luck = 5");
    data(&format!(
        r#"{{"loot_tables": {{"chest": {{"rows": [{{"item": "coin"}}]}}}},
            "patches": [{{"table": "chest", "from": "2030-06-01T00:00:00Z", "add": [{{{LUCKY}}}]}}]}}"#
    ))
    .gives(FAILING, "--luck 1 --at 2030-06-01T00:00:00Z");
}

fn gate() -> impl Strategy<Value = String> {
    let operator = prop::sample::select(vec!["<", "<=", ">", ">=", "!="]);
    let comparison = (operator, 2..60).prop_map(|(operator, limit)| format!("level {operator} {limit}"));
    let with_night = prop::sample::select(vec!["", " && night", " || night", " && !night"]);
    (comparison, with_night).prop_map(|(comparison, more)| format!("{comparison}{more}"))
}

/// Whether `chest` can fail at any of the 120 settings of `level` and `night`.
fn fails_somewhere(outcome: &Outcome) -> bool {
    let model = &outcome.checked.model;
    let input = |name| model.inputs.find(name).expect("it is declared");
    let chest = model.tables.find("chest").expect("it is defined");
    (0..120).any(|setting| {
        let mut scenario = Scenario::new(model);
        scenario.inputs.set(input("level"), Value::Int(1 + setting / 2));
        scenario.inputs.set(input("night"), Value::Bool(setting % 2 == 1));
        let odds = Question::new(outcome.checked.calculator(), chest, &scenario).odds();
        odds.expect("the table is small").value.failure > 0.0
    })
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn there_is_a_warning_exactly_if_some_inputs_fail_an_event(
        outer in gate(),
        rival in gate(),
        limit in 2..60,
        is_rising in any::<bool>(),
    ) {
        let count = if is_rising { format!("level - {limit}") } else { format!("{limit} - level") };
        let outcome = data(&format!(
            r#"{{"loot_tables": {{"chest": {{"when": "{outer}", "table": "inner"}},
                "inner": {{"mode": "first", "rows": [{{"item": "coin", "when": "{rival}"}},
                                                    {{"item": "gem", "count": "{count}"}}]}}}}}}"#
        ));
        let is_reported = outcome.findings().iter().any(|finding| finding.contains("cannot be negative"));
        prop_assert_eq!(is_reported, fails_somewhere(&outcome));
    }
}
