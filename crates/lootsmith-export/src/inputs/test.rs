//! What the game can tell a table about an event.

use std::sync::Arc;

use lootsmith_core::model::minecraft::Parameter;
use lootsmith_format_minecraft::game_facts::event_lacks;

/// Where the game finds the value of an input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Luck,
    Fortune,
    SilkTouch,
    Looting,
    KilledByPlayer,
    Score { objective: Arc<str>, of_killer: bool },
}

/// Both ends are included.
pub(super) struct Bounds {
    pub min: f64,
    pub max: f64,
}

impl Test {
    pub(super) fn of_input(name: &str, table_type: &str) -> Self {
        match name {
            "luck" => Self::Luck,
            "fortune" => Self::Fortune,
            "silk_touch" => Self::SilkTouch,
            "looting" => Self::Looting,
            "killed_by_player" => Self::KilledByPlayer,
            _ => Self::Score { objective: name.into(), of_killer: table_type == "entity" },
        }
    }

    /// What the events of this type of table would need, if they do not have it.
    pub(super) fn lack(&self, table_type: &str, pack_format: u32) -> Option<&'static str> {
        let needed = match self {
            Self::Luck => Parameter::Luck,
            Self::Fortune | Self::SilkTouch => Parameter::Tool,
            Self::Looting => Parameter::Attacker,
            Self::KilledByPlayer => Parameter::KillingPlayer,
            // Their entity is a hook or a mob.
            Self::Score { .. }
                if matches!(table_type, "fishing" | "gift" | "barter" | "shearing" | "equipment") =>
            {
                return Some("player");
            }
            Self::Score { .. } => Parameter::ThisEntity,
        };
        event_lacks(table_type, pack_format).contains(&needed).then_some(needed.noun())
    }

    /// What the game can have.
    pub(super) fn limits(&self) -> Bounds {
        match self {
            Self::Luck => Bounds { min: -1024.0, max: 1024.0 },
            Self::Fortune | Self::Looting => Bounds { min: 0.0, max: 255.0 },
            Self::SilkTouch | Self::KilledByPlayer => Bounds { min: 0.0, max: 1.0 },
            // The game compares a score with 32-bit floats, which hold every whole number up to here.
            Self::Score { .. } => Bounds { min: -16_777_216.0, max: 16_777_216.0 },
        }
    }

    /// For an end that the pack does not declare. A score has none, since any guess could be wrong.
    pub(super) fn usual_range(&self) -> Option<Bounds> {
        match self {
            Self::Luck => Some(Bounds { min: -2.0, max: 10.0 }),
            Self::Fortune | Self::Looting => Some(Bounds { min: 0.0, max: 10.0 }),
            Self::SilkTouch | Self::KilledByPlayer => Some(self.limits()),
            Self::Score { .. } => None,
        }
    }
}
