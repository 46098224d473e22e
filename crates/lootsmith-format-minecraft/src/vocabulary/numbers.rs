//! The types of number provider and of level-based value.

use lootsmith_core::model::minecraft::Operator;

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
    ObjectType { name: "score", keys: &["target", "score", "scale", "fallback"] },
    ObjectType { name: "storage", keys: &["storage", "path"] },
    ObjectType { name: "enchantment_level", keys: &["amount"] },
    ObjectType { name: "environment_attribute", keys: &["attribute"] },
    ObjectType { name: "add", keys: &["inputs"] },
    ObjectType { name: "mul", keys: &["inputs"] },
    ObjectType { name: "min", keys: &["inputs"] },
    ObjectType { name: "max", keys: &["inputs"] },
    ObjectType { name: "avg", keys: &["inputs"] },
    ObjectType { name: "length", keys: &["inputs"] },
    ObjectType { name: "sub", keys: &["left", "right"] },
    ObjectType { name: "div", keys: &["left", "right"] },
    ObjectType { name: "mod", keys: &["left", "right"] },
    ObjectType { name: "floor_div", keys: &["left", "right"] },
    ObjectType { name: "floor_mod", keys: &["left", "right"] },
    ObjectType { name: "pow", keys: &["base", "exponent"] },
    ObjectType { name: "abs", keys: &["input"] },
    ObjectType { name: "negate", keys: &["input"] },
    ObjectType { name: "from_float", keys: &["input"] },
    ObjectType { name: "from_int", keys: &["input"] },
    ObjectType { name: "floor", keys: &["input"] },
    ObjectType { name: "ceil", keys: &["input"] },
    ObjectType { name: "round", keys: &["input"] },
    ObjectType { name: "truncate", keys: &["input"] },
    ObjectType { name: "sqrt", keys: &["input"] },
    ObjectType { name: "sin", keys: &["input"] },
    ObjectType { name: "cos", keys: &["input"] },
];

/// Whether a place takes a whole number or a real one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberKind {
    Whole,
    Real,
}

/// The operator of a type of provider in 26.3, and the only kind of number that it can be, if there is just one.
pub(crate) fn operator(type_name: &str) -> Option<(Operator, Option<NumberKind>)> {
    let whole = Some(NumberKind::Whole);
    let real = Some(NumberKind::Real);
    Some(match type_name {
        "add" => (Operator::Add, None),
        "mul" => (Operator::Multiply, None),
        "min" => (Operator::Minimum, None),
        "max" => (Operator::Maximum, None),
        "avg" => (Operator::Average, None),
        "sub" => (Operator::Subtract, None),
        "div" => (Operator::Divide, None),
        "mod" => (Operator::Remainder, None),
        "pow" => (Operator::Power, None),
        "abs" => (Operator::Absolute, None),
        "negate" => (Operator::Negate, None),
        "floor_div" => (Operator::FloorDivide, whole),
        "floor_mod" => (Operator::FloorRemainder, whole),
        "from_float" => (Operator::Truncate, whole),
        "from_int" => (Operator::Truncate, real),
        "length" => (Operator::Length, real),
        "floor" => (Operator::Floor, real),
        "ceil" => (Operator::Ceiling, real),
        "round" => (Operator::Round, real),
        "truncate" => (Operator::Truncate, real),
        "sqrt" => (Operator::SquareRoot, real),
        "sin" => (Operator::Sine, real),
        "cos" => (Operator::Cosine, real),
        _ => return None,
    })
}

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
