//! A guarantee that has to give way to an earlier one which comes due at least as often.

use lootsmith_core::Model;
use lootsmith_core::model::{Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic};

pub(super) fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    if !matches!(&row.source, Source::Rows(group) if group.mode != Mode::Each) {
        return;
    }
    let pitied: Vec<_> =
        row.children().iter().filter_map(|row| Some((row, row.rules().pity?))).take(100).collect();
    for (index, (row, pity)) in pitied.iter().enumerate() {
        let when = |row: &Row| row.rules().when.as_ref().map(|when| when.text.clone());
        let together = |earlier: &Row| {
            earlier.rules().once.is_none()
                && (when(earlier) == when(row) || when(earlier).is_none() || when(row).is_none())
        };
        let rival = pitied[..index]
            .iter()
            .find(|(earlier, other)| other.saturation() <= pity.saturation() && together(earlier));
        if let Some((earlier, other)) = rival {
            let message = format!(
                "this pity can miss its guarantee, because that of {} is served first and comes due at least as often",
                earlier.label(model)
            );
            let diagnostic = Diagnostic::warning(Code::StarvedPity, pity.origin, message)
                .related(other.origin, "served first");
            found.push(diagnostic.help("put the row with the longest wait first, or test the rows separately with \"mode\": \"each\""));
        }
    }
}
