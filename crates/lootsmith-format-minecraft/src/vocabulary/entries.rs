//! The types of entry in a pool.

use super::ObjectType;

pub(crate) const TYPES: &[ObjectType] = &[
    ObjectType { name: "item", keys: &["name", "weight", "quality"] },
    ObjectType { name: "empty", keys: &["weight", "quality"] },
    ObjectType { name: "loot_table", keys: &["name", "value", "expand", "weight", "quality"] },
    ObjectType { name: "tag", keys: &["name", "items", "expand", "weight", "quality"] },
    ObjectType { name: "dynamic", keys: &["name", "weight", "quality"] },
    ObjectType { name: "slots", keys: &["slot_source", "weight", "quality"] },
    ObjectType { name: "alternatives", keys: &["children"] },
    ObjectType { name: "sequence", keys: &["children"] },
    ObjectType { name: "group", keys: &["children"] },
];
