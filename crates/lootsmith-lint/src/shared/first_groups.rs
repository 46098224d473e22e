//! When an earlier row of a `first` group always beats a later one.

use lootsmith_core::Model;
use lootsmith_core::model::{Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic};

use super::forms::RowFinding;

/// How many earlier rows a row is compared with, so that a huge group does not take quadratic time.
pub const MOST_EARLIER_ROWS: usize = 100;

pub fn is_first_group(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if group.mode == Mode::First)
}

/// Whether only `when` and `require_luck` can keep the row from being chosen.
pub fn wins_when_open(row: &Row) -> bool {
    row.chance_always_passes() && row.rules().once.is_none() && row.minecraft_rules().is_none()
}

/// Whether the text of their gates shows that `earlier` is open whenever `later` is.
pub fn is_open_whenever(earlier: &Row, later: &Row) -> bool {
    let later_when = later.rules().when.as_ref();
    let when_passes = earlier.rules().when.as_ref().is_none_or(|when| {
        when.text.trim() == "true" || later_when.is_some_and(|other| other.text == when.text)
    });
    let luck_passes = earlier
        .require_luck
        .is_none_or(|luck| later.require_luck.is_some_and(|other| other.value >= luck.value));
    when_passes && luck_passes
}

pub fn never_chosen(model: &Model, winner: &Row, row: &Row) -> RowFinding {
    let message = format!(
        "this row is never chosen, because {} comes first and is always open when it is",
        winner.label(model)
    );
    let diagnostic = Diagnostic::warning(Code::UnreachableRow, row.origin, message)
        .related(winner.origin, "this one wins")
        .help("move the rarer row up, or give the earlier one a gate");
    RowFinding { row: row.origin, diagnostic }
}
