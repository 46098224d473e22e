//! The answer of `diff`, for people and as CSV.

use lootsmith_answers::loot::diff::DiffAnswer;
use lootsmith_core::analysis::diff::{Change, Comparison};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::print_faults;
use crate::output::{Out, changes, grid};

const CSV_HEADINGS: [&str; 8] =
    ["table", "item", "horizon", "chance_before", "chance_after", "mean_before", "mean_after", "method"];

pub fn human(answer: &DiffAnswer, new_sources: &Sources, out: &mut Out) -> Outcome {
    changes::print_changes(answer, out)?;
    print_faults(&answer.diff.faults, new_sources, out)
}

pub fn csv(answer: &DiffAnswer, out: &mut Out) -> Outcome {
    let mut rows = Vec::new();
    for change in &answer.diff.changes {
        rows.push(csv_row(change, "event", &change.fresh));
        if let Some(long_run) = &change.long_run {
            rows.push(csv_row(change, "long_run", long_run));
        }
        if let Some(within) = &change.within {
            rows.push(csv_row(change, &format!("within_{}", within.events), &within.comparison));
        }
    }
    grid::csv(&CSV_HEADINGS, rows, out)?;
    changes::print_caveats(answer, &[], out)
}

fn csv_row(change: &Change, horizon: &str, comparison: &Comparison) -> Vec<grid::Cell> {
    vec![
        grid::text(&change.table),
        grid::text(&change.item),
        grid::text(horizon),
        grid::number(comparison.before.chance),
        grid::number(comparison.after.chance),
        grid::number(comparison.before.mean),
        grid::number(comparison.after.mean),
        grid::text(comparison.method.name()),
    ]
}
