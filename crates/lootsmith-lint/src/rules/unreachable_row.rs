//! A row of a `first` group that an earlier row always beats.

use lootsmith_core::Model;
use lootsmith_core::model::{Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic, Span};

pub(super) fn check(model: &Model, row: &Row, found: &mut Vec<(Span, Diagnostic)>) {
    let Source::Rows(group) = &row.source else { return };
    if group.mode != Mode::First {
        return;
    }
    let mut sure: Vec<&Row> = Vec::new();
    for row in &group.rows {
        if let Some(winner) = sure.iter().find(|winner| opens_whenever(winner, row)) {
            found.push((row.origin, finding(model, winner, row)));
            if !super::is_conditional(winner) {
                return;
            }
        }
        if super::is_certain(row) && row.rules().once.is_none() && sure.len() < 100 {
            sure.push(row);
        }
    }
}

pub(super) fn finding(model: &Model, winner: &Row, row: &Row) -> Diagnostic {
    let message = format!(
        "this row is never chosen, because {} comes first and is always open when it is",
        winner.label(model)
    );
    Diagnostic::warning(Code::UnreachableRow, row.origin, message)
        .related(winner.origin, "this one wins")
        .help("move the rarer row up, or give the earlier one a gate")
}

pub(super) fn opens_whenever(first: &Row, second: &Row) -> bool {
    let (first, second) = (first.rules(), second.rules());
    let when = first.when.as_ref().is_none_or(|when| {
        when.text.trim() == "true" || second.when.as_ref().is_some_and(|other| other.text == when.text)
    });
    when && first
        .require_luck
        .is_none_or(|(luck, _)| second.require_luck.is_some_and(|(other, _)| other >= luck))
}
