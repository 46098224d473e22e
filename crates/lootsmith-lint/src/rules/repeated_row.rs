//! A pasted row whose item was never changed.

use lootsmith_core::Model;
use lootsmith_core::model::{Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

pub(super) fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    // Under `distinct`, copies are how a deck holds several of a card.
    if group.distinct {
        return;
    }
    let item = |row: &Row| if let Source::Item(item) = row.source { Some(item) } else { None };
    let mut rows: Vec<_> =
        group.rows.iter().filter_map(|row| Some(((item(row)?, row.count.literal()), &**row))).collect();
    rows.sort_by_key(|(key, _)| *key);
    for alike in rows.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        for (index, &((item, _), row)) in alike.iter().enumerate() {
            let mut earlier = alike[index.saturating_sub(20)..index].iter().map(|(_, row)| *row);
            if let Some(first) = earlier.find(|first| is_copy(first, row, group.mode)) {
                let message =
                    format!("this row drops {} just as an earlier row does", quoted(model.items.name(item)));
                let help = "was it meant for another item? If not, merge the two rows";
                found.push(
                    Diagnostic::warning(Code::RepeatedRow, row.origin, message)
                        .related(first.origin, "the earlier row")
                        .help(help),
                );
            }
        }
    }
}

fn is_copy(first: &Row, second: &Row, mode: Mode) -> bool {
    let shape = |row: &Row| {
        let rules = row.rules();
        let formulas: Vec<_> = row.formulas().map(|formula| formula.text.clone()).collect();
        let chance = row.chance.as_ref().map(|chance| chance.factor);
        (row.rolls.literal(), chance, row.luck_scale, rules.require_luck.map(|(luck, _)| luck), formulas)
    };
    let deliberate = |row: &Row| {
        let rules = row.rules();
        rules.id.is_some()
            || rules.state_id.is_some()
            || rules.hook.is_some()
            || rules.fallback.is_some()
            || rules.repeat_chance.is_some()
    };
    // A patch may add to an item's weight with a row of its own. In `first`, a copy of a sure row is unreachable.
    let same_author =
        first.rules().patched_by == second.rules().patched_by || first.weight.factor == second.weight.factor;
    let reported = mode == Mode::First && first.chance.is_none();
    shape(first) == shape(second) && same_author && !deliberate(first) && !deliberate(second) && !reported
}
