//! What the events of each type of table never have.

use lootsmith_core::model::minecraft::Parameter;
use lootsmith_core::model::minecraft::Parameter::{
    Attacker, BlockState, DamageSource, ExplosionRadius, InteractingEntity, KillingPlayer, Luck, Origin,
    TargetEntity, ThisEntity, Tool,
};

use crate::versions::{V1_21_2, Version};

const ALL: [Parameter; 11] = [
    Origin,
    ThisEntity,
    Tool,
    BlockState,
    ExplosionRadius,
    Attacker,
    KillingPlayer,
    DamageSource,
    TargetEntity,
    InteractingEntity,
    Luck,
];

/// Any event may roll a table of another type, such as `generic`, so that lacks nothing.
pub(crate) fn lacks(table_type: &str, version: Version, has_forge: bool) -> Vec<Parameter> {
    let mut has = match table_type {
        "block" => vec![Origin, ThisEntity, Tool, BlockState, ExplosionRadius],
        "entity" => vec![Origin, ThisEntity, Attacker, KillingPlayer, DamageSource, Luck],
        "chest" | "archaeology" | "vault" => vec![Origin, ThisEntity, Luck],
        "fishing" => vec![Origin, ThisEntity, Tool, Luck],
        "gift" | "equipment" | "shearing" | "advancement_reward" => vec![Origin, ThisEntity],
        "barter" => vec![ThisEntity],
        "block_interact" => vec![Origin, Tool, BlockState, InteractingEntity],
        "entity_interact" => vec![Tool, TargetEntity, InteractingEntity],
        "empty" => Vec::new(),
        _ => return Vec::new(),
    };
    // They lack it in 1.21.1, and have it in 26.3.
    if matches!(table_type, "archaeology" | "vault" | "shearing") && !version.behaves_as_before(V1_21_2) {
        has.push(Tool);
    }
    if matches!(table_type, "chest" | "fishing") && has_forge {
        has.push(Attacker);
    }
    ALL.into_iter().filter(|parameter| !has.contains(parameter)).collect()
}

/// The parameter for an entity of a loot context, by the start of the names of its inputs.
pub(crate) fn of_entity(prefix: &str) -> Option<Parameter> {
    match prefix {
        "" => Some(ThisEntity),
        "attacker" | "direct_attacker" => Some(Attacker),
        "attacking_player" => Some(KillingPlayer),
        "target_entity" => Some(TargetEntity),
        "interacting_entity" => Some(InteractingEntity),
        _ => None,
    }
}
