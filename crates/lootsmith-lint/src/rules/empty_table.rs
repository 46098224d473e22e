//! A table that can never drop anything.

use lootsmith_core::model::{Call, Id, Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for (id, name, table) in pack.model.tables.iter() {
        // A table that waits for another mod, or that a later pack has switched off, is as it should be.
        if pack.facts.incomplete.contains(&id)
            || !table.removed.is_empty()
            || pack.facts.outlines[id.index()].may_yield
        {
            continue;
        }
        let diagnostic = Diagnostic::warning(
            Code::EmptyTable,
            table.origin,
            format!("the table {} can never drop anything", quoted(name)),
        );
        found.push(diagnostic.help("look for rows that are missing, or whose weight, rolls or count is 0"));
    }
}

/// A closed row and an empty table further down have findings of their own, so here they count as yielding.
pub(crate) fn may_yield(row: &Row) -> bool {
    let acts = |call: &Call| {
        let effects = &call.effects;
        let (drops, rolls, grants) = (&effects.drops, &effects.rolls, &effects.grants);
        drops.computed
            || rolls.computed
            || grants.computed
            || drops.named.len() + rolls.named.len() + grants.named.len() > 0
    };
    let source = || match &row.source {
        Source::Nothing => false,
        Source::Script(call) => acts(call),
        Source::Rows(group) => {
            let weighs = |row: &Row| {
                group.mode != Mode::Weighted || row.weight.factor > 0.0 || row.rules().pity.is_some()
            };
            group.rows.iter().any(|row| weighs(row) && may_yield(row))
        }
        _ => true,
    };
    let rules = row.rules();
    let rolls = row.rolls.literal() != Some((0, 0)) || rules.repeat_chance.is_some();
    (rolls && row.count.literal() != Some((0, 0)) && source())
        || rules.hook.is_some()
        || rules.fallback.as_deref().is_some_and(may_yield)
}
