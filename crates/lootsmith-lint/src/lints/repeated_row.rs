//! A pasted row whose item was never changed.

use lootsmith_core::model::{Mode, Row, Source, WholeRange};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

/// How many earlier rows of the same item a row is compared with, so that a huge group does not take quadratic time.
const MOST_EARLIER_ROWS: usize = 20;

struct ItemRow<'a> {
    drops: Drops,
    row: &'a Row,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Drops {
    item: ItemId,
    /// `None` for a formula.
    count: Option<WholeRange>,
}

pub fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Rows(group) = &row.source else { return };
    // Under `distinct`, copies are how a deck holds several of one card.
    if group.distinct {
        return;
    }
    let mut item_rows = Vec::with_capacity(group.rows.len());
    for row in &group.rows {
        if let Source::Item(item) = row.source {
            item_rows.push(ItemRow { drops: Drops { item, count: row.count.literal() }, row });
        }
    }
    item_rows.sort_by_key(|item_row| item_row.drops);
    for alike in item_rows.chunk_by(|first, second| first.drops == second.drops) {
        for (index, later) in alike.iter().enumerate().skip(1) {
            let earlier_rows = &alike[index.saturating_sub(MOST_EARLIER_ROWS)..index];
            if let Some(earlier) =
                earlier_rows.iter().find(|earlier| is_copy(earlier.row, later.row, group.mode))
            {
                let item = quoted(model.items.name(later.drops.item));
                let message = format!("this row drops {item} just as an earlier row does");
                let diagnostic = Diagnostic::warning(Code::RepeatedRow, later.row.origin, message)
                    .related(earlier.row.origin, "the earlier row")
                    .help("was it meant for another item? If not, merge the two rows");
                found.push(diagnostic);
            }
        }
    }
}

fn is_copy(first: &Row, second: &Row, mode: Mode) -> bool {
    // A patch may add to an item's weight with a row of its own.
    let is_added_weight =
        first.rules().patched_by != second.rules().patched_by && first.weight.factor != second.weight.factor;
    // `unreachable-row` reports this case.
    let is_unreachable = mode == Mode::First && first.chance.is_none();
    have_same_keys(first, second)
        && !is_deliberate(first)
        && !is_deliberate(second)
        && !is_added_weight
        && !is_unreachable
}

fn have_same_keys(first: &Row, second: &Row) -> bool {
    let chance = |row: &Row| row.chance.as_ref().map(|chance| chance.factor);
    let luck_needed = |row: &Row| row.rules().require_luck.map(|luck| luck.value);
    first.rolls.literal() == second.rolls.literal()
        && chance(first) == chance(second)
        && first.luck_scale == second.luck_scale
        && luck_needed(first) == luck_needed(second)
        && first.formulas().map(|formula| &formula.text).eq(second.formulas().map(|formula| &formula.text))
}

/// Whether the row has something that sets it apart and that is not compared here.
fn is_deliberate(row: &Row) -> bool {
    let rules = row.rules();
    rules.id.is_some()
        || rules.state_id.is_some()
        || rules.hook.is_some()
        || rules.fallback.is_some()
        || rules.repeat_chance.is_some()
        || row.minecraft_rules().is_some()
}
