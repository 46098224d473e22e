//! The game's conditions for the cases of an input.

use serde_json::{Value, json};

use crate::Game;
use crate::inputs::Test;
use crate::loot::Switch;

/// Passes for the values of one case. It is never asked for the case without a value.
pub(super) fn case_condition(switch: &Switch, index: usize, game: Game) -> Value {
    let mut range = json!({});
    if index > 0 {
        range["min"] = json!(switch.cases[index].from);
    }
    if let Some(next) = switch.cases.get(index + 1) {
        range["max"] = json!(next.from - 1);
    }
    let key = game.condition_key();
    let enchanted =
        |id: &str| json!({"predicates": {"minecraft:enchantments": [{"enchantments": id, "levels": range}]}});
    match &switch.test {
        Test::Fortune => json!({key: "minecraft:match_tool", "predicate": enchanted("minecraft:fortune")}),
        Test::SilkTouch => {
            json!({key: "minecraft:match_tool", "predicate": enchanted("minecraft:silk_touch")})
        }
        Test::Looting => json!({
            key: "minecraft:entity_properties",
            "entity": "attacker",
            "predicate": {"equipment": {"mainhand": enchanted("minecraft:looting")}},
        }),
        Test::KilledByPlayer => json!({key: "minecraft:killed_by_player"}),
        // It fails for an unset score, which then gets the case of the input's default.
        Test::Score { objective, of_killer } => json!({
            key: "minecraft:entity_scores",
            "entity": if *of_killer { "attacking_player" } else { "this" },
            "scores": {&**objective: range},
        }),
        Test::Luck => unreachable!("tests of luck have become pools"),
    }
}
