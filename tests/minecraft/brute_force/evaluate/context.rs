//! What an event tells its table. `None` is a parameter that the event does not have.

use serde_json::Value;

use super::super::case::Inputs;
use super::json::type_name;

#[derive(Default)]
pub struct Context {
    pub luck: f64,
    pub origin: Option<Origin>,
    pub tool: Option<Tool>,
    pub block_age: Option<i64>,
    pub explosion_radius: Option<f64>,
    /// It is 0 without an attacker.
    pub looting: i64,
    pub killed_by_player: bool,
    pub on_fire: bool,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub biome: &'static str,
    pub structure_found: bool,
}

#[derive(Clone, Copy)]
pub struct Tool {
    pub item: &'static str,
    pub fortune: i64,
    pub silk_touch: i64,
}

impl Context {
    /// Only the type of the root table counts, because nested tables share its context.
    pub fn of(root: &Value, inputs: &Inputs) -> Self {
        let origin = Some(Origin { biome: inputs.biome, structure_found: inputs.structure_found });
        let tool = Some(Tool {
            item: inputs.tool.unwrap_or("minecraft:air"),
            fortune: inputs.fortune,
            silk_touch: i64::from(inputs.silk_touch),
        });
        let block_age = Some(inputs.age);
        let explosion_radius = (inputs.explosion_radius > 0).then_some(inputs.explosion_radius as f64);
        let Inputs { luck, looting, killed_by_player, on_fire, .. } = *inputs;
        let minimal = Self { on_fire, ..Self::default() };

        match root.get("type").map_or("generic", type_name) {
            "block" => Self { origin, tool, block_age, explosion_radius, ..minimal },
            "entity" => {
                let luck = if killed_by_player { luck } else { 0.0 };
                Self { luck, origin, looting, killed_by_player, ..minimal }
            }
            "chest" => Self { luck, origin, ..minimal },
            "fishing" => Self { luck, origin, tool, ..minimal },
            "gift" => Self { origin, ..minimal },
            "barter" => minimal,
            "generic" => {
                Self { luck, origin, tool, block_age, explosion_radius, looting, killed_by_player, on_fire }
            }
            other => panic!("unknown table type {other}"),
        }
    }
}

impl Tool {
    pub fn level(self, enchantment: &str) -> i64 {
        match enchantment {
            "minecraft:fortune" => self.fortune,
            "minecraft:silk_touch" => self.silk_touch,
            other => panic!("no input gives the tool {other}"),
        }
    }
}
