//! A plan, with what all its evaluators share: which slots each node touches, and the explored scripts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::{Instance, TableId};
use crate::odds::attempt::Attempt;
use crate::odds::equal_rows::Merged;
use crate::odds::explore::Exploration;
use crate::odds::focus::Tracked;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{NodeId, Plan, PlanNode, SiteId, SlotId, SlotKind, Work};
use crate::player::{ActiveStatus, Player};
use crate::script::Holdings;

pub struct PreparedPlan {
    pub plan: Plan,
    pub attempt: Rc<Attempt>,
    /// The empty set, with room for all the slots of this plan.
    pub no_slots: SlotSet,
    tracked: SlotSet,
    merged: Merged,
    /// By node. It is empty if no slot is tracked.
    touched: Vec<TouchedSlots>,
    holdings: Arc<Holdings>,
    explorations: RefCell<FxHashMap<SiteCall, Arc<Exploration>>>,
    /// The tables that are being evaluated, outermost first.
    pub(super) open_tables: RefCell<Vec<TableId>>,
    /// How many rows are being evaluated, one inside another.
    pub(super) depth: Cell<usize>,
    /// Whether a script has rolled an open table. Results then depend on `open_tables`, and cannot be reused.
    pub(super) found_cycle: Cell<bool>,
}

/// The tracked slots that a node may read or write.
#[derive(Clone, PartialEq)]
struct TouchedSlots {
    /// In testing and running the whole row.
    by_row: SlotSet,
    /// In one roll of its source.
    by_source: SlotSet,
}

#[derive(PartialEq, Eq, Hash)]
struct SiteCall {
    site: SiteId,
    /// Empty unless the site is a hook.
    drops: Vec<Instance>,
}

impl PreparedPlan {
    pub fn new(
        plan: Plan,
        merged: Merged,
        player: &Player,
        statuses: &[ActiveStatus],
        tracked_state: &Tracked,
        attempt: &Rc<Attempt>,
    ) -> Self {
        attempt.note_plan(&plan);
        let no_slots = SlotSet::with_capacity(plan.slots.len());
        let mut tracked = no_slots.clone();
        for (index, slot) in plan.slots.iter().enumerate() {
            let is_tracked = match slot.kind {
                SlotKind::Taken => true,
                // It only matters to rows that the deck does not have now.
                SlotKind::Shuffled => false,
                _ => tracked_state.contains(&slot.id),
            };
            tracked.set(index, is_tracked);
        }
        let mut prepared = Self {
            holdings: Holdings::new(plan.model(), player, statuses),
            plan,
            merged,
            attempt: attempt.clone(),
            no_slots,
            tracked,
            touched: Vec::new(),
            explorations: RefCell::default(),
            open_tables: RefCell::default(),
            depth: Cell::new(0),
            found_cycle: Cell::new(false),
        };
        if !prepared.tracked.is_clear() {
            prepared.find_touched_slots();
        }
        prepared
    }

    /// The tracked slots that testing and running a row may read or write.
    pub fn touched_by_row(&self, node: NodeId) -> &SlotSet {
        self.touched.get(node).map_or(&self.no_slots, |touched| &touched.by_row)
    }

    /// The tracked slots that one roll of a row's source may read or write.
    pub fn touched_by_source(&self, node: NodeId) -> &SlotSet {
        self.touched.get(node).map_or(&self.no_slots, |touched| &touched.by_source)
    }

    /// The tracked slots that one roll of a row's `with` may read or write.
    pub fn touched_by_with(&self, node: &PlanNode) -> &SlotSet {
        node.with().map_or(&self.no_slots, |with| self.touched_by_row(with))
    }

    /// The tracked slots of the tables that a script or hook may roll.
    pub fn touched_by_site(&self, site: SiteId) -> SlotSet {
        let rolls = &self.plan.sites[site].effects().rolls;
        if rolls.computed {
            return self.tracked_slots(|kind| kind != SlotKind::Taken);
        }
        let mut touched = self.no_slots.clone();
        for table in rolls.ids() {
            touched.union_with(self.touched_by_row(self.plan.tables[&table]));
        }
        touched
    }

    /// The tracked slots that a player keeps from one event to the next.
    pub fn lasting_slots(&self) -> SlotSet {
        self.tracked_slots(|kind| matches!(kind, SlotKind::Pity | SlotKind::OncePerPlayer | SlotKind::Card))
    }

    pub fn is_tracked(&self, slot: SlotId) -> bool {
        self.tracked.contains(slot)
    }

    /// How many more times a row with this `once` or `distinct` slot may be chosen. It is 0 or 1, unless the row
    /// stands for several.
    pub fn copies_left(&self, state: &SlotState, slot: SlotId) -> u64 {
        self.copies(slot).saturating_sub(state.get(slot))
    }

    pub fn copies(&self, slot: SlotId) -> u64 {
        self.merged.copies.get(&slot).copied().unwrap_or(1)
    }

    /// A slot that is not tracked stays 0.
    pub fn write(&self, state: &mut SlotState, slot: SlotId, value: u64) {
        if self.is_tracked(slot) {
            state.set(slot, value);
        }
    }

    /// The state in which this player starts an event.
    pub fn state_of(&self, player: &Player) -> SlotState {
        let mut state = SlotState::default();
        for slot in self.tracked.ones() {
            let merged = self.merged.drawn.get(&slot).copied();
            state.set(slot, merged.unwrap_or_else(|| self.plan.slots[slot].load(player)));
        }
        state
    }

    /// The endings of a site. `drops` is the input, if the site is a hook.
    pub fn explore(&self, site: SiteId, drops: &[Instance]) -> Arc<Exploration> {
        let call = SiteCall { site, drops: drops.to_vec() };
        let mut explorations = self.explorations.borrow_mut();
        let exploration = explorations.entry(call).or_insert_with(|| {
            let attempt = &self.attempt;
            let entry = self.plan.sites[site].entry(drops);
            let exploration =
                attempt.scripts.explore(&self.plan.context, &self.holdings, entry, &attempt.budget);
            attempt.note_facts(&exploration.facts);
            exploration
        });
        exploration.clone()
    }

    fn tracked_slots(&self, wanted: impl Fn(SlotKind) -> bool) -> SlotSet {
        let mut slots = self.no_slots.clone();
        slots.extend(self.tracked.ones().filter(|slot| wanted(self.plan.slots[*slot].kind)));
        slots
    }

    fn find_touched_slots(&mut self) {
        let untouched = TouchedSlots { by_row: self.no_slots.clone(), by_source: self.no_slots.clone() };
        self.touched = vec![untouched; self.plan.nodes.len()];
        loop {
            let mut changed = false;
            for (id, node) in self.plan.nodes.iter().enumerate() {
                let touched = self.touched_by_node(node);
                changed |= touched != self.touched[id];
                self.touched[id] = touched;
            }
            // Children come before their parents, so one pass is enough unless scripts roll tables.
            if !changed || self.plan.sites.is_empty() {
                return;
            }
        }
    }

    /// What a node touches, from what is known so far about the others.
    fn touched_by_node(&self, node: &PlanNode) -> TouchedSlots {
        let children: &[NodeId] = match &node.work {
            Work::Group(group) => &group.children,
            _ => &[],
        };
        let mut by_source = match &node.work {
            Work::Table { root, .. } => self.touched_by_row(*root).clone(),
            Work::Script(site) => self.touched_by_site(*site),
            _ => self.no_slots.clone(),
        };
        for &child in children {
            by_source.union_with(self.touched_by_row(child));
        }

        if let Work::Group(group) = &node.work
            && let Some(deck) = &group.deck
        {
            by_source.extend(deck.cards.iter().map(|card| card.slot).filter(|slot| self.is_tracked(*slot)));
        }
        // Under `with`, each roll of a row also rolls the row's own `with`.
        by_source.union_with(self.touched_by_with(node));
        let mut by_row = by_source.clone();
        // The slots of `distinct` start at 0 whenever the row runs, so nothing outside the row sees them.
        for slot in children.iter().filter_map(|child| self.plan.nodes[*child].taken) {
            by_row.remove(slot);
        }
        by_row.extend(node.own_slots().filter(|slot| self.is_tracked(*slot)));
        if let Some(fallback) = node.fallback {
            by_row.union_with(self.touched_by_row(fallback));
        }
        if let Some(hook) = node.hook {
            by_row.union_with(&self.touched_by_site(hook));
        }
        TouchedSlots { by_row, by_source }
    }
}
