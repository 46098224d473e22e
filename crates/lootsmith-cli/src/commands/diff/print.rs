//! The answer of `diff`, for people and as CSV.

use lootsmith_answers::loot::diff::DiffAnswer;
use lootsmith_answers::loot::note;
use lootsmith_core::analysis::diff::{Change, Comparison, RangeChange};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::print_faults;
use crate::output::{Out, changes, grid};

const CSV_HEADINGS: [&str; 8] =
    ["table", "item", "horizon", "chance_before", "chance_after", "mean_before", "mean_after", "method"];
/// These columns are added if a change has a range.
const RANGE_HEADINGS: [&str; 6] =
    ["min_before", "min_after", "max_before", "max_after", "deviation_before", "deviation_after"];

pub fn human(answer: &DiffAnswer, new_sources: &Sources, out: &mut Out) -> Outcome {
    changes::print_changes(answer, out)?;
    print_faults(&answer.diff.faults, new_sources, out)
}

pub fn csv(answer: &DiffAnswer, out: &mut Out) -> Outcome {
    let diff = &answer.diff;
    let mut headings = CSV_HEADINGS.to_vec();
    if diff.changes.iter().flat_map(Change::comparisons).any(|comparison| comparison.range.is_some()) {
        headings.extend(RANGE_HEADINGS);
    }
    let mut rows = Vec::new();
    for change in &diff.changes {
        rows.push(csv_row(change, "event", &change.fresh));
        if let Some(long_run) = &change.long_run {
            rows.push(csv_row(change, "long_run", long_run));
        }
        if let Some(within) = &change.within {
            rows.push(csv_row(change, &format!("within_{}", within.events), &within.comparison));
        }
    }
    for row in &mut rows {
        row.resize_with(headings.len(), || grid::text(""));
    }
    grid::csv(&headings, rows, out)?;
    changes::note_what_rows_lack(diff, out)?;
    changes::print_caveats(diff, &answer.caveats, note, out)
}

fn csv_row(change: &Change, horizon: &str, comparison: &Comparison) -> Vec<grid::Cell> {
    let mut row = vec![
        grid::text(&change.table),
        grid::text(&change.item),
        grid::text(horizon),
        grid::number(comparison.before.chance),
        grid::number(comparison.after.chance),
        grid::number(comparison.before.mean),
        grid::number(comparison.after.mean),
        grid::text(comparison.method.name()),
    ];
    if let Some(RangeChange { before, after }) = comparison.range {
        let ends = [before.min, after.min, before.max, after.max];
        row.extend(ends.map(|count| grid::number(count as f64)));
        row.extend([before.deviation, after.deviation].map(grid::number));
    }
    row
}
