//! The keys of the predicates that describe an item, an entity, damage or a place.

use super::changes;
use crate::versions::NameChange;

/// What a predicate describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Item,
    Entity,
    Damage,
    Location,
    EntityFlags,
    Block,
    Other,
}

impl Subject {
    /// The keys that its predicate has in any version. `None` if they are not checked.
    pub fn keys(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Item => Some(ITEM_KEYS),
            Self::Entity => Some(ENTITY_KEYS),
            Self::Damage => Some(DAMAGE_KEYS),
            Self::Location => Some(LOCATION_KEYS),
            Self::EntityFlags => Some(ENTITY_FLAG_KEYS),
            Self::Block => Some(BLOCK_KEYS),
            Self::Other => None,
        }
    }

    pub fn key_changes(self) -> &'static [NameChange] {
        match self {
            Self::Item => changes::ITEM_PREDICATE_KEYS,
            Self::Entity => changes::ENTITY_PREDICATE_KEYS,
            Self::Damage => changes::DAMAGE_PREDICATE_KEYS,
            Self::Location => changes::LOCATION_PREDICATE_KEYS,
            Self::Block => changes::BLOCK_PREDICATE_KEYS,
            Self::EntityFlags | Self::Other => &[],
        }
    }

    /// What the predicate under this key describes.
    pub fn under_key(key: &str) -> Self {
        match key {
            "vehicle" | "passenger" | "targeted_entity" | "source_entity" | "direct_entity" => Self::Entity,
            "location" | "stepping_on" | "movement_affected_by" => Self::Location,
            "mainhand" | "offhand" | "head" | "chest" | "legs" | "feet" | "body" => Self::Item,
            "flags" => Self::EntityFlags,
            "block" => Self::Block,
            _ => Self::Other,
        }
    }
}

const ITEM_KEYS: &[&str] = &[
    "item",
    "items",
    "tag",
    "count",
    "durability",
    "enchantments",
    "stored_enchantments",
    "potion",
    "nbt",
    "components",
    "predicates",
];

const BLOCK_KEYS: &[&str] = &["block", "blocks", "tag", "state", "nbt", "components", "predicates"];

const ENTITY_KEYS: &[&str] = &[
    "type",
    "entity_type",
    "distance",
    "location",
    "stepping_on",
    "movement_affected_by",
    "effects",
    "nbt",
    "flags",
    "equipment",
    "player",
    "fishing_hook",
    "lightning_bolt",
    "type_specific",
    "vehicle",
    "passenger",
    "targeted_entity",
    "team",
    "catType",
    "slots",
    "movement",
    "periodic_tick",
    "components",
    "predicates",
    "entity_tags",
];

const DAMAGE_KEYS: &[&str] = &[
    "tags",
    "source_entity",
    "direct_entity",
    "is_direct",
    "is_projectile",
    "is_explosion",
    "bypasses_armor",
    "bypasses_invulnerability",
    "bypasses_magic",
    "is_fire",
    "is_magic",
    "is_lightning",
];

const LOCATION_KEYS: &[&str] = &[
    "biome",
    "biomes",
    "structure",
    "structures",
    "feature",
    "dimension",
    "position",
    "light",
    "block",
    "fluid",
    "smokey",
    "can_see_sky",
];

const ENTITY_FLAG_KEYS: &[&str] = &[
    "is_on_fire",
    "is_sneaking",
    "is_sprinting",
    "is_swimming",
    "is_baby",
    "is_on_ground",
    "is_flying",
    "is_in_water",
    "is_fall_flying",
];
