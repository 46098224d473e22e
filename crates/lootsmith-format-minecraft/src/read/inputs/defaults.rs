//! The value that an input has until it is set.

use lootsmith_core::Value;
use lootsmith_core::model::InputKind;

use super::names::{HAS_ENTITY, KILLED_BY_PLAYER, OPEN_WATER, STRUCTURE_FOUND};

/// Most inputs start as false, 0 or "". Block states start as on a block that was just placed.
pub(super) fn value(name: &str, kind: InputKind) -> Value {
    let text = |text: &str| Value::Text(text.into());
    match (kind, name) {
        (InputKind::Bool, HAS_ENTITY | KILLED_BY_PLAYER | OPEN_WATER | STRUCTURE_FOUND) => Value::Bool(true),
        (InputKind::Float, "size") => Value::Float(1.0),
        (InputKind::String, "biome") => text("minecraft:plains"),
        (InputKind::String, "dimension" | "location.dimension") => text("minecraft:overworld"),
        (InputKind::String, "half") => text("lower"),
        (InputKind::String, "part") => text("head"),
        (InputKind::String, "type") => text("bottom"),
        (InputKind::String, "color") => text("white"),
        (InputKind::String, "age" | "level" | "bites") => text("0"),
        (
            InputKind::String,
            "layers" | "candles" | "pickles" | "eggs" | "flower_amount" | "segment_amount",
        ) => text("1"),
        _ => kind.zero(),
    }
}
