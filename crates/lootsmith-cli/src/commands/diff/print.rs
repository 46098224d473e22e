//! The answer of `diff`, for people and as CSV.

use lootsmith_answers::loot::diff::DiffAnswer;
use lootsmith_core::analysis::diff::{
    Change, Comparison, Diff, Numbers, PropertyChange, RangeChange, ValueChange,
};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::print_faults;
use crate::output::grid::Cell;
use crate::output::{Out, changes, grid};

const CSV_HEADINGS: [&str; 8] =
    ["table", "item", "horizon", "chance_before", "chance_after", "mean_before", "mean_after", "method"];
/// These columns are added if a change has a range, or if a property moved.
const RANGE_HEADINGS: [&str; 6] =
    ["min_before", "min_after", "max_before", "max_after", "deviation_before", "deviation_after"];
/// These columns come last, if a property moved.
const PROPERTY_HEADINGS: [&str; 4] = ["property", "property_value", "share_before", "share_after"];

pub fn human(answer: &DiffAnswer, new_sources: &Sources, out: &mut Out) -> Outcome {
    changes::print_changes(answer, out)?;
    print_faults(&answer.diff.faults, new_sources, out)
}

pub fn csv(answer: &DiffAnswer, out: &mut Out) -> Outcome {
    let diff = &answer.diff;
    let property_rows = property_rows(diff);
    let has_range =
        diff.changes.iter().flat_map(Change::comparisons).any(|comparison| comparison.range.is_some());
    let mut headings = CSV_HEADINGS.to_vec();
    if has_range || !property_rows.is_empty() {
        headings.extend(RANGE_HEADINGS);
    }
    if !property_rows.is_empty() {
        headings.extend(PROPERTY_HEADINGS);
    }

    let mut rows = Vec::new();
    for change in diff.all_changes() {
        rows.push(item_row(change, "event", &change.fresh));
        if let Some(long_run) = &change.long_run {
            rows.push(item_row(change, "long_run", long_run));
        }
        if let Some(within) = &change.within {
            rows.push(item_row(change, &format!("within_{}", within.events), &within.comparison));
        }
    }
    rows.extend(diff.values.iter().filter(|change| change.occasion.is_at_given_inputs()).map(value_row));
    rows.extend(property_rows);
    for row in &mut rows {
        row.resize_with(headings.len(), empty_cell);
    }
    grid::csv(&headings, rows, out)?;
    changes::note_what_rows_lack(diff, out)?;
    changes::print_notes(answer, out)
}

fn item_row(change: &Change, horizon: &str, comparison: &Comparison) -> Vec<Cell> {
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

fn value_row(change: &ValueChange) -> Vec<Cell> {
    vec![
        grid::text(&change.table),
        grid::text("(value)"),
        grid::text(&change.occasion.horizon_name()),
        empty_cell(),
        empty_cell(),
        grid::number(change.before.mean),
        grid::number(change.after.mean),
        grid::text(change.method.name()),
    ]
}

/// One for each item of each move at the given inputs.
fn property_rows(diff: &Diff) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for change in diff.properties.iter().filter(|change| change.occasion.is_at_given_inputs()) {
        rows.extend(change.items.iter().map(|item| property_row(change, item)));
    }
    rows
}

fn property_row(change: &PropertyChange, item: &str) -> Vec<Cell> {
    let numbers = [change.before.numbers, change.after.numbers];
    let cells = |figure: fn(Numbers) -> f64| {
        numbers.map(|numbers| numbers.map(figure).map_or_else(empty_cell, grid::number))
    };
    let mut row =
        vec![grid::text(&change.table), grid::text(item), grid::text(&change.occasion.horizon_name())];
    row.extend([empty_cell(), empty_cell()]);
    row.extend(cells(|numbers| numbers.mean));
    row.push(grid::text(change.method.name()));
    row.extend(cells(|numbers| numbers.min));
    row.extend(cells(|numbers| numbers.max));
    row.extend(cells(|numbers| numbers.deviation));
    row.push(grid::text(&change.property));
    row.push(change.value.as_ref().map_or_else(empty_cell, |value| grid::text(&value.bare())));
    row.extend([change.before.share, change.after.share].map(grid::number));
    row
}

fn empty_cell() -> Cell {
    grid::text("")
}
