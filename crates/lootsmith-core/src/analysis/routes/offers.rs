//! What the rows on a path can give to a property that a pattern tests, and what keeps them from it.
//!
//! It is judged from the least and the most that the rows can add up to. So a path that passes here may still never
//! give a match, but one that fails never does. For a text or a flag, a value that passes the test counts as 1.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::blocker::{self, Blocker, Cause};
use super::minecraft_offers;
use crate::model::{
    Assigned, Assignment, Mode, PropertyTest, PropertyValue, Row, Source, TableId, Value, rounded,
};
use crate::plan::{BoundValue, Plan, PlanNode, Quantity, Scenario};

/// A row under a closed row has no node.
pub(super) type NodesByRow<'a> = HashMap<*const Row, &'a PlanNode>;

#[derive(Clone, Default)]
pub(super) struct Offer {
    /// From the rows that are open in the scenario.
    open: Bounds,
    /// From all the rows, at any inputs and at any time.
    all: Bounds,
    /// The first reason why `open` may lack something that `all` has.
    blocker: Option<Blocker>,
}

pub(super) enum Verdict {
    MayPass,
    /// It passes only with other inputs or at another time.
    Closed(Option<Blocker>),
    Never,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Bounds {
    least: f64,
    most: f64,
}

/// Finds the offers for one test.
pub(super) struct OfferFinder<'a> {
    test: &'a PropertyTest,
    plan: &'a Plan,
    scenario: &'a Scenario,
    nodes: &'a NodesByRow<'a>,
    by_table: BTreeMap<TableId, Offer>,
}

impl Bounds {
    const ANY: Self = Self { least: f64::NEG_INFINITY, most: f64::INFINITY };

    fn exactly(number: f64) -> Self {
        Self { least: number, most: number }
    }

    fn plus(self, other: Self) -> Self {
        Self { least: rounded(self.least + other.least), most: rounded(self.most + other.most) }
    }

    fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// The sum of up to this many, which may be infinite.
    fn up_to(self, times: f64) -> Self {
        let multiply = |end: f64| if end == 0.0 || times == 0.0 { 0.0 } else { rounded(end * times) };
        Self { least: multiply(self.least.min(0.0)), most: multiply(self.most.max(0.0)) }
    }

    fn may_pass(self, test: &PropertyTest) -> bool {
        let Some(operand) = test.operand.number() else { return self.most > 0.0 || test.accepts(None) };
        let candidates = [self.least, self.most, operand.clamp(self.least, self.most)];
        candidates.into_iter().any(|number| test.accepts(Some(&Value::Float(number))))
    }
}

impl Offer {
    /// That of a hook, or of a script that passes properties to `drop`.
    pub fn anything() -> Self {
        Self::always(Bounds::ANY)
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            open: self.open.plus(other.open),
            all: self.all.plus(other.all),
            blocker: self.blocker.or(other.blocker),
        }
    }

    /// Equal for offers that lead to the same paths.
    pub fn key(&self) -> [u64; 4] {
        [self.open.least, self.open.most, self.all.least, self.all.most].map(f64::to_bits)
    }

    fn always(bounds: Bounds) -> Self {
        Self { open: bounds, all: bounds, blocker: None }
    }

    fn or(self, other: Self) -> Self {
        Self {
            open: self.open.or(other.open),
            all: self.all.or(other.all),
            blocker: self.blocker.or(other.blocker),
        }
    }

    fn closed_by(self, blocker: Blocker) -> Self {
        let blocker = (self.all != Bounds::default()).then_some(blocker);
        Self { open: Bounds::default(), all: self.all, blocker }
    }
}

impl<'a> OfferFinder<'a> {
    pub fn new(
        test: &'a PropertyTest,
        plan: &'a Plan,
        scenario: &'a Scenario,
        nodes: &'a NodesByRow<'a>,
    ) -> Self {
        Self { test, plan, scenario, nodes, by_table: BTreeMap::new() }
    }

    pub fn verdict(&self, offer: &Offer) -> Verdict {
        if offer.open.may_pass(self.test) {
            Verdict::MayPass
        } else if offer.all.may_pass(self.test) {
            let words = format!(
                "it needs a row that gives {}, and ",
                self.plan.model().properties.name(self.test.property)
            );
            Verdict::Closed(offer.blocker.clone().map(|blocker| blocker.after(&words)))
        } else {
            Verdict::Never
        }
    }

    /// What a row's `properties` and `with` give to one stack.
    pub fn of_step(&mut self, row: &Arc<Row>) -> Offer {
        let rules = row.rules();
        if minecraft_offers::row_may_give(self.plan.model(), row, self.test) {
            return Offer::always(Bounds { least: 0.0, most: f64::INFINITY });
        }
        let mut offer = Offer::default();
        for (index, assignment) in rules.properties.iter().enumerate() {
            if assignment.property == self.test.property {
                let step = self.node(row).and_then(|node| node.properties.as_ref());
                offer = offer
                    .plus(self.of_assignment(assignment, step.map(|step| &step.assignments[index].value)));
            }
        }
        match &rules.with {
            Some(with) => offer.plus(self.of_row(with, None)),
            None => offer,
        }
    }

    fn of_assignment(&self, assignment: &Assignment, bound: Option<&BoundValue>) -> Offer {
        match (&assignment.value, bound) {
            (Assigned::Fixed(value), _) => Offer::always(self.bounds_of(value)),
            (&Assigned::Range { min, max }, _) => {
                Offer::always(Bounds { least: min as f64, most: max as f64 })
            }
            (Assigned::Formula(formula), Some(BoundValue::Fixed(value))) if !formula.effects.asks() => {
                let open = self.bounds_of(value);
                if formula.effects.inputs.is_empty() {
                    return Offer::always(open);
                }
                let inputs = self.plan.context.describe(&formula.effects);
                let reason = format!("\"{}\" gives {value}{inputs}", formula.text);
                Offer { open, all: Bounds::ANY, blocker: Some(Blocker::gate(formula.origin, reason)) }
            }
            (Assigned::Formula(_), _) => Offer::anything(),
        }
    }

    fn bounds_of(&self, value: &PropertyValue) -> Bounds {
        let passes = self.test.accepts(Some(value.value()));
        Bounds::exactly(value.value().number().unwrap_or(f64::from(passes)))
    }

    /// For a row under `with`, which may not be chosen at all.
    fn of_row(&mut self, row: &Arc<Row>, group_mode: Option<Mode>) -> Offer {
        let node = self.node(row);
        let one_roll = self.of_source(row).plus(self.of_step(row));
        let most_rolls = match (row.rolls.literal(), &row.rules().repeat_chance) {
            (Some(rolls), None) => rolls.max as f64,
            _ => f64::INFINITY,
        };
        let most_open_rolls = match node {
            Some(&PlanNode { rolls: Quantity::Fixed(rolls), repeat_chance: 0.0, .. }) => rolls as f64,
            _ => most_rolls,
        };
        let mut offer = Offer {
            open: one_roll.open.up_to(most_open_rolls),
            all: one_roll.all.up_to(most_rolls),
            blocker: one_roll.blocker,
        };
        if let Some(blocker) = node.and_then(blocker::gives_nothing) {
            offer = offer.closed_by(blocker);
        }
        if let Some(fallback) = &row.rules().fallback {
            offer = offer.or(self.of_row(fallback, None));
        }
        match node.and_then(|node| blocker::never_chosen(self.plan, &self.scenario.player, node, group_mode))
        {
            Some(blocker) => offer.closed_by(blocker),
            None => offer,
        }
    }

    fn of_source(&mut self, row: &Row) -> Offer {
        match &row.source {
            Source::Table(table) => self.of_table(*table),
            Source::Rows(group) => {
                let combine = if group.mode == Mode::Each { Offer::plus } else { Offer::or };
                let offers = group.rows.iter().map(|row| self.of_row(row, Some(group.mode)));
                offers.fold(Offer::default(), combine)
            }
            // A script can roll its tables any number of times.
            Source::Script(call) => {
                let offers = call.effects.rolls.ids().map(|table| self.of_table(table));
                let once = offers.fold(Offer::default(), Offer::or);
                Offer { open: once.open.up_to(f64::INFINITY), all: once.all.up_to(f64::INFINITY), ..once }
            }
            Source::Nothing | Source::Properties | Source::Item(_) | Source::Unknown(_) => Offer::default(),
        }
    }

    fn of_table(&mut self, id: TableId) -> Offer {
        if let Some(known) = self.by_table.get(&id) {
            return known.clone();
        }
        // Through a script, a table may lead back to itself.
        self.by_table.insert(id, Offer::anything());
        let table = &self.plan.model().tables[id];
        let current = table.root_at(self.scenario.at);
        let mut offer = self.of_row(current, None);
        for root in table.roots().filter(|root| !Arc::ptr_eq(root, current)) {
            let at_other_time = self.of_row(root, None);
            if offer.all.or(at_other_time.all) != offer.all {
                offer = offer.or(at_other_time.closed_by(self.timed_patch(id, root)));
            }
        }
        self.by_table.insert(id, offer.clone());
        offer
    }

    /// Why the table does not have this form now.
    fn timed_patch(&self, id: TableId, wanted: &Arc<Row>) -> Blocker {
        let table = &self.plan.model().tables[id];
        let adding = table.timed.iter().find(|timed| Arc::ptr_eq(&timed.root, wanted));
        let applying =
            table.timed.iter().find(|timed| self.scenario.at.is_some_and(|at| timed.period.contains(at)));
        let reason = match adding {
            Some(_) => "a timed patch adds that row, and does not apply at this time",
            None => "a timed patch removes that row",
        };
        let timed = adding.or(applying);
        let mut origin = table.origin;
        if let Some(timed) = timed {
            timed.root.walk(&mut |row| origin = row.rules().patched_by.unwrap_or(origin));
        }
        Blocker { period: timed.map(|timed| timed.period), ..Blocker::new(Cause::Patch, origin, reason) }
    }

    fn node(&self, row: &Arc<Row>) -> Option<&'a PlanNode> {
        self.nodes.get(&Arc::as_ptr(row)).copied()
    }
}
