//! Which `once` rows a part of a plan can test or choose.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;
use lootsmith_core::plan::{NodeId, SiteId, SlotId, SlotKind, Work};

use super::outcomes::Outcomes;
use super::{Compiler, Place};

pub(super) type Slots = BTreeSet<SlotId>;

impl Compiler<'_, '_> {
    pub(super) fn touched(&mut self, node: NodeId) -> Rc<Slots> {
        if let Some(slots) = &self.touched[node] {
            return slots.clone();
        }
        let slots = Rc::new(self.slots_under([node]));
        self.touched[node] = Some(slots.clone());
        slots
    }

    pub(super) fn touched_by_any(&mut self, nodes: impl IntoIterator<Item = NodeId>) -> Slots {
        let mut slots = Slots::new();
        for node in nodes {
            slots.extend(self.touched(node).iter());
        }
        slots
    }

    /// The roots of the tables that a script or a hook may roll.
    pub(super) fn rolled_by(&self, site: SiteId) -> Vec<NodeId> {
        let plan = self.plan;
        let rolls = &plan.sites[site].effects().rolls;
        if rolls.computed {
            plan.model().tables.ids().map(|table| plan.tables[&table]).collect()
        } else {
            rolls.ids().map(|table| plan.tables[&table]).collect()
        }
    }

    /// It searches, since tables that scripts roll may lead back to each other.
    fn slots_under(&self, roots: impl IntoIterator<Item = NodeId>) -> Slots {
        let plan = self.plan;
        if plan.slots.iter().all(|slot| slot.kind == SlotKind::Taken) {
            return Slots::new();
        }
        let mut nodes: IndexSet<_> = plan.nodes_under(roots);
        let mut next = 0;
        while let Some(&id) = nodes.get_index(next) {
            next += 1;
            let node = &plan.nodes[id];
            let script = if let Work::Script(site) = node.work { Some(site) } else { None };
            for site in script.into_iter().chain(node.hook) {
                nodes.extend(plan.nodes_under(self.rolled_by(site)));
            }
        }
        nodes.iter().filter_map(|id| plan.nodes[*id].once).collect()
    }
}

impl Place {
    /// The same place, if these slots are tested afterwards too.
    pub(super) fn before(&self, later: &Slots) -> Self {
        Self { live: &self.live | later, ..self.clone() }
    }

    pub(super) fn after(&self, chosen: &Slots) -> Self {
        Self { chosen: chosen.clone(), live: self.live.clone(), usage: self.usage }
    }

    /// What is left of this place for a row that touches only these slots.
    pub(super) fn within(&self, touched: &Slots) -> Self {
        Self { chosen: &self.chosen & touched, live: &self.live & touched, usage: self.usage }
    }

    /// Adds back what [`Self::within`] left out.
    pub(super) fn restore(&self, outcomes: &mut Outcomes) {
        for outcome in outcomes {
            outcome.chosen.extend(self.still_chosen());
        }
    }

    /// The place of each of several steps, given the slots that each one touches.
    pub(super) fn for_steps(&self, touched: &[Rc<Slots>]) -> Vec<Self> {
        let mut places = Vec::with_capacity(touched.len());
        let mut place = self.clone();
        for slots in touched.iter().rev() {
            let earlier = place.before(slots);
            places.push(std::mem::replace(&mut place, earlier));
        }
        places.reverse();
        places
    }

    /// What a row that chooses nothing leaves behind.
    pub(super) fn still_chosen(&self) -> Slots {
        &self.chosen & &self.live
    }
}
