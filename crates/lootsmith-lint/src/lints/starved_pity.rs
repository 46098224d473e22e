//! A guarantee that has to give way to an earlier one which comes due at least as often.

use lootsmith_core::Model;
use lootsmith_core::model::{Mode, Pity, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic};

/// Every pair is compared, so a huge group is cut short.
const MOST_ROWS: usize = 100;

struct PityRow<'a> {
    row: &'a Row,
    pity: Pity,
}

pub fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    if group.mode == Mode::Each {
        return;
    }
    let pity_rows = group.rows.iter().filter_map(|row| Some(PityRow { row, pity: row.rules().pity? }));
    let pity_rows: Vec<_> = pity_rows.take(MOST_ROWS).collect();
    for (index, later) in pity_rows.iter().enumerate() {
        if let Some(earlier) = pity_rows[..index].iter().find(|earlier| starves(earlier, later)) {
            let message = format!(
                "this pity can miss its guarantee, because that of {} is served first and comes due at least as often",
                earlier.row.label(model)
            );
            let help = "put the row with the longest wait first, or test the rows separately with \"mode\": \"each\"";
            let diagnostic = Diagnostic::warning(Code::StarvedPity, later.pity.origin, message);
            found.push(diagnostic.related(earlier.pity.origin, "served first").help(help));
        }
    }
}

fn starves(earlier: &PityRow<'_>, later: &PityRow<'_>) -> bool {
    let open_together = match (&earlier.row.rules().when, &later.row.rules().when) {
        (Some(first), Some(second)) => first.text == second.text,
        _ => true,
    };
    open_together
        && earlier.row.rules().once.is_none()
        && earlier.pity.saturation() <= later.pity.saturation()
}
