//! Warnings for a data pack that has the right odds, but that would still disappoint in the game.

use std::collections::BTreeMap;

use lootsmith_core::analysis::overflow::overflow;
use lootsmith_core::model::{Model, Source, TableId};
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_lint::overflow_warning;

use crate::inputs::container_slots;
use crate::proof::{Prover, game_scenario};
use crate::tables::{ExportedTable, SIMPLIFY};

/// Each step of the game's check makes a few objects, so this many take seconds.
const MOST_LOADING_STEPS: u64 = 20_000_000;

impl Prover<'_> {
    /// The exported pack must have no errors.
    pub fn find_hazards(&self, found: &mut Vec<Diagnostic>) {
        found.extend(self.tables.iter().filter_map(|table| self.worst_overflow(table)));
        found.extend(self.slow_loading());
    }

    fn worst_overflow(&self, table: &ExportedTable) -> Option<Diagnostic> {
        let model = &self.source.model;
        let exported = &self.exported.model;
        let slots = container_slots(model, table.id)?;
        let game_table = exported.tables.find(&self.table_ids[&table.id])?;
        let at_point = |point| {
            (point, overflow(&game_scenario(exported, table, point).bind(exported, game_table), slots))
        };
        let by_point = (0..table.grid.point_count()).rev().map(at_point);
        let (point, worst) = by_point.max_by(|(_, a), (_, b)| a.chance.total_cmp(&b.chance))?;
        let mut warning = overflow_warning(model, table.id, slots, &worst)?;
        warning.message += &table.grid.describe(model, point);
        Some(warning)
    }

    fn slow_loading(&self) -> Option<Diagnostic> {
        let exported = &self.exported.model;
        let mut steps = BTreeMap::new();
        let total = exported
            .tables
            .ids()
            .map(|table| loading_steps(exported, table, &mut steps))
            .fold(0, u64::saturating_add);
        if total <= MOST_LOADING_STEPS {
            return None;
        }
        let steps_of =
            |table: &&ExportedTable| exported.tables.find(&self.table_ids[&table.id]).map(|id| steps[&id]);
        let slowest = self.tables.iter().max_by_key(steps_of)?.id;
        let model = &self.source.model;
        let message = format!(
            "the game needs {} steps to load this data pack, and {} needs the most",
            grouped(total),
            quoted(model.tables.name(slowest))
        );
        Some(Diagnostic::warning(Code::SlowToLoad, model.tables[slowest].origin, message).help(SIMPLIFY))
    }
}

/// The game checks each table as it loads it, and checks a table again wherever another one rolls it.
fn loading_steps(model: &Model, table: TableId, known: &mut BTreeMap<TableId, u64>) -> u64 {
    if let Some(steps) = known.get(&table) {
        return *steps;
    }
    let mut steps: u64 = 0;
    model.tables[table].root.walk(&mut |row| {
        let nested =
            if let Source::Table(rolled) = row.source { loading_steps(model, rolled, known) } else { 0 };
        steps = steps.saturating_add(nested).saturating_add(1);
    });
    known.insert(table, steps);
    steps
}
