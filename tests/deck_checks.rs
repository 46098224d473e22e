//! What `check` says about decks, and how their cards outlast edits and patches.

use crate::play::Game;
use crate::support::{Pack, assert_exact, assert_no_faults, list, only_fault};

fn deck(rows: &str) -> Pack {
    Pack::with_chest(&format!(r#"{{"mode": "deck", "rows": [{{"item": "coal", "weight": 3}}, {rows}]}}"#))
}

#[test]
fn a_card_that_cannot_work_is_named_with_its_cause() {
    for (row, code, words) in [
        (r#"{"item": "gem", "pity": {"certain_at": 5}}"#, "invalid-pity", "deck"),
        (r#"{"item": "gem", "chance": 0.1, "pity": {"certain_at": 5}}"#, "invalid-pity", "deck"),
        (r#"{"item": "gem", "luck_scale": 1}"#, "misplaced-key", "in a deck"),
        (r#"{"item": "gem", "chance": 0.1}"#, "chance-without-weight", "number of cards"),
        (r#"{"item": "gem", "weight": 0.5}"#, "wrong-type", "must be whole, not 0.5"),
        (r#"{"item": "gem", "weight": "5%"}"#, "wrong-type", "must be whole, not 0.05"),
        (r#"{"item": "gem", "weight": 2e9}"#, "limit", "1,000,000,000 cards"),
        (r#"{"item": "gem", "weight": "0.25 + 0.25"}"#, "formula-result", "must be whole"),
        (r#"{"item": "gem", "weight": "1 + luck * 0.5"}"#, "failing-formula", "must be whole"),
        (r#"{"item": "coal", "count": 5}"#, "ambiguous-card", "\"coal\""),
        (r#"{"item": "coal", "weight": 3}"#, "ambiguous-card", "larger \"weight\""),
        (r#"{"rows": [{"item": "gem"}]}, {"rows": [{"item": "stone"}]}"#, "ambiguous-card", "\"id\""),
        (r#"{"id": "a", "item": "gem"}, {"id": "a", "item": "stone"}"#, "conflicting-state", "two rows"),
        (r#"{"mode": "deck", "rows": [{"item": "gem"}]}"#, "missing-id", "two decks"),
    ] {
        only_fault(&deck(row), code, words);
    }
    let out_of = Pack::with_chest(r#"{"mode": "deck", "out_of": 10, "rows": [{"item": "gem"}]}"#);
    only_fault(&out_of, "misplaced-key", "\"nothing\"");
    let empty = Pack::with_chest(r#"{"mode": "deck", "rows": [{"item": "gem", "weight": 0}]}"#);
    only_fault(&empty, "empty-table", "chest");
}

#[test]
fn all_that_a_deck_allows_gets_no_finding() {
    assert_no_faults(&deck(
        r#"{"id": "pile", "item": "coal", "count": 5, "once": "player"},
        {"item": "gem", "weight": "1 + floor(luck)", "chance": 0.5},
        {"item": "stone", "weight": 2.0, "chance": 0.5},
        {"id": "inner", "mode": "deck", "distinct": true, "rolls": 2, "rows": [{"item": "gem"}, {"item": "nothing"}]}"#,
    ));
}

#[test]
fn a_rare_card_gets_no_advice_to_add_pity() {
    let is_advised = |mode: &str| {
        let rows = r#"[{"item": "gem"}, {"item": "coal", "weight": 1500}]"#;
        let report = Pack::with_chest(&format!(r#"{{"mode": "{mode}", "rows": {rows}}}"#)).json("check");
        list(&report["diagnostics"]).iter().any(|found| found["code"] == "rare-item")
    };
    assert!(is_advised("weighted"));
    assert!(!is_advised("deck"));
}

#[test]
fn decks_of_two_tables_cannot_share_an_id() {
    let with_boss = |id: &str| {
        let boss = format!(r#"{{"id": "{id}", "mode": "deck", "rows": [{{"item": "gem"}}]}}"#);
        Pack::with_data(&format!(
            r#"{{"loot_tables": {{"boss": {boss},
              "chest": {{"mode": "deck", "rows": [{{"item": "gem"}}]}},
              "vein": {{"id": "ores", "mode": "deck", "rows": [{{"item": "coal"}}]}}}}}}"#
        ))
    };
    only_fault(&with_boss("chest"), "missing-id", "under the id \"chest\"");
    only_fault(&with_boss("ores"), "conflicting-state", "to share one deck");
    assert_no_faults(&with_boss("vein"));
}

fn patched(operation: &str) -> Pack {
    deck(r#"{"item": "gem"}"#)
        .with("data/patch.json", format!(r#"{{"patches": [{{"table": "chest", {operation}}}]}}"#))
}

#[test]
fn a_patch_changes_the_cards() {
    for (operation, cards, gems) in [
        (r#""scale": {"gem": 2}"#, 5, 2.0),
        (r#""set": {"coal": {"weight": 1}}"#, 2, 1.0),
        (r#""add": [{"item": "stone", "weight": 2}], "from": "2030-01-01T00:00:00Z""#, 6, 1.0),
    ] {
        let pack = patched(operation);
        assert_no_faults(&pack);
        let odds = pack.json(&format!("odds chest --within {cards} --at 2030-06-01T00:00:00Z"));
        assert_exact(&odds["items"]["gem"]["mean"], gems);
        assert_exact(&odds["items"]["gem"]["chance"], 1.0);
    }
}

#[test]
fn a_patch_cannot_leave_half_a_card() {
    let error = only_fault(&patched(r#""scale": {"coal": 1.5}"#), "wrong-type", "not 4.5");
    assert_eq!(error["file"], "data/patch.json");
}

#[test]
fn a_row_that_a_patch_adds_does_not_take_the_drawn_cards_of_another() {
    let patch = r#"{"patches": [{"table": "chest", "add": [{"item": "gem", "count": 10}], "before": "gem",
      "from": "2030-01-01T00:01:00Z"}]}"#;
    // The gate keeps the coal back, so the first card is the gem.
    let rows = r#"[{"item": "gem"}, {"item": "coal", "count": 2, "when": "owned(\"gem\") > 0"}]"#;
    let pack = Pack::with_chest(&format!(r#"{{"mode": "deck", "rows": {rows}}}"#)).with("data/a.json", patch);
    let mut game = Game::start(&pack, "");
    assert_eq!(game.counts("trigger chest"), [1]);
    game.ok("wait 60");
    let mut rest = game.counts("trigger chest 2");
    rest.sort_unstable();
    assert_eq!(rest, [2, 10]);
}
