//! A figure says which events it covers, and how it was found.

use super::{craft, pack_of};
use crate::support::{Pack, assert_exact, assert_within, field};

const RING: &str = r#""recipes": [{"output": "ring", "ingredients": {"gem": 2}}]"#;

#[test]
fn a_drop_among_a_hundred_once_rows_runs_out() {
    let route = &Pack::copy_of("tests/packs/once-100").json("why i0")["routes"][0];
    assert!(route["runs_out"] == true && field(route, "events").is_null(), "{route:#}");
    assert_exact(&route["chance"], 1.0 / 200.0);
}

#[test]
fn the_first_event_in_place_of_the_long_run_is_not_called_exact() {
    // Every count of coal matters, so the long run has endless states. A sample sees no gem in it.
    let row = r#"{"mode": "each", "rows": [{"item": "coal"},
        {"item": "gem", "chance": "if owned(\"coal\") * 2 < 1 { 0.5 } else { 1e-15 }"}]}"#;
    let pack = pack_of("gem coal ring", format!(r#"{{{RING}, "loot_tables": {{"chest": {row}}}}}"#));
    let drop = &pack.json("why gem")["routes"][0];
    assert_exact(&drop["chance"], 0.5);
    assert!(drop["first_event_only"] == true && drop["method"] == "partial", "{drop:#}");
    pack.run("why gem").prints("50% in the first event").prints("the long run is too large to compute");

    let cost = &craft(&pack, "ring")["cost"];
    assert!(cost["method"] == "partial" && cost["tables"][0]["first_event_only"] == true, "{cost:#}");
    pack.run("why ring").prints("for each (partial)").prints("uses the first event's odds for chest");
}

#[test]
fn a_cost_that_leaves_out_statuses_says_so() {
    let pack = Pack::empty().with(
        "data/loot.json",
        format!(
            r#"{{{RING}, "items": [{{"id": "ring"}}, {{"id": "gem", "grants": "lucky"}}],
                "statuses": [{{"id": "lucky", "luck": 1, "seconds": 60}}],
                "loot_tables": {{"chest": {{"item": "gem", "chance": "0.1 + 0.1 * luck"}}}}}}"#
        ),
    );
    assert_eq!(pack.json("why gem")["routes"][0]["first_event_only"], true);
    assert_eq!(craft(&pack, "ring")["cost"]["method"], "partial");
    pack.run("why ring").prints("statuses may change later events");
}

#[test]
fn a_sampled_rate_makes_the_cost_sampled() {
    let row = r#"{"mode": "each", "rows": [{"item": "coal"}, {"item": "gem", "when": "owned(\"coal\") % 4 == 0"}]}"#;
    let pack = pack_of("gem coal ring", format!(r#"{{{RING}, "loot_tables": {{"chest": {row}}}}}"#));
    let cost = &craft(&pack, "ring")["cost"];
    assert!(cost["method"] == "sampled" && cost["tables"][0]["method"] == "sampled", "{cost:#}");
    assert_within(&cost["events"], 2.0 * 4.0, 0.5);
    pack.run("why ring").prints("for each (sampled)");
}

#[test]
fn a_long_run_that_changes_only_the_count_is_used() {
    let row =
        r#"{"mode": "first", "rows": [{"item": "gem", "count": 50, "once": "player"}, {"item": "gem"}]}"#;
    let route = &Pack::with_chest(row).json("why gem")["routes"][0];
    assert_eq!(route["long_run"], true, "{route:#}");
    assert_exact(&route["events"], 1.0);
}

#[test]
fn a_recipe_is_not_called_cheap_on_the_strength_of_a_first_event() {
    let advice = |gem_rules: &str, coal_rules: &str| {
        let pack = Pack::with_data(&format!(
            r#"{{"recipes": [{{"output": "gem", "ingredients": {{"coal": 1}}}}],
                "loot_tables": {{"chest": {{"item": "gem", "chance": 0.001{gem_rules}}},
                                "mine": {{"item": "coal"{coal_rules}}}}}}}"#
        ));
        pack.json("check").to_string().contains("cheap-recipe")
    };
    assert!(advice("", ""));
    assert!(!advice(r#", "pity": {"certain_at": 5}"#, ""));
    assert!(!advice("", r#", "once": "player""#));
}
