//! Small questions about one row.

use lootsmith_core::model::{Amount, Call, Group, Mode, Row, Source, Table, WholeRange};

pub fn has_out_of(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if group.out_of.is_some())
}

pub fn reads_luck(row: &Row) -> bool {
    row.luck_scale != 0.0 || row.rules().require_luck.is_some()
}

/// Whether the table may drop, roll or grant something. A closed row and an empty table further down have findings
/// of their own, so here they count as yielding.
pub fn table_may_yield(table: &Table) -> bool {
    table.roots().any(|root| may_yield(root))
}

fn may_yield(row: &Row) -> bool {
    let rules = row.rules();
    let may_roll = !is_zero(&row.rolls) || rules.repeat_chance.is_some();
    (may_roll && !is_zero(&row.count) && source_may_yield(&row.source))
        || rules.hook.is_some()
        || rules.fallback.as_deref().is_some_and(may_yield)
}

fn is_zero(amount: &Amount) -> bool {
    amount.literal() == Some(WholeRange { min: 0, max: 0 })
}

fn source_may_yield(source: &Source) -> bool {
    match source {
        Source::Nothing => false,
        Source::Script(call) => may_act(call),
        Source::Rows(group) => group.rows.iter().any(|row| may_be_chosen(group, row) && may_yield(row)),
        Source::Item(_) | Source::Table(_) | Source::Properties | Source::Unknown(_) => true,
    }
}

fn may_be_chosen(group: &Group, row: &Row) -> bool {
    group.mode != Mode::Weighted || row.weight.factor > 0.0 || row.rules().pity.is_some()
}

fn may_act(call: &Call) -> bool {
    let effects = &call.effects;
    let may_drop = effects.drops.computed || !effects.drops.named.is_empty();
    let may_roll = effects.rolls.computed || !effects.rolls.named.is_empty();
    let may_grant = effects.grants.computed || !effects.grants.named.is_empty();
    may_drop || may_roll || may_grant
}
