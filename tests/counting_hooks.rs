//! A hook that only counts its drops gets a shortcut in the odds. No other hook may get it.

use serde_json::json;

use crate::support::{Pack, assert_exact};

/// Each of `rows` items drops half of the time, and then the hook `check` runs. `gem` drops only through the hook.
fn pack(rows: usize, script: &str) -> Pack {
    let ids: Vec<_> = (0..rows).map(|index| format!("i{index}")).collect();
    let items: Vec<_> = ids.iter().map(String::as_str).chain(["gem"]).map(|id| json!({"id": id})).collect();
    let rows: Vec<_> = ids.iter().map(|id| json!({"item": id, "chance": 0.5})).collect();
    let chest = json!({"mode": "each", "hook": "check", "rows": rows});
    let data = json!({"items": items, "loot_tables": {"chest": chest}});
    Pack::empty().with("data/loot.json", data.to_string()).with("scripts/check.rhai", script)
}

fn hook(statements: &str) -> String {
    format!("fn check(ctx, drops) {{ {statements} drops }}")
}

#[test]
fn forty_rows_under_such_a_hook_are_exact() {
    for test in ["drops.len() == 2", "drops.len == 2", "!drops.is_empty() && drops.len() == 2"] {
        let script = hook(&format!("if {test} {{ drop(\"gem\"); return drops; }}"));
        let odds = pack(40, &script).json("odds chest");
        assert_eq!(odds["method"], "exact", "{test}");
        // 40 × 39 / 2 of the 2^40 lists have two stacks.
        let share = odds["items"]["gem"]["chance"].as_f64().unwrap() * 2_f64.powi(40);
        assert_exact(&json!(share / 780.0), 1.0);
        assert_exact(&odds["items"]["i7"]["chance"], 0.5);
    }
}

#[test]
fn a_hook_that_looks_inside_sees_the_real_stacks() {
    const HELPER: &str = r#"fn has_first(list) { list.some(|stack| stack.item == "i0") }"#;
    for statements in [
        "let found = has_first(drops);",
        "let found = drops.len() > 0 && drops[0].item == \"i0\";",
        "let copy = { drops }; let found = has_first(copy);",
        "let copy = loop { break drops; }; let found = has_first(copy);",
        "let found = false; try { throw drops; } catch (copy) { found = has_first(copy); }",
        "let found = [1].some(|one| has_first(drops));",
        "let found = `${drops}`.contains(\"i0\");",
        "let found = switch 1 { 2 => false, _ => has_first(drops) };",
    ] {
        let script = hook(&format!("{statements} if found {{ drop(\"gem\"); }}")) + HELPER;
        let odds = pack(3, &script).json("odds chest");
        assert_eq!(odds["items"]["gem"]["chance"], 0.5, "{statements}");
    }
}

#[test]
fn a_counting_hook_that_returns_other_stacks_is_followed() {
    let odds = pack(3, &hook("if drops.len() == 3 { return []; }")).json("odds chest");
    assert_exact(&odds["items"]["i0"]["chance"], 3.0 / 8.0);
    assert_exact(&odds["empty"], 2.0 / 8.0);
}

#[test]
fn a_function_of_the_pack_may_be_called_len() {
    let own_len = r#"fn len() { if this.some(|stack| stack.item == "i0") { 1 } else { 0 } }"#;
    let script = hook("if drops.len() == 1 { drop(\"gem\"); }") + own_len;
    assert_exact(&pack(3, &script).json("odds chest")["items"]["gem"]["chance"], 0.5);
}
