//! The recipes on the report's page of an item.

use serde_json::Value;

use crate::report::answers;
use crate::support::{Pack, assert_exact, text};

/// The first recipe for an item, as a written page holds it.
fn written_craft(case: &str, item: &str) -> Value {
    answers(&Pack::copy_of(format!("tests/packs/{case}")), "")[format!("crafts/{item}")][0].clone()
}

#[test]
fn a_recipe_has_its_tables_or_its_blocker() {
    let tables = &written_craft("why-byproduct", "bar")["cost"]["tables"];
    assert!(tables[0]["table"] == "vein" && tables[1].is_null(), "{tables}");
    assert_exact(&tables[0]["events"], 10.0);

    let blocker = &written_craft("why-craft-tick", "grip")["blocker"];
    assert!(blocker["verdict"] == "closed" && text(&blocker["reason"]).contains("level > 99"), "{blocker}");
}
