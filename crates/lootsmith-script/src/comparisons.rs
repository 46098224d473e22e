//! Tests of a name against a text, which the pack's declarations may show to be misspelt.

use lootsmith_core::script::Comparison;
use rhai::{Expr, FnCallExpr};

use crate::uses::{Locate, variable};

pub(crate) fn read(call: &FnCallExpr, locate: Locate<'_>) -> Vec<Comparison> {
    let pairs = match (call.name.as_str(), &call.args[..]) {
        ("==" | "!=", [left, right]) => vec![(left, right), (right, left)],
        ("contains", [Expr::Array(options, _), subject]) => {
            options.iter().map(|option| (subject, option)).collect()
        }
        _ => return Vec::new(),
    };
    let comparison = |(subject, other): (&Expr, &Expr)| {
        let (text, is_quoted) = match other {
            Expr::StringConstant(text, _) => (text.as_str(), true),
            _ => (variable(other)?, false),
        };
        let name = variable(subject).or_else(|| last_property(subject))?.to_owned();
        let is_property = variable(subject).is_none();
        Some(Comparison {
            name,
            is_property,
            text: text.to_owned(),
            is_quoted,
            span: locate(other.position()),
        })
    };
    pairs.into_iter().filter_map(comparison).collect()
}

pub(crate) fn last_property(chain: &Expr) -> Option<&str> {
    match chain {
        Expr::Dot(step, ..) => last_property(&step.rhs),
        // What stands in the brackets is no step of the chain.
        Expr::Index(step, flags, _) if !flags.contains(rhai::ASTFlags::BREAK) => last_property(&step.rhs),
        Expr::Property(property, _) => Some(&property.2),
        _ => None,
    }
}
