//! The types of number provider and of level-based value.

use super::ObjectType;

pub(crate) const PROVIDERS: &[ObjectType] = &[
    ObjectType { name: "constant", keys: &["value"] },
    ObjectType { name: "uniform", keys: &["min", "max"] },
    ObjectType { name: "binomial", keys: &["n", "p"] },
    ObjectType { name: "sum", keys: &["summands", "operands"] },
    ObjectType { name: "product", keys: &["operands"] },
    ObjectType { name: "minimum", keys: &["operands"] },
    ObjectType { name: "maximum", keys: &["operands"] },
    ObjectType { name: "average", keys: &["operands"] },
    ObjectType { name: "conditional", keys: &["condition", "on_true", "on_false"] },
    ObjectType { name: "number_dispatcher", keys: &["cases", "default"] },
    ObjectType { name: "weighted_list", keys: &["distribution"] },
    ObjectType { name: "score", keys: &["target", "score", "scale"] },
    ObjectType { name: "storage", keys: &["storage", "path"] },
    ObjectType { name: "enchantment_level", keys: &["amount"] },
    ObjectType { name: "environment_attribute", keys: &["attribute"] },
];

pub(crate) const LEVEL_VALUES: &[ObjectType] = &[
    ObjectType { name: "linear", keys: &["base", "per_level_above_first"] },
    ObjectType { name: "lookup", keys: &["values", "fallback"] },
    ObjectType { name: "clamped", keys: &["value", "min", "max"] },
    ObjectType { name: "fraction", keys: &["numerator", "denominator"] },
    ObjectType { name: "levels_squared", keys: &["added"] },
    ObjectType { name: "exponent", keys: &["base", "power"] },
];

pub(crate) const RANGE_KEYS: &[&str] = &["min", "max"];

/// An enchantment cannot have a higher level.
pub(crate) const MAX_ENCHANTMENT_LEVEL: u8 = u8::MAX;
