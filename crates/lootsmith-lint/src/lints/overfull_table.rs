//! Weights that add up to more than their `out_of`, whatever the inputs.

use lootsmith_core::Model;
use lootsmith_core::model::{Row, Source};
use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Spanned};

pub fn check(_model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    let Some(Spanned { value: total, span: origin }) = group.out_of else { return };
    let open_rows = group.rows.iter().filter(|row| is_open_without_luck(row));
    let sum: f64 = open_rows.filter_map(|row| row.weight.literal()).sum();
    if sum > total * (1.0 + 1e-9) {
        let message =
            format!("the weights add up to {}, which is more than \"out_of\": {total}", number(sum));
        let help = format!(
            "take {} off the weights, or remove \"out_of\" to make them relative",
            number(sum - total)
        );
        let mut diagnostic = Diagnostic::error(Code::OverfullTable, origin, message).help(help);
        if let Some(patch) = group.rows.iter().find_map(|row| row.rules().patched_by) {
            diagnostic = diagnostic.related(patch, "with this patch");
        }
        found.push(diagnostic);
    }
}

fn is_open_without_luck(row: &Row) -> bool {
    row.rules().when.is_none() && row.require_luck.is_none_or(|luck| luck.value <= 0.0)
}
