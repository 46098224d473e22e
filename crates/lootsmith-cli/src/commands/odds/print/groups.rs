//! The answer of `odds --by`, for people and as CSV.

use lootsmith_core::odds::{Answer, GroupRate};

use crate::failure::Outcome;
use crate::output::{Out, figures, grid};

pub fn human(key: &str, groups: &[GroupRate], out: &mut Out) -> Outcome {
    if groups.is_empty() {
        return out.line(format!("No stack that drops has a {key}."));
    }
    figures::print_rates(key, groups.iter().map(|group| (group.value.bare(), group.rate)), out)
}

pub fn csv(key: &str, groups: &Answer<Vec<GroupRate>>, out: &mut Out) -> Outcome {
    let row = |group: &GroupRate| {
        vec![
            grid::value(group.value.value()),
            grid::number(group.rate.chance),
            grid::number(group.rate.mean),
            grid::text(groups.method.name()),
            grid::number(groups.error),
        ]
    };
    grid::csv(&[key, "chance", "mean", "method", "error"], groups.value.iter().map(row), out)
}
