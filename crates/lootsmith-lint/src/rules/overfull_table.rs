//! Weights that add up to more than their `out_of`, whatever the inputs.

use lootsmith_core::model::{Row, Source};
use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Related};

pub(super) fn check(row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    let Some((total, origin)) = group.out_of else { return };
    let counts = |row: &&std::sync::Arc<Row>| {
        row.rules().when.is_none() && row.rules().require_luck.is_none_or(|(luck, _)| luck <= 0.0)
    };
    let sum: f64 = group.rows.iter().filter(counts).filter_map(|row| row.weight.literal()).sum();
    if sum > total * (1.0 + 1e-9) {
        let message =
            format!("the weights add up to {}, which is more than \"out_of\": {total}", number(sum));
        let mut diagnostic = Diagnostic::error(Code::OverfullTable, origin, message);
        diagnostic.related.extend(
            group
                .rows
                .iter()
                .find_map(|row| row.rules().patched_by)
                .map(|patch| Related { span: patch, label: "with this patch".to_owned() }),
        );
        found.push(diagnostic.help(format!(
            "take {} off the weights, or remove \"out_of\" to make them relative",
            number(sum - total)
        )));
    }
}
