//! The properties of stacks in `drop` and in hooks.

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, codes, list, text};

const DECLARATIONS: &str = r#"{"properties": {
  "damage": {"type": "int", "max": 4}, "icy": {"type": "bool"}, "serial": {"type": "int"},
  "maker": {"type": "string", "values": ["elves", "dwarves"]}
}}"#;

fn with_script(script: &str) -> Pack {
    Pack::with_script(script).with("data/properties.json", DECLARATIONS)
}

/// Two gems and then a coal. Each gem has a damage of 4 + (1 to 4), and is icy in 1 of 4 cases.
fn with_hook(body: &str, serials: u64) -> Pack {
    let gems = json!({
        "item": "gem", "rolls": 2,
        "properties": {"damage": 4, "serial": {"min": 1, "max": serials}},
        "with": {"mode": "each", "rows": [
            {"properties": {"damage": {"min": 1, "max": 4}}},
            {"properties": {"icy": true}, "chance": 0.25},
        ]},
    });
    let row = json!({"mode": "each", "hook": "hook", "rows": [gems, {"item": "coal"}]});
    let helpers = r#"
        fn is_icy(stack) { "icy" in stack.properties }
        fn strength() { this.properties.get("damage") ?? 0 }
        fn gems(all) { all.filter(|one| one.item == "gem") }"#;
    Pack::with_chest(&row.to_string())
        .with("data/properties.json", DECLARATIONS)
        .with("scripts/rules.rhai", format!("fn hook(ctx, drops) {{ {body} }}{helpers}"))
}

#[track_caller]
fn assert_mean(pack: &Pack, pattern: &str, mean: f64, body: &str) {
    let odds = pack.json(&format!("odds chest --item '{pattern}'"));
    assert_eq!(odds["method"], "exact", "{body}");
    let found = odds["item"]["mean"].as_f64().expect("a mean");
    assert!((found - mean).abs() < 1e-9, "{body}: {found} is not {mean}");
}

fn first_problem(report: &Value) -> &Value {
    list(&report["diagnostics"]).iter().find(|found| found["severity"] != "advice").expect("a problem")
}

#[test]
fn drop_gives_properties_and_those_of_the_row_come_after() {
    let row = r#"{"script": "chest", "properties": {"damage": 3, "maker": "elves"}}"#;
    let script = r#"fn chest(ctx) { drop("gem", 2, #{ damage: 4, icy: true, maker: "dwarves" }); }"#;
    let pack =
        Pack::with_chest(row).with("data/properties.json", DECLARATIONS).with("scripts/rules.rhai", script);
    let stack =
        json!({"item": "gem", "count": 2, "properties": {"damage": 7, "icy": true, "maker": "elves"}});
    assert_eq!(pack.json("roll chest")["events"][0]["stacks"], json!([stack]));

    let pack = with_script(r#"fn chest(ctx) { drop("gem", 1, #{ damage: between(1, 4) }); }"#);
    assert_exact(&pack.json("odds chest --item gem[damage>=2]")["item"]["chance"], 0.75);
}

/// Each hook with the mean of the icy gems that it leaves. None of them looks at `serial`.
const NARROW_HOOKS: [(&str, f64); 23] = [
    ("drops", 0.5),
    ("drops + drops", 1.0),
    ("drops.map(|stack| { stack.count *= 3; stack })", 1.5),
    ("drops.map(|s| #{ item: s.item, count: 2, properties: s.properties })", 1.0),
    ("drops.map(|stack| stack + #{ count: 2 })", 1.0),
    ("drops.map(|s| #{ item: s.item, count: 2, properties: #{} })", 0.0),
    ("drops.for_each(|| this.count *= 2); drops", 1.0),
    ("for i in 0..drops.len() { drops[i].count += 1; } drops", 1.0),
    ("for stack in drops { drop(stack.item, 2, stack.properties); } []", 1.0),
    ("let kept = []; for stack in drops { if chance(0.5) { kept.push(stack); } } kept", 0.25),
    ("let factor = 2; gems(drops).map(|stack| { stack.count *= factor; stack })", 1.0),
    ("let n = drops.reduce(|sum, s| sum + s.count, 0); drops.map(|s| s + #{ count: n })", 1.5),
    ("let kept = []; drops.for_each(|| kept.push(this)); kept.filter(is_icy)", 0.5),
    ("[pick(drops)]", 0.5 / 3.0),
    (r#"if drops.map(|s| s.item).contains("coal") { return [drops[0]]; } drops"#, 0.25),
    ("drops.filter(|stack| !is_icy(stack))", 0.0),
    ("drops.filter(is_icy)", 0.5),
    ("let found = drops.find(|s| is_icy(s)); if found == () { [] } else { [found] }", 1.0 - 0.75 * 0.75),
    ("drops.filter(|stack| stack.strength() >= 8)", 0.125),
    (r#"gems(drops).filter(|stack| { let all = stack["properties"]; all.damage >= 6 })"#, 0.375),
    // The stronger of two gems has a damage of 8 in 7 of 16 cases.
    (
        "drops.sort(|a, b| b.strength() - a.strength()); drops.extract(0, 1).filter(|s| s.strength() == 8)",
        7.0 / 64.0,
    ),
    ("drops.map(|s| { s.properties += #{ icy: true }; s })", 2.0),
    (r#"drops.map(|s| { s.properties.remove("icy"); s })"#, 0.0),
];

#[test]
fn odds_follow_only_the_properties_that_a_hook_can_see() {
    for (body, mean) in NARROW_HOOKS {
        // With a billion serial numbers, the odds are exact only if they leave those out.
        assert_mean(&with_hook(body, 1_000_000_000), "gem[icy]", mean, body);
    }
}

#[test]
fn hiding_the_other_properties_changes_no_drop() {
    for (body, _) in NARROW_HOOKS {
        // A hook that prints its stacks sees all of them.
        let [narrow, wide] = [body, &format!("print(drops); {body}")]
            .map(|body| with_hook(body, 1000).json("roll chest -n 20 --seed 3")["events"].clone());
        assert_eq!(narrow, wide, "{body}");
    }
}

#[test]
fn a_hook_that_looks_at_properties_without_naming_them_sees_them_all() {
    // Both gems are alike if damage, serial and ice agree.
    let alike = 0.25 * 0.5 * (0.25 * 0.25 + 0.75 * 0.75);
    for (test, chance) in [
        ("drops[0] == drops[1]", alike),
        ("drops[0].properties == drops[1].properties", alike),
        ("[drops[0]].contains(drops[1])", alike),
        ("{ drops.dedup(); drops.len() == 2 }", alike),
        ("drops[0].properties.len() == 3", 0.25),
        (r#"drops[0].properties.keys().contains("ic" + "y")"#, 0.25),
        (r#"("ic" + "y") in drops[0]["proper" + "ties"]"#, 0.25),
        (r#"drops[0].values()[2].len() == 3"#, 0.25),
        (r#"`${drops[0]}`.contains("true")"#, 0.25),
        (r#"drops[0].to_json().contains("true")"#, 0.25),
        (r#"{ let all = ""; all += drops[0]; all.contains("true") }"#, 0.25),
        (r#"{ let all = ""; all.append([drops[0]]); all.contains("true") }"#, 0.25),
        (r#"{ let by_id = #{}; by_id["it" + "em"] = drops[0]; `${by_id.item}`.contains("true") }"#, 0.25),
        (r#"{ let first = || drops[0]; first.call().properties.len() == 3 }"#, 0.25),
        (r#"{ let n = 0; try { throw drops[0]; } catch (s) { n = s.properties.len(); } n == 3 }"#, 0.25),
        (r#"{ let s = loop { break drops[0]; }; s.properties.len() == 3 }"#, 0.25),
        ("{ let kept = []; drops.for_each(|| kept.push(this)); kept[0].properties.len() == 3 }", 0.25),
        (r#"[[drops[0]]][0][0].properties.len() == 3"#, 0.25),
        (r#"(#{ icy: false } + drops[0].properties).icy"#, 0.25),
    ] {
        let body = format!(r#"let passes = {test}; if passes {{ drop("stone"); }} []"#);
        assert_mean(&with_hook(&body, 2), "stone", chance, &body);
    }
}

#[test]
fn the_hook_of_a_status_sees_what_the_hook_of_a_row_passed_on() {
    let pack = with_hook("drops + drops", 1_000_000_000)
        .with("data/statuses.json", r#"{"statuses": [{"id": "warm", "hook": "melt"}]}"#)
        .with("scripts/melt.rhai", "fn melt(ctx, drops) { drops.filter(|stack| !is_icy(stack)) }");
    let odds = pack.json("odds chest --status warm --item gem[damage=8]");
    assert_eq!(odds["method"], "exact");
    assert_exact(&odds["item"]["mean"], 4.0 * 0.75 * 0.25);
}

#[test]
fn two_hundred_affixes_stay_exact_under_a_hook() {
    let names = (0..200).map(|index| format!("affix_{index}"));
    let properties: serde_json::Map<_, _> =
        names.clone().map(|name| (name, json!({"type": "bool"}))).collect();
    let rows: Vec<_> = names.map(|name| json!({"properties": {name: true}})).collect();
    let chest =
        json!({"item": "gem", "hook": "uncurse", "with": {"rolls": 3, "distinct": true, "rows": rows}});
    let hook = r#"fn uncurse(ctx, drops) { drops.filter(|stack| "affix_0" !in stack.properties) }"#;
    let data = json!({"properties": properties, "loot_tables": {"chest": chest}});
    let pack = Pack::with_data(&data.to_string()).with("scripts/rules.rhai", hook);
    assert_mean(&pack, "gem[affix_7]", 3.0 / 200.0 * 197.0 / 199.0, hook);
}

#[test]
fn texts_that_a_hook_cannot_see_do_not_count_against_its_limits() {
    let row = json!({"item": "gem", "rolls": 200, "hook": "keep", "properties": {"story": "x".repeat(100)}});
    let pack = Pack::with_chest(&row.to_string())
        .with("data/properties.json", r#"{"properties": {"story": {"type": "string"}}}"#)
        .with("scripts/rules.rhai", "fn keep(ctx, drops) { drops.filter(|stack| stack.count > 0) }");
    assert_exact(&pack.json("odds chest")["items"]["gem"]["mean"], 200.0);
    assert_eq!(pack.json("roll chest")["events"][0]["drops"][0]["count"], 200);
}

#[test]
fn check_finds_typos_and_wrong_literals() {
    for (statement, code, words) in [
        (r#"drop("gem", 1, #{ dmage: 1 })"#, "unknown-name", "damage"),
        (r#"drop("gem", 1, #{ icy: 1 })"#, "wrong-type", "true or false"),
        (r#"drop("gem", 1, #{ maker: "orcs" })"#, "out-of-range", "dwarves"),
        (r#"drop("gem", -1, #{})"#, "out-of-range", "negative"),
        ("drops[0].properties.dmage", "unknown-name", "damage"),
        (r#"drops.filter(|stack| stack.properties["dmage"] > 1)"#, "unknown-name", "damage"),
        (r#"drops[0].properties.get("dmage")"#, "unknown-name", "damage"),
        (r#""icey" in drops[0].properties"#, "unknown-name", "icy"),
        ("drops[0].properties += #{ icey: true }", "unknown-name", "icy"),
        (r#"[#{ item: "gem", count: 1, properties: #{ icey: true } }]"#, "unknown-name", "icy"),
        ("let all = drops[0].properties; all.dmage", "unknown-name", "damage"),
        ("drops[0].serial", "unknown-name", "stack.properties.serial"),
        ("drops[0].propertes.damage", "unknown-name", "properties"),
    ] {
        let report = with_hook(&format!("{statement}; drops"), 2).failure("check");
        let problem = first_problem(&report);
        assert_eq!(problem["code"], code, "{statement}");
        assert!(
            format!("{} {}", problem["message"], problem["help"]).contains(words),
            "{statement}: {problem}"
        );
    }
}

#[test]
fn a_wrong_value_fails_the_event_and_names_the_cause() {
    let script = |statement: &str| with_script(&format!("fn chest(ctx) {{ {statement}; }}"));
    for (pack, words) in [
        (script(r#"drop("gem", 1, #{ damage: 5 })"#), "at most 4"),
        (script(r#"drop("gem", 1, #{ damage: 1.0 / 2 })"#), "a whole number"),
        (script(r#"drop("gem", 1, #{ serial: [1] })"#), "not an array"),
        (script(r#"drop("gem", 1, [])"#), "must be a map"),
        (script(r#"drop("gem", #{ icy: true })"#), "the count comes before the properties"),
        (script(r#"let all = #{}; all["ic" + "ey"] = true; drop("gem", 1, all)"#), "no property is called"),
        (with_hook("drops.filter(|s| s.properties.damage > 1)", 2), r#"get("damage") ?? 0"#),
        (with_hook(r#"drops[0].properties.maker = "or" + "cs"; drops"#, 2), "must be one of"),
        (with_hook("drops[0].icy = true; drops", 2), "properties: #{ icy: … }"),
    ] {
        let report = pack.failure("roll chest --seed 1");
        let problem = first_problem(&report);
        let said = format!("{} {}", text(&problem["message"]), text(&problem["help"]));
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_hook_that_loses_properties_gets_a_warning_only_where_there_are_some() {
    for body in ["drops.map(|s| #{ item: s.item, count: 2 })", "for s in drops { drop(s.item, 2); } []"] {
        let pack = with_hook(body, 2);
        assert_eq!(codes(&pack.json("check")), ["lost-properties"], "{body}");
        pack.write("data/loot.json", r#"{"loot_tables": {"chest": {"item": "gem", "hook": "hook"}}}"#);
        assert!(!codes(&pack.json("check")).contains(&"lost-properties"), "{body}");
    }
}

#[test]
fn in_a_pack_without_properties_a_stack_has_only_its_two_keys() {
    let with_hook = |body: &str| {
        Pack::with_chest(r#"{"item": "gem", "hook": "hook"}"#)
            .with("scripts/rules.rhai", format!("fn hook(ctx, drops) {{ {body} }}"))
    };
    let pack = with_hook(r#"drops.filter(|stack| stack == #{ item: "gem", count: 1 })"#);
    assert_exact(&pack.json("odds chest")["items"]["gem"]["mean"], 1.0);

    for (body, command) in [
        (r#"drop("gem", 1, #{ icy: true }); drops"#, "check"),
        ("drops.filter(|stack| stack.properties.is_empty())", "check"),
        (r#"[#{ item: "gem", count: 1, properties: #{} }]"#, "roll chest"),
    ] {
        let report = with_hook(body).failure(command);
        assert!(text(&first_problem(&report)["help"]).contains("only in a pack that declares"), "{report}");
    }
}

#[test]
fn a_scripts_own_map_may_have_the_key_properties() {
    let script =
        r#"fn chest(ctx) { let ore = #{ properties: #{ size: 3 } }; drop("gem", ore.properties.size); }"#;
    for pack in [Pack::with_script(script), with_script(script)] {
        assert_exact(&pack.json("odds chest")["items"]["gem"]["mean"], 3.0);
    }
}
