//! `item` and `gained`, and the packs that have their own functions or variables of those names.

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, codes, list, text};

const ITEMS: &str = r#"{"items": [
  {"id": "gem", "rarity": "rare", "type": "ore", "tags": ["shiny", "hard"], "value": 12.5},
  {"id": "coal", "value": 2},
  {"id": "stone"}
]}"#;

fn with_script(script: &str) -> Pack {
    Pack::with_script(script).with("data/items.json", ITEMS)
}

fn first_error(pack: &Pack) -> Value {
    let report = pack.failure("check");
    list(&report["diagnostics"]).iter().find(|found| found["severity"] == "error").expect("an error").clone()
}

#[test]
fn item_gives_the_definition_and_empty_values_for_what_it_lacks() {
    for (count, mean) in [
        (r#"item("gem").value * 2"#, 25.0),
        (r#"item("gem").tags.len() + item("gem")["rarity"].len() + "gem".item().type.len()"#, 9.0),
        (
            r#"{ let it = item("stone"); 1 + it.value + it.tags.len() + it.rarity.len() + it.type.len() }"#,
            1.0,
        ),
        (r#"item(pick(["gem", "coal", "stone"])).value * 2"#, 29.0 / 3.0),
        (r#"item("co" + "al").value"#, 2.0),
    ] {
        let pack = with_script(&format!(r#"fn chest(ctx) {{ drop("stone", {count}); }}"#));
        let odds = pack.json("odds chest");
        assert_eq!(odds["method"], "exact");
        assert_exact(&odds["items"]["stone"]["mean"], mean);
    }
}

#[test]
fn a_formula_and_a_hook_read_items() {
    let row = r#"{"hook": "sell", "rows": [{"item": "gem"}, {"item": "coal", "weight": "item(`coal`).value + 1"}]}"#;
    let hook =
        r#"fn sell(ctx, drops) { drops.map(|stack| #{ item: "stone", count: 2 * item(stack.item).value }) }"#;
    let pack = Pack::with_chest(row).with("data/items.json", ITEMS).with("scripts/rules.rhai", hook);
    assert_exact(&pack.json("odds chest")["items"]["stone"]["mean"], 0.25 * 25.0 + 0.75 * 4.0);
}

#[test]
fn a_reload_sees_the_new_value_of_an_item() {
    let pack = with_script(r#"fn chest(ctx) { drop("stone", item("co" + "al").value); }"#);
    let mut game = pack.start("play --format json");
    game.send("trigger chest");
    game.line_with(r#""count":2"#);
    pack.edit("data/items.json", r#""value": 2}"#, r#""value": 7}"#);
    game.send("trigger chest");
    let answer: Value = serde_json::from_str(&game.line_with("\"drops\"")).unwrap();
    assert_eq!(answer["events"][0]["drops"][0]["count"], 7);
}

#[test]
fn gained_counts_what_was_spent_and_owned_does_not() {
    let pack =
        with_script(r#"fn chest(ctx) { drop("coal", 1 + gained("gem")); drop("stone", 1 + owned("gem")); }"#);
    let mut game = pack.start("play --format json");
    for (line, gained, owned) in [("give gem 3", 3, 3), ("take gem 1", 3, 2), ("take gem 2", 3, 0)] {
        game.send(line);
        game.send("trigger chest");
        let answer: Value = serde_json::from_str(&game.line_with("\"drops\"")).unwrap();
        let drops = json!([{"item": "coal", "count": 1 + gained}, {"item": "stone", "count": 1 + owned}]);
        assert_eq!(answer["events"][0]["drops"], drops, "{line}");
    }
}

#[test]
fn odds_follow_gained_across_events() {
    // At most two gems, each at 1/2: the mean of min(2, binomial(3, 1/2)).
    for test in [r#"gained("gem") < 2"#, r#"gained("g" + "em") < 2"#, r#""gem".gained() - 2 < 0"#] {
        let pack =
            with_script(&format!(r#"fn chest(ctx) {{ if {test} && chance(0.5) {{ drop("gem"); }} }}"#));
        let odds = pack.json("odds chest --within 3");
        assert_eq!(odds["method"], "exact");
        assert_exact(&odds["items"]["gem"]["mean"], (3.0 + 2.0 * 4.0) / 8.0);
    }
}

#[test]
fn check_finds_mistakes_in_both_functions() {
    for (expression, code, help) in [
        (r#"item("gme").value"#, "unknown-item", "gem"),
        (r#"gained("gme")"#, "unknown-item", "gem"),
        (r#"item("gem").valeu"#, "unknown-name", "value"),
        (r#"item("gem").name"#, "unknown-name", "\"rarity\", \"type\""),
        (r#"item("gem").rarity > 3"#, "wrong-type", "quotes"),
        ("item(3).value", "wrong-type", "quotes"),
        (r#"gained("gem", 2)"#, "wrong-arguments", "gained(item)"),
        ("item().value", "wrong-arguments", "item(id)"),
    ] {
        let row = json!({"item": "gem", "count": expression}).to_string();
        for pack in
            [with_script(&format!("fn chest(ctx) {{ print({expression}); }}")), Pack::with_chest(&row)]
        {
            let error = first_error(&pack);
            assert_eq!(error["code"], code, "{expression}");
            assert!(text(&error["help"]).contains(help), "{expression}: {error}");
        }
    }
    let error = first_error(&with_script("fn chest(ctx) {} fn f(stack) { stack.rarity }"));
    assert!(text(&error["help"]).contains("item(stack.item).rarity"), "{error}");
}

#[test]
fn a_packs_own_function_wins_in_every_form_of_call() {
    for (own, count) in [
        (r#"fn NAME(word) { word.len() }"#, r#"NAME("abcd")"#),
        (r#"fn NAME(n) { #{ size: n } }"#, "NAME(4).size"),
        ("fn NAME() { 4 }", "NAME()"),
        (r#"fn NAME(a, b) { b }"#, r#"NAME("no such id", 4)"#),
        ("fn NAME() { this.len() }", r#""abcd".NAME()"#),
        ("fn NAME(n) { 2 * n }", "[2].map(NAME)[0]"),
        ("fn NAME(n) { 8.0 }", "NAME(1) / 2"),
    ] {
        for name in ["item", "gained"] {
            let [own, count] = [own, count].map(|code| code.replace("NAME", name));
            // A formula cannot pass a function by its name.
            let formula = if count.contains("map") { "4" } else { &count };
            let row =
                json!({"mode": "each", "rows": [{"script": "chest"}, {"item": "coal", "count": formula}]});
            let script =
                format!(r#"fn chest_count() {{ {count} }} fn chest(ctx) {{ drop("gem", chest_count()); }}"#);
            let pack = Pack::with_chest(&row.to_string())
                .with("pack.json", r#"{"depends": ["../base"]}"#)
                .with("../base/data/none.json", "{}")
                .with("../base/scripts/own.rhai", &own)
                .with("scripts/rules.rhai", script);
            assert_eq!(codes(&pack.json("check")), [""; 0], "{own}");
            let drops = json!([{"item": "gem", "count": 4}, {"item": "coal", "count": 4}]);
            assert_eq!(pack.json("roll chest")["events"][0]["drops"], drops, "{own}");
        }
    }
}

#[test]
fn a_packs_own_function_hides_ours_for_any_number_of_arguments() {
    let error = first_error(&with_script(r#"fn item(a, b) { a } fn chest(ctx) { print(item("gem")); }"#));
    assert_eq!(error["code"], "wrong-arguments");
    assert_eq!(error["help"], "write item(a, b)");
}

#[test]
fn a_row_may_name_a_script_or_a_hook_called_item_or_gained() {
    let script = r#"fn item(ctx) { drop("gem"); } fn gained(ctx, drops) { drops + drops }"#;
    let pack = Pack::with_chest(r#"{"script": "item", "hook": "gained"}"#).with("scripts/rules.rhai", script);
    assert_exact(&pack.json("odds chest")["items"]["gem"]["mean"], 2.0);
}

#[test]
fn variables_and_inputs_may_be_called_item_or_gained() {
    let data = r#"{
      "inputs": {"item": {"type": "string", "default": "gem"}, "rarity": {"type": "string", "values": ["x"]}},
      "values": {"gained": 3},
      "loot_tables": {"chest": {"script": "chest", "rolls": "gained + gained(item)"}}
    }"#;
    let script = r#"fn chest(ctx) {
        let gained = ctx.gained;
        for item in [ctx.item].filter(|item| item(item).rarity == "rare") { drop(item, gained); }
    }"#;
    let pack = Pack::with_data(data).with("data/items.json", ITEMS).with("scripts/rules.rhai", script);
    assert_eq!(codes(&pack.json("check")), [""; 0]);
    assert_exact(&pack.json("odds chest")["items"]["gem"]["mean"], 9.0);
}
