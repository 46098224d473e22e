//! Runs a row: its rolls, its fallback, its properties and its hook, in that order.

use lootsmith_core::model::{Fault, TableId};
use lootsmith_core::plan::{Gate, NodeId, Work};
use lootsmith_diagnostics::{Code, Span};

use super::outcomes::{Mixture, Outcomes};
use super::{Attempt, Compiler, Place, Stop, Usage};
use crate::loot::{Loot, NOTHING, Weighted};

/// Deeper loot could overflow the stack, and could not be read back.
const MOST_DEPTH: usize = 400;

impl Compiler<'_, '_> {
    /// `caller` is the place that a fault points to if the table is already being rolled.
    pub(super) fn table(&mut self, table: TableId, caller: Span, place: &Place) -> Attempt<Outcomes> {
        if self.active_tables.contains(&table) {
            return Err(Fault::table_cycle(caller, self.plan.model().tables.name(table)).into());
        }
        let root = self.plan.tables[&table];
        let own_place = place.within(&self.touched(root));
        let key = self.memory.key(self.plan, table, own_place.clone());
        let mut outcomes = match self.memory.tables.get(&key) {
            Some(known) => known.clone(),
            None => {
                self.active_tables.push(table);
                let outcomes = self.first_open(&[root], &own_place)?;
                self.active_tables.pop();
                self.memory.tables.insert(key, outcomes.clone());
                outcomes
            }
        };
        place.restore(&mut outcomes);
        if let [only] = &mut outcomes[..] {
            only.loot = self.store.add(Loot::Table { table, loot: only.loot });
        }
        Ok(outcomes)
    }

    /// Tests the gates that take no draw.
    pub(super) fn may_try(&self, id: NodeId, place: &Place) -> Attempt<bool> {
        let node = &self.plan.nodes[id];
        match &node.gate {
            Gate::Broken(fault) => Err(fault.clone().into()),
            Gate::Closed(_) => Ok(false),
            Gate::Open => Ok(node.once.is_none_or(|slot| !place.chosen.contains(&slot))),
        }
    }

    /// Runs a row that has been chosen. It is compiled once for all places that it cannot tell apart.
    pub(super) fn run(&mut self, id: NodeId, place: &Place) -> Attempt<Outcomes> {
        self.spend(1)?;
        let node = &self.plan.nodes[id];
        let mut own_place = place.within(&self.touched(id));
        own_place.chosen.extend(node.once);
        let key = (id, own_place);
        let mut outcomes = match self.runs.get(&key) {
            Some(known) => known.clone(),
            None => {
                let outcomes = self.run_anew(id, &key.1).map_err(|stop| {
                    let help = "narrow its ranges, or use fewer \"once\" rows in it";
                    stop.explain(node.row.origin, "this row has too many branches for a data pack", help)
                })?;
                self.runs.insert(key, outcomes.clone());
                outcomes
            }
        };
        place.restore(&mut outcomes);
        Ok(outcomes)
    }

    fn run_anew(&mut self, id: NodeId, place: &Place) -> Attempt<Outcomes> {
        let node = &self.plan.nodes[id];
        if let Work::Fail(fault) = &node.work {
            return Err(fault.clone().into());
        }
        let step = node.properties.as_deref().filter(|_| place.usage != Usage::Properties);
        let touched_by_with = self.touched_by_any(step.and_then(|step| step.with));
        let touched_by_hook =
            self.touched_by_any(node.hook.map(|hook| self.rolled_by(hook)).unwrap_or_default());

        let mut for_properties = place.before(&touched_by_hook);
        if node.hook.is_some() || !touched_by_with.is_empty() {
            for_properties.usage = Usage::OrderedDrops;
        }
        let for_fallback = for_properties.before(&touched_by_with);
        let for_rolls = for_fallback.before(&self.touched_by_any(node.fallback));

        let mut outcomes = self.all_rolls(id, &for_rolls)?;
        self.check_depth(&outcomes, node.row.origin)?;
        if let Some(fallback) = node.fallback {
            outcomes = self.fall_back(outcomes, fallback, &for_fallback)?;
        }
        if let Some(step) = step {
            outcomes = self.give_properties(outcomes, step, &for_properties).map_err(|stop| {
                let message =
                    "the stacks of this row have too many combinations of properties for a data pack";
                stop.explain(
                    node.row.origin,
                    message,
                    "narrow their ranges, or give each stack fewer properties",
                )
            })?;
        }
        if let Some(hook) = node.hook {
            outcomes = self.hook(outcomes, hook, place)?;
        }
        Ok(outcomes)
    }

    fn fall_back(&mut self, outcomes: Outcomes, fallback: NodeId, place: &Place) -> Attempt<Outcomes> {
        let mut mixture = Mixture::default();
        for outcome in outcomes {
            let split = self.store.split_off_empty(outcome.loot);
            let weight = outcome.chance * split.rest.weight;
            mixture.add_one(&outcome.chosen & &place.live, Weighted { weight, loot: split.rest.loot });
            if split.empty > 0.0 {
                let instead = self.first_open(&[fallback], &place.after(&outcome.chosen))?;
                mixture.add(outcome.chance * split.empty, instead);
            }
        }
        mixture.finish(self.store)
    }

    /// The mode `first`. For one row, this tests it and then runs it.
    pub(super) fn first_open(&mut self, rows: &[NodeId], place: &Place) -> Attempt<Outcomes> {
        let mut mixture = Mixture::default();
        let mut all_fail = 1.0;
        for &id in rows {
            let chance = self.plan.nodes[id].chance;
            if all_fail > 0.0 && self.may_try(id, place)? && chance > 0.0 {
                mixture.add(all_fail * chance, self.run(id, place)?);
                all_fail *= 1.0 - chance;
            }
        }
        mixture.add(all_fail, place.certainly(NOTHING));
        mixture.finish(self.store)
    }

    fn check_depth(&self, outcomes: &Outcomes, origin: Span) -> Result<(), Stop> {
        if outcomes.iter().all(|outcome| self.store.depth(outcome.loot) <= MOST_DEPTH) {
            return Ok(());
        }
        let fault = Fault::new(Code::NotExportable, origin, "this row would need too many nested tables");
        Err(fault.help("nest fewer rows, or use fewer \"once\" rows in it").into())
    }
}
