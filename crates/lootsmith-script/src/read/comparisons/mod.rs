//! Finds tests such as `biome == "desert"`, so that a typo in the text can be reported.

pub(super) mod thresholds;

use lootsmith_core::script::Comparison;
use rhai::{Expr, FnCallExpr};

use super::tree::{last_property, variable_name};
use crate::positions::Locate;

pub(super) fn read(call: &FnCallExpr, locate: Locate<'_>) -> Vec<Comparison> {
    match (call.name.as_str(), &call.args[..]) {
        ("==" | "!=", [left, right]) => {
            let both_ways = [comparison(left, right, locate), comparison(right, left, locate)];
            both_ways.into_iter().flatten().collect()
        }
        // Rhai turns `subject in [a, b]` into a call of `contains`.
        ("contains", [Expr::Array(options, _), subject]) => {
            options.iter().filter_map(|option| comparison(subject, option, locate)).collect()
        }
        _ => Vec::new(),
    }
}

/// `subject` is a variable or a property. `other` is a string, or a variable that may be a string without its quotes.
fn comparison(subject: &Expr, other: &Expr, locate: Locate<'_>) -> Option<Comparison> {
    let text = match other {
        Expr::StringConstant(text, _) => text.as_str(),
        _ => variable_name(other)?,
    };
    let name = variable_name(subject).or_else(|| last_property(subject))?;
    Some(Comparison {
        name: name.to_owned(),
        is_property: variable_name(subject).is_none(),
        text: text.to_owned(),
        is_quoted: matches!(other, Expr::StringConstant(..)),
        span: locate(other.position()),
    })
}
