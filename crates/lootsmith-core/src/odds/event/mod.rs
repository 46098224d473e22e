//! The odds of one event, built row by row. It follows the same steps as the runner, with measures for draws.
//!
//! Every step takes the `state` of the slots, and the set of those that are `live`: read by something later. Its
//! outcomes keep only the live slots. So outcomes merge as soon as a slot stops mattering, and independent `once`
//! rows do not multiply the work.
//!
//! This file handles a row. `choose` and `deck` handle groups, `repeat` and `distinct` handle several rolls, and
//! `scripts` and `counting_hooks` handle scripts and hooks. `stacks` gives dropped stacks their properties, which `with`
//! and `in_order` compute. `variants` handles the stacks of Minecraft's rows. They all use `combine` to put parts
//! together.

mod choose;
mod combine;
mod counting_hooks;
mod deck;
mod distinct;
mod in_order;
mod prepared;
mod repeat;
mod scripts;
mod stacks;
mod variants;
mod with;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use lootsmith_diagnostics::Span;
use rustc_hash::FxHashMap;

pub(super) use prepared::PreparedPlan;

use super::budget::{Budget, Budgeted};
use super::detail::{Detail, Occurrence};
use super::distribution::{Distribution, Mixture, Remainder};
use super::explore::WeightedEnding;
use super::measure::{AmountChance, AmountChances, Measure, Subject};
use super::slots::{SlotSet, SlotState};
use crate::dice::Choice;
use crate::model::{Fault, Instance, Stack, TableId, limits};
use crate::plan::{BoundPity, NodeId, PlanNode, Quantity, SiteId, StatusHook, Work};

use stacks::StepMethod;

/// A series is cut off once less than this is left, which is far below rounding.
const BELOW_ROUNDING: f64 = 1e-24;

type Evaluated<M> = Budgeted<Rc<Distribution<M>>>;

pub(super) struct Evaluator<M> {
    pub prepared: Rc<PreparedPlan>,
    detail: Detail,
    cache: RefCell<FxHashMap<CacheKey, Rc<Distribution<M>>>>,
    /// They list the inputs that a hook can get. All the hooks that see no property share the one under `None`.
    hook_input_evaluators: RefCell<FxHashMap<Option<SiteId>, Rc<Evaluator<f64>>>>,
    /// Evaluates the rows under a hook that only counts its stacks.
    counting_evaluator: OnceCell<Box<Self>>,
    /// Computes the properties that one stack gets. The evaluators with the same detail share it.
    property_evaluator: Rc<OnceCell<Evaluator<f64>>>,
    /// What the rows above give to each stack that drops here. `None` if nothing that matters.
    outer_properties: Option<Rc<Distribution<f64>>>,
    /// By the row that has the step.
    step_methods: RefCell<FxHashMap<NodeId, StepMethod<M>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct CacheKey {
    node: NodeId,
    part: CachedPart,
    state: SlotState,
    live: SlotSet,
}

/// The parts of a node whose results are kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CachedPart {
    /// The table whose root it is.
    Table,
    /// All its rolls, its fallback, its properties and its hook.
    WithHook,
    /// This many rolls.
    Rolls(u64),
    /// The extra rolls from `repeat_chance`, if there are fewer than 2 to this power.
    Repeats(u32),
}

impl<M: Measure> Evaluator<M> {
    pub fn new(prepared: Rc<PreparedPlan>, detail: Detail) -> Self {
        Self {
            prepared,
            detail,
            cache: RefCell::default(),
            hook_input_evaluators: RefCell::default(),
            counting_evaluator: OnceCell::new(),
            property_evaluator: Rc::default(),
            outer_properties: None,
            step_methods: RefCell::default(),
        }
    }

    pub fn event(&self, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        self.note_unknown_properties();
        self.with_status_hooks(self.prepared.plan.status_hooks.len(), state, live)
    }

    /// The event's table, followed by the first `count` status hooks.
    fn with_status_hooks(&self, count: usize, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let plan = &self.prepared.plan;
        let Some(&StatusHook { site: hook, .. }) = plan.status_hooks[..count].last() else {
            return self.table(plan.table, self.node(plan.root).row.origin, state, live);
        };
        let live_before = live | &self.prepared.touched_by_site(hook);
        let input =
            self.hook_input_evaluator(Some(hook)).with_status_hooks(count - 1, state, &live_before)?;
        self.hook(hook, &input, live)
    }

    fn table(&self, table: TableId, caller: Span, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let prepared = &*self.prepared;
        if prepared.open_tables.borrow().contains(&table) {
            prepared.found_cycle.set(true);
            return Ok(self.fail(&Fault::table_cycle(caller, prepared.plan.model().tables.name(table))));
        }
        let root = prepared.plan.tables[&table];
        prepared.open_tables.borrow_mut().push(table);
        let result = self
            .cached(root, CachedPart::Table, state, live, |state, live| self.test_and_run(root, state, live));
        prepared.open_tables.borrow_mut().pop();
        result
    }

    /// Runs a row that has been chosen.
    fn run(&self, id: NodeId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let prepared = &*self.prepared;
        let node = self.node(id);
        if let Work::Fail(fault) = &node.work {
            return Ok(self.fail(fault));
        }
        if prepared.depth.get() >= limits::ROW_DEPTH {
            return Ok(self.fail(&Fault::too_deep(node.row.origin)));
        }
        let mut state = state.clone();
        for slot in node.exclusions() {
            let times_chosen = state.get(slot) + 1;
            prepared.write(&mut state, slot, times_chosen);
        }
        if let Some(BoundPity { slot, .. }) = node.pity {
            prepared.write(&mut state, slot, 0);
        }

        prepared.depth.update(|depth| depth + 1);
        let result = match node.hook {
            None => self.stacks_with_properties(id, &state, live),
            Some(hook) => self.rolls_then_hook(id, hook, &state, live),
        };
        prepared.depth.update(|depth| depth - 1);
        let result = result?;

        if self.detail.subject != Subject::Rows {
            return Ok(result);
        }
        self.then(&result, |state| Ok(self.certain(state.clone(), &[], &[Occurrence::RowChosen(id)])))
    }

    fn rolls_then_hook(&self, id: NodeId, hook: SiteId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        self.cached(id, CachedPart::WithHook, state, live, |state, live| {
            let live_before = live | &self.prepared.touched_by_site(hook);
            if let Some(result) = self.rolls_then_counting_hook(id, hook, state, &live_before, live)? {
                return Ok(result);
            }
            let input =
                self.hook_input_evaluator(Some(hook)).stacks_with_properties(id, state, &live_before)?;
            self.hook(hook, &input, live)
        })
    }

    fn rolls_or_fallback(&self, id: NodeId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let Some(fallback) = self.node(id).fallback else {
            return self.all_rolls(id, state, live);
        };
        let rolled = self.all_rolls(id, state, &(live | self.prepared.touched_by_row(fallback)))?;
        self.after_each_outcome(&rolled, |outcome| {
            if outcome.record.dropped {
                Ok(self.nothing(&outcome.state, live))
            } else {
                self.test_and_run(fallback, &outcome.state, live)
            }
        })
    }

    /// One roll: the source, times one draw of `count`. Under `with`, the row's properties take the place of the count.
    fn roll(&self, id: NodeId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let node = self.node(id);
        if let Some(step) = node.properties.as_ref().filter(|_| self.detail.is_under_with()) {
            let source = self.source(node, state, &(live | self.prepared.touched_by_with(node)))?;
            return self.then(&source, |state| self.property_step(step, state, live));
        }
        self.times_count(id, self.source(node, state, live)?)
    }

    fn source(&self, node: &PlanNode, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        Ok(match &node.work {
            Work::Nothing | Work::Fail(_) => self.nothing(state, live),
            Work::Item(item) => {
                self.drop_stacks(state.only(live), &[Stack { item: *item, count: 1 }.into()], &[])?
            }
            Work::Stacks(stacks) => self.one_of_stacks(stacks, state, live)?,
            Work::Table { table, .. } => self.table(*table, node.row.origin, state, live)?,
            Work::Script(site) => self.script(*site, state, live)?,
            Work::Group(group) => self.group(group, state, live)?,
        })
    }

    fn times_count(&self, id: NodeId, source: Rc<Distribution<M>>) -> Evaluated<M> {
        let (counts, remainder) = self.amount_chances(&self.node(id).count);
        if matches!(counts, AmountChances::Uniform { min: 1, max: 1 }) {
            return Ok(source);
        }
        let mut mixture = self.mixture();
        mixture.remainder = source.remainder;
        for outcome in &source.outcomes {
            mixture.remainder.add(remainder, outcome.measure.mass());
            mixture.add_multiplied(outcome, &counts)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    /// The chance of each value of a `rolls` or a `count`, and the chance that its formula gives none.
    fn amount_chances(&self, quantity: &Quantity) -> (AmountChances, Remainder) {
        let chances = match quantity {
            Quantity::Fixed(value) => AmountChances::fixed(*value),
            Quantity::Drawn { least, choice: Choice::Uniform(values) } => {
                AmountChances::Uniform { min: *least, max: least + values - 1 }
            }
            Quantity::Drawn { least, choice } => {
                let amount = |more| AmountChance { value: least + more, chance: choice.chance_of(more) };
                AmountChances::Listed((0..choice.outcomes()).map(amount).collect())
            }
            Quantity::Scripted(site) => return self.formula_chances(*site),
        };
        (chances, Remainder::default())
    }

    fn formula_chances(&self, site: SiteId) -> (AmountChances, Remainder) {
        let exploration = self.prepared.explore(site, &[]);
        let mut remainder = Remainder { failed: 0.0, unexplored: exploration.unexplored };
        let mut chances = BTreeMap::<u64, f64>::new();
        for WeightedEnding { chance, ending } in &exploration.endings {
            match self.prepared.plan.sites[site].amount(ending) {
                Ok(value) => *chances.entry(value).or_default() += chance,
                Err(fault) => {
                    self.prepared.attempt.note_fault(&fault);
                    remainder.failed += chance;
                }
            }
        }
        let list = chances.into_iter().map(|(value, chance)| AmountChance { value, chance }).collect();
        (AmountChances::Listed(list), remainder)
    }

    fn certain(
        &self,
        state: SlotState,
        stacks: &[Instance],
        occurrences: &[Occurrence],
    ) -> Rc<Distribution<M>> {
        Rc::new(Distribution::certain(&self.detail, state, stacks, occurrences))
    }

    /// Nothing happens, and the slots that are not live are forgotten.
    fn nothing(&self, state: &SlotState, live: &SlotSet) -> Rc<Distribution<M>> {
        self.certain(state.only(live), &[], &[])
    }

    fn stateless_nothing(&self) -> Rc<Distribution<M>> {
        self.certain(SlotState::default(), &[], &[])
    }

    fn fail(&self, fault: &Fault) -> Rc<Distribution<M>> {
        self.prepared.attempt.note_fault(fault);
        Rc::new(Distribution::failure())
    }

    fn mixture(&self) -> Mixture<'_, M> {
        Mixture::new(&self.detail, self.budget())
    }

    fn node(&self, id: NodeId) -> &PlanNode {
        &self.prepared.plan.nodes[id]
    }

    fn budget(&self) -> &Budget {
        &self.prepared.attempt.budget
    }

    /// Without a hook, it lists the stacks with only the properties that are followed here.
    fn hook_input_evaluator(&self, hook: Option<SiteId>) -> Rc<Evaluator<f64>> {
        let plan = &self.prepared.plan;
        let seen_by = |hook: SiteId| &plan.sites[hook].effects().seen_properties;
        let seeing_hook =
            hook.filter(|hook| !plan.model().properties.is_empty() && !seen_by(*hook).is_empty());
        let create = || {
            let followed = match seeing_hook {
                Some(hook) => self.detail.followed.with_seen(plan.model(), seen_by(hook)),
                None => self.detail.followed.clone(),
            };
            Rc::new(Evaluator::new(self.prepared.clone(), self.detail.for_hook_input(followed)))
        };
        self.hook_input_evaluators.borrow_mut().entry(seeing_hook).or_insert_with(create).clone()
    }
}
