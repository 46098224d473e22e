//! Separate chances that add up to 100%, as if exactly one row were chosen.

use lootsmith_core::Model;
use lootsmith_core::model::{Mode, Row, Source};
use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Diagnostic};

pub fn check(_model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    if matches!(group.mode, Mode::Weighted | Mode::Deck) || row.rules().fallback.is_some() {
        return;
    }
    // In `each`, rows without a chance may stand beside the others. In `first`, such a row takes the rest.
    let drawn_rows = group.rows.iter().filter(|row| row.chance.is_some() || group.mode == Mode::First);
    let Some(chances) = drawn_rows.map(|row| plain_chance(row)).collect::<Option<Vec<_>>>() else { return };
    if chances.len() > 1 && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9 {
        let none = percent(chances.iter().map(|chance| 1.0 - chance).product());
        let message = format!(
            "these chances add up to 100%, but each is drawn on its own, so {none} of rolls give none of them"
        );
        let help = "to pick exactly one, remove \"mode\" and write \"weight\" in place of \"chance\"";
        found.push(Diagnostic::warning(Code::ChancesLookExclusive, row.origin, message).help(help));
    }
}

fn plain_chance(row: &Row) -> Option<f64> {
    let chance = row.chance.as_ref()?.literal()?;
    (chance < 1.0 && (!row.has_rules() || only_gives_properties(row))).then_some(chance)
}

fn only_gives_properties(row: &Row) -> bool {
    let rules = row.rules();
    row.gives_properties()
        && !row.is_conditional()
        && rules.pity.is_none()
        && rules.fallback.is_none()
        && rules.patched_by.is_none()
}
