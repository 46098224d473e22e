//! A fallback on a row that always drops something once it is chosen.

use lootsmith_core::model::{Amount, Id, Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic, Span};

use super::{Pack, in_every_form, is_conditional};

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let (intricate, mut any) = (model.tables.iter().filter(|(id, ..)| !pack.is_plain(*id)), false);
    intricate
        .flat_map(|(_, _, table)| table.roots())
        .for_each(|root| root.walk(&mut |row| any |= row.rules().fallback.is_some()));
    if !any {
        return;
    }
    let mut sure = SureTables(vec![false; model.tables.len()]);
    for &table in pack.order {
        found.extend(in_every_form(&model.tables[table], |root, found| {
            root.walk(&mut |row| found.extend(sure.finding(row)))
        }));
        // Rows that were left out may be there with other mods, and may drop nothing.
        sure.0[table.index()] = !pack.facts.incomplete.contains(&table)
            && model.tables[table].roots().all(|root| is_open(root) && sure.drops(root));
    }
}

/// By table: whether rolling it always drops something.
struct SureTables(Vec<bool>);

impl SureTables {
    fn finding(&self, row: &Row) -> Option<(Span, Diagnostic)> {
        let fallback = row.rules().fallback.as_ref()?;
        // On a table or group with no gate it is a safety net, for when a patch empties that.
        let is_suspect = !is_open(row) || matches!(row.source, Source::Item(_));
        if !is_suspect || row.rules().patched_by.is_some() || !self.rolls_drop(row) {
            return None;
        }
        let message =
            "this fallback never runs: it is tried only when its row is chosen and then drops nothing";
        let help = match is_open(row) {
            true => "remove it: this row always drops something",
            false => "for one row or else another, put both in \"rows\" with \"mode\": \"first\"",
        };
        Some((row.origin, Diagnostic::warning(Code::IdleFallback, fallback.origin, message).help(help)))
    }

    /// Whether the row drops something whenever it is chosen.
    fn drops(&self, row: &Row) -> bool {
        let rules = row.rules();
        let falls_back = || rules.fallback.as_ref().is_some_and(|row| is_open(row) && self.drops(row));
        rules.hook.is_none() && (self.rolls_drop(row) || falls_back())
    }

    fn rolls_drop(&self, row: &Row) -> bool {
        let positive = |amount: &Amount| amount.literal().is_some_and(|(least, _)| least > 0);
        let source = || match &row.source {
            Source::Item(_) => true,
            Source::Table(table) => self.0[table.index()],
            Source::Rows(group) if group.mode == Mode::Each => {
                group.rows.iter().any(|row| is_open(row) && self.drops(row))
            }
            Source::Rows(group) => {
                let weighs =
                    |row: &Row| row.luck_scale == 0.0 && row.weight.literal().is_some_and(|w| w > 0.0);
                group.out_of.is_none()
                    && group.rows.iter().any(|row| is_open(row) && weighs(row))
                    && group.rows.iter().all(|row| self.drops(row))
            }
            _ => false,
        };
        positive(&row.rolls) && positive(&row.count) && source()
    }
}

fn is_open(row: &Row) -> bool {
    !is_conditional(row) && super::is_certain(row)
}
