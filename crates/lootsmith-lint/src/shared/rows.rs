//! Small questions about one row.

use lootsmith_core::model::{Amount, Call, Group, Mode, Row, Source, Table, WholeRange};

pub fn has_out_of(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if group.out_of.is_some())
}

pub fn reads_luck(row: &Row) -> bool {
    row.uses_luck()
}

/// Whether the table may drop, roll or grant something, or give a property. A closed row and an empty table further down have findings
/// of their own, so here they count as yielding.
pub fn table_may_yield(table: &Table) -> bool {
    table.roots().any(|root| may_yield(root))
}

fn may_yield(row: &Row) -> bool {
    let rules = row.rules();

    (may_roll(row) && (row.gives_properties() || source_may_yield(&row.source)))
        || rules.hook.is_some()
        || rules.fallback.as_deref().is_some_and(may_yield)
}

/// Whether there may be a stack when the row's `properties` and `with` have their turn, which is before its hook.
pub fn may_have_stacks(row: &Row) -> bool {
    let may_drop = |row: &Row| row.rules().hook.is_some() || may_have_stacks(row);
    let source_may_drop = match &row.source {
        Source::Nothing | Source::Properties => false,
        Source::Script(call) => !call.effects.drops.is_empty() || !call.effects.rolls.is_empty(),
        Source::Rows(group) => group.rows.iter().any(|row| may_be_chosen(group, row) && may_drop(row)),
        Source::Item(_) | Source::Table(_) | Source::Unknown(_) => true,
    };
    (may_roll(row) && source_may_drop) || row.rules().fallback.as_deref().is_some_and(may_drop)
}

/// Whether the row rolls its source at all, and keeps what that gives.
fn may_roll(row: &Row) -> bool {
    (!is_zero(&row.rolls) || row.rules().repeat_chance.is_some()) && !is_zero(&row.count)
}

fn is_zero(amount: &Amount) -> bool {
    amount.literal() == Some(WholeRange { min: 0, max: 0 })
}

fn source_may_yield(source: &Source) -> bool {
    match source {
        Source::Nothing | Source::Properties => false,
        Source::Script(call) => may_act(call),
        Source::Rows(group) => group.rows.iter().any(|row| may_be_chosen(group, row) && may_yield(row)),
        Source::Item(_) | Source::Table(_) | Source::Unknown(_) => true,
    }
}

fn may_be_chosen(group: &Group, row: &Row) -> bool {
    matches!(group.mode, Mode::Each | Mode::First)
        || row.weight.factor > 0.0
        || row.rules().pity.is_some()
        || row.minecraft_rules().is_some_and(|rules| rules.quality != 0.0)
}

fn may_act(call: &Call) -> bool {
    let effects = &call.effects;
    let may_drop = effects.drops.computed || !effects.drops.named.is_empty();
    let may_roll = effects.rolls.computed || !effects.rolls.named.is_empty();
    let may_grant = effects.grants.computed || !effects.grants.named.is_empty();
    may_drop || may_roll || may_grant
}
