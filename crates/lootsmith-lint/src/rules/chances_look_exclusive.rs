//! Separate chances that add up to 100%, as if one row were picked.

use lootsmith_core::model::{Mode, Row, Source};
use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Diagnostic};

pub(super) fn check(row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    if group.mode == Mode::Weighted || row.rules().fallback.is_some() {
        return;
    }
    // Rows that always drop may stand beside the pick, but in `first` one of them makes it whole.
    let drawn = group.rows.iter().filter(|row| row.chance.is_some() || group.mode == Mode::First);
    let chance =
        |row: &Row| row.chance.as_ref()?.literal().filter(|chance| *chance < 1.0 && !row.has_rules());
    let Some(chances) = drawn.map(|row| chance(row)).collect::<Option<Vec<_>>>() else { return };
    if chances.len() > 1 && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9 {
        let none = percent(chances.iter().map(|chance| 1.0 - chance).product());
        let message = format!(
            "these chances add up to 100%, but each is drawn on its own, so {none} of rolls give none of them"
        );
        let diagnostic = Diagnostic::warning(Code::ChancesLookExclusive, row.origin, message);
        found.push(
            diagnostic
                .help("to pick exactly one, remove \"mode\" and write \"weight\" in place of \"chance\""),
        );
    }
}
