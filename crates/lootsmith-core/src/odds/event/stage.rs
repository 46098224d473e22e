//! What every evaluation of one plan shares: which slots each node touches, and the explored scripts.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use lootsmith_diagnostics::Span;
use rustc_hash::FxHashMap;

use crate::model::{Fault, ItemId, Stack, StatusId, TableId};
use crate::odds::Calculator;
use crate::odds::budget::Budget;
use crate::odds::explore::Exploration;
use crate::odds::explored::ExploredScripts;
use crate::odds::outcome::State;
use crate::plan::{Gate, Plan, PlanNode, SiteId, SlotId, SlotKind, Work};
use crate::player::Player;
use crate::script::{Fact, Holdings};

/// A site, and the drops that it is given if it is a hook.
type Invocation = (SiteId, Vec<Stack>);

/// What a whole question has met, over all of its plans.
pub(in crate::odds) struct Findings {
    pub budget: Budget,
    scripts: Arc<ExploredScripts>,
    pub faults: RefCell<Vec<Fault>>,
    /// The items whose count a script or formula has asked for.
    pub owned: RefCell<BTreeSet<ItemId>>,
    pub unknowns: RefCell<BTreeSet<(Span, Arc<str>)>>,
    /// The rows that fail the event without a draw, in some plan.
    pub broken: RefCell<BTreeSet<Span>>,
}

impl Findings {
    const MOST_FAULTS: usize = 10;

    pub fn new(budget: Budget, calculator: &Calculator) -> Self {
        Self {
            budget,
            scripts: calculator.scripts.clone(),
            faults: RefCell::default(),
            owned: RefCell::default(),
            unknowns: RefCell::default(),
            broken: RefCell::default(),
        }
    }

    pub fn fault(&self, fault: &Fault) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < Self::MOST_FAULTS && faults.iter().all(|known| known.origin != fault.origin) {
            faults.push(fault.clone());
        }
    }

    fn asked(&self, fact: Fact) {
        if let Fact::Owned(item) = fact {
            self.owned.borrow_mut().insert(item);
        }
    }
}

pub(in crate::odds) struct Stage {
    pub plan: Plan,
    pub findings: Rc<Findings>,
    holdings: Arc<Holdings>,
    /// Slots that are not tracked keep their starting value.
    tracked: FixedBitSet,
    frozen: Vec<u64>,
    /// By node: the tracked slots that testing and running it may read or write.
    touches: Vec<FixedBitSet>,
    /// By node: those that one roll of its source may.
    inner: Vec<FixedBitSet>,
    pub none: FixedBitSet,
    explored: RefCell<FxHashMap<Invocation, Arc<Exploration>>>,
    /// The tables being evaluated, outermost first.
    pub active: RefCell<Vec<TableId>>,
    pub depth: Cell<usize>,
    /// Once a script has closed a circle, results depend on the way in and cannot be remembered.
    pub circular: Cell<bool>,
}

impl Stage {
    pub fn new(
        plan: Plan,
        player: &Player,
        statuses: &[(StatusId, u64)],
        tracks: impl Fn(&str) -> bool,
        findings: &Rc<Findings>,
    ) -> Self {
        plan.facts.iter().for_each(|(fact, _)| findings.asked(*fact));
        findings
            .unknowns
            .borrow_mut()
            .extend(plan.unknowns.iter().map(|(what, origin)| (*origin, what.clone())));
        let fails =
            |node: &&PlanNode| matches!(node.gate, Gate::Broken(_)) || matches!(node.work, Work::Fail(_));
        findings.broken.borrow_mut().extend(plan.nodes.iter().filter(fails).map(|node| node.row.origin));
        let none = FixedBitSet::with_capacity(plan.slots.len());
        let mut tracked = none.clone();
        for (index, slot) in plan.slots.iter().enumerate() {
            tracked.set(index, slot.kind == SlotKind::Taken || tracks(&slot.id));
        }
        let mut stage = Self {
            holdings: Holdings::new(plan.model(), player, statuses),
            frozen: plan.slots.iter().map(|slot| slot.load(player)).collect(),
            plan,
            findings: findings.clone(),
            tracked,
            touches: Vec::new(),
            inner: Vec::new(),
            none,
            explored: RefCell::default(),
            active: RefCell::default(),
            depth: Cell::new(0),
            circular: Cell::new(false),
        };
        if !stage.tracked.is_clear() {
            stage.touches = vec![stage.none.clone(); stage.plan.nodes.len()];
            stage.inner = stage.touches.clone();
            // Children come first, so one pass is enough unless scripts roll tables.
            while stage.spread_touches() && !stage.plan.sites.is_empty() {}
        }
        stage
    }

    fn spread_touches(&mut self) -> bool {
        let mut changed = false;
        for (id, node) in self.plan.nodes.iter().enumerate() {
            let mut inner = self.none.clone();
            let mut local = Vec::new();
            match &node.work {
                Work::Table(_, root) => inner.union_with(&self.touches[*root]),
                Work::Script(site) => inner = self.site_touches(*site),
                Work::Group(group) => {
                    group.children.iter().for_each(|child| inner.union_with(&self.touches[*child]));
                    local.extend(group.children.iter().filter_map(|child| self.plan.nodes[*child].taken));
                }
                _ => {}
            }
            let mut touches = inner.clone();
            local.into_iter().for_each(|slot| touches.remove(slot));
            touches.extend(node.own_slots().filter(|slot| self.tracked.contains(*slot)));
            node.fallback.into_iter().for_each(|fallback| touches.union_with(&self.touches[fallback]));
            node.hook.into_iter().for_each(|hook| touches.union_with(&self.site_touches(hook)));
            changed |= touches != self.touches[id] || inner != self.inner[id];
            (self.touches[id], self.inner[id]) = (touches, inner);
        }
        changed
    }

    pub fn touches(&self, node: usize) -> &FixedBitSet {
        self.touches.get(node).unwrap_or(&self.none)
    }

    pub fn inner(&self, node: usize) -> &FixedBitSet {
        self.inner.get(node).unwrap_or(&self.none)
    }

    pub fn site_touches(&self, site: SiteId) -> FixedBitSet {
        let rolls = &self.plan.sites[site].effects().rolls;
        if rolls.computed {
            return self.slots_where(|kind| kind != SlotKind::Taken);
        }
        rolls
            .named
            .iter()
            .fold(self.none.clone(), |all, (table, _)| &all | self.touches(self.plan.tables[table]))
    }

    pub fn slots_where(&self, wanted: impl Fn(SlotKind) -> bool) -> FixedBitSet {
        let mut slots = self.none.clone();
        slots.extend(self.tracked.ones().filter(|slot| wanted(self.plan.slots[*slot].kind)));
        slots
    }

    pub fn is_tracked(&self, slot: SlotId) -> bool {
        self.tracked.contains(slot)
    }

    pub fn read(&self, state: &State, slot: SlotId) -> u64 {
        if self.is_tracked(slot) { state.get(slot) } else { self.frozen[slot] }
    }

    pub fn write(&self, state: &mut State, slot: SlotId, value: u64) {
        if self.is_tracked(slot) {
            state.set(slot, value);
        }
    }

    pub fn load(&self, player: &Player) -> State {
        let mut state = State::default();
        self.tracked.ones().for_each(|slot| state.set(slot, self.plan.slots[slot].load(player)));
        state
    }

    pub fn explore(&self, site: SiteId, drops: &[Stack]) -> Arc<Exploration> {
        let run = || {
            let entry = self.plan.sites[site].entry(drops);
            let found = self.findings.scripts.explore(
                &self.plan.context,
                &self.holdings,
                entry,
                &self.findings.budget,
            );
            found.facts.iter().for_each(|(fact, _)| self.findings.asked(*fact));
            found
        };
        self.explored.borrow_mut().entry((site, drops.to_vec())).or_insert_with(run).clone()
    }
}
