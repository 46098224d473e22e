//! The inputs at which a table is worth trying.

use lootsmith_core::Inputs;
use lootsmith_core::analysis::input_points::InputValues;

use crate::pack::{Outcome, data, formula, hook, table};

fn points(outcome: &Outcome, most: usize) -> Vec<String> {
    let model = &outcome.checked.model;
    let values = InputValues::of_tables(model, model.tables.find("chest"));
    values.points(model, &Inputs::defaults(model), most).iter().map(ToString::to_string).collect()
}

#[test]
fn thresholds_come_first_then_ends_then_the_rest() {
    let found = points(&formula("when", "level >= 40"), 1000);
    assert_eq!(found[..4], ["level = 40", "level = 41", "level = 39", "level = 60"]);
    // Every level from 1 to 60, except the default.
    assert_eq!(found.len(), 59);
}

#[test]
fn a_threshold_is_found_through_arithmetic_values_and_scripts() {
    let through_values = data(
        r#"{"values": {"cap": 40, "high": "level >= cap", "open": "high"},
            "loot_tables": {"chest": {"item": "gem", "when": "open"}}}"#,
    );
    let in_a_script = hook(r#"if c.level in 40..50 { drop("coin"); }"#);
    for outcome in [formula("when", "2 * level + 10 > 90"), through_values, in_a_script] {
        assert_eq!(points(&outcome, 3), ["level = 40", "level = 41", "level = 39"]);
    }
}

#[test]
fn texts_flags_and_luck_take_their_choices() {
    assert_eq!(points(&formula("when", r#"biome != "plains""#), 9), [r#"biome = "cave""#]);
    assert_eq!(points(&formula("when", r#"guild == "red""#), 9), [r#"guild = "red""#]);
    assert_eq!(points(&formula("when", "night"), 9), ["night = true"]);
    let lucky = table(r#"{"rows": [{"item": "gem", "luck_scale": 0.1}, {"item": "coin"}]}"#);
    assert_eq!(points(&lucky, 3), ["luck = 1", "luck = 2", "luck = 3"]);
    assert_eq!(points(&table(r#"{"item": "gem"}"#), 9), [""; 0]);
}

#[test]
fn inputs_are_changed_together_too() {
    let found = points(&formula("when", r#"night && level == 17 && biome == "cave""#), 12);
    assert!(found.contains(&r#"biome = "cave", level = 17, night = true"#.to_owned()), "{found:?}");
    assert_eq!(found.len(), 12);
}
