//! Computes each kind of question: it chooses the detail and the focus, builds the chain and reads it.

mod counts;
mod empty;
mod gains;
mod groups;
mod patterns;
mod summary;
mod variants;
mod waiting;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::answer::{Estimate, Rate};
use super::attempt::Attempt;
use super::budget::{Budget, Budgeted, TooLarge};
use super::chain::{ChainBuilder, ChainMove, ChainState};
use super::detail::{Detail, Record};
use super::distribution::Outcome;
use super::equal_items::EqualItems;
use super::feedback::Feedback;
use super::focus::Focus;
use super::influence::Influence;
use super::markov::{Markov, Move};
use super::measure::{Counted, Measure, Rates, Subject};
use super::question::Question;
use super::sought::Sought;
use crate::model::{Horizon, ItemId, Row};
use crate::plan::NodeId;

/// The row of each node of a plan, with the chance that it is chosen.
type RowChances = Vec<(Arc<Row>, f64)>;

/// Whether an event with this record counts as [`Counted::AllOf`].
type HasAll<'a> = &'a dyn Fn(&Record) -> bool;

/// Every error that a solver gives is the probability that it left unexplored.
pub(super) struct Solver<'a> {
    pub question: &'a Question<'a>,
    pub feedback: &'a Feedback,
    pub attempt: &'a Rc<Attempt>,
    pub grouping: Grouping,
    pub floor: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// One computation tracks all the state.
    AllItems,
    /// Each item's computation tracks only the state that can affect that item.
    ItemByItem,
}

/// What a chain gives over the question's horizon.
struct Solution {
    rates: BTreeMap<Counted, Rate>,
    empty: f64,
    unexplored: f64,
}

impl Solution {
    fn rate(&self, key: Counted) -> Rate {
        self.rates.get(&key).copied().unwrap_or_default()
    }

    fn chance(&self, key: Counted) -> f64 {
        self.rate(key).chance
    }
}

impl Solver<'_> {
    /// Calls `compute`, and calls it again if it has used too little state.
    ///
    /// A row that fails the event affects every item. But such a row is found only when a plan is bound, and a
    /// later event's plan is bound after the tracked state was chosen.
    pub fn run<T>(&self, compute: impl Fn(&Solver<'_>) -> Budgeted<T>) -> Budgeted<T> {
        if self.grouping == Grouping::AllItems {
            return compute(self);
        }
        // A focus may leave rows out, so their faults and unknown content must be found first.
        self.attempt.note_plan(&self.question.first_plan());
        loop {
            let known = self.attempt.failing_rows.borrow().len();
            let result = compute(self)?;
            if self.attempt.failing_rows.borrow().len() == known {
                return Ok(result);
            }
        }
    }

    pub fn all_of(&self, items: &[ItemId]) -> Budgeted<Estimate<f64>> {
        let focus = self.focus_on(items)?;
        let mut builder = self.chain_builder(Subject::AllItems, &focus);
        builder.detail.recorded_items = items.iter().map(|item| (*item, 1)).collect();
        self.chance_of_all(&builder, &|record| {
            items.iter().all(|item| record.stacks.iter().any(|stack| stack.item == *item))
        })
    }

    fn chance_of_all(&self, builder: &ChainBuilder<'_>, has_all: HasAll<'_>) -> Budgeted<Estimate<f64>> {
        let markov = to_markov(builder.build()?, has_all);
        let is_wanted = |key| matches!(key, Counted::AllOf | Counted::Failed | Counted::Unexplored);
        let solution = self.solve(&markov, is_wanted)?;
        Ok(Estimate { value: solution.chance(Counted::AllOf), error: solution.unexplored })
    }

    pub fn rows(&self) -> Budgeted<Estimate<RowChances>> {
        let focus = Focus::default();
        let builder = self.chain_builder(Subject::Rows, &focus);
        let evaluator = builder.first_evaluator::<Rates>()?;
        let plan = &evaluator.prepared.plan;
        let mut rows: RowChances = plan.nodes.iter().map(|node| (node.row.clone(), 0.0)).collect();
        let mut set_chances = |root: Option<NodeId>, outcomes: &[Outcome<Rates>]| {
            for id in plan.nodes_under(root) {
                rows[id].1 = 0.0;
            }
            let mut rates = Rates::default();
            for outcome in outcomes {
                rates.add(&outcome.measure, 1.0);
            }
            rates.compact();
            for entry in rates.entries {
                if let Counted::Row(id) = entry.key {
                    rows[id as usize].1 = entry.hit.min(1.0);
                }
            }
        };
        let mut error = 0.0_f64;
        // A `with` that is under another is part of the same stack.
        let under_with = plan.nodes_under_with();
        let outer_rows = (0..plan.nodes.len()).filter(|id| !under_with.contains(id));
        for with in outer_rows.filter_map(|id| plan.nodes[id].with()) {
            let one_stack = evaluator.rows_under_with(with)?;
            set_chances(Some(with), &one_stack.outcomes);
            error = error.max(one_stack.remainder.unexplored);
        }
        if self.question.is_made_for_with() {
            let one_stack = evaluator.rows_under_with(plan.root)?;
            set_chances(Some(plan.root), &one_stack.outcomes);
            error = error.max(one_stack.remainder.unexplored);
        } else {
            let event = builder.first_event(&evaluator)?;
            set_chances(None, &event.outcomes);
            error = error.max(event.remainder.unexplored);
        }
        Ok(Estimate { value: rows, error })
    }

    fn budget(&self) -> &Budget {
        &self.attempt.budget
    }

    /// `None` if all the state is tracked anyway.
    fn influence(&self) -> Option<Influence<'_>> {
        if self.grouping == Grouping::AllItems {
            return None;
        }
        Influence::new(self.question, self.feedback, &self.attempt.failing_rows.borrow())
    }

    fn equal_items(&self) -> Budgeted<EqualItems> {
        EqualItems::find(self.question, self.feedback, self.budget())
    }

    fn focus_on(&self, items: &[ItemId]) -> Budgeted<Focus> {
        match self.influence() {
            Some(influence) => influence.focus_on(items, self.budget()),
            None => Ok(Focus { equal_items: self.equal_items()?.without(items), ..Focus::default() }),
        }
    }

    fn focus_on_sought(&self, sought: Sought<'_>) -> Budgeted<Focus> {
        match sought {
            Sought::Item(item) => self.focus_on(&[item]),
            Sought::Matches(pattern) => self.focus_on_patterns(std::slice::from_ref(pattern)),
        }
    }

    fn chain_builder<'b>(&'b self, subject: Subject, focus: &'b Focus) -> ChainBuilder<'b> {
        ChainBuilder {
            question: self.question,
            feedback: self.feedback,
            attempt: self.attempt,
            detail: Detail::new(subject, self.floor),
            focus,
            turns: None,
        }
    }

    fn markov(&self, subject: Subject, focus: &Focus) -> Budgeted<Markov> {
        Ok(to_markov(self.chain_builder(subject, focus).build()?, &|_| false))
    }

    /// The chance that at least one of this many events is unexplored.
    fn unexplored_within(&self, markov: &Markov, events: u64) -> Budgeted<f64> {
        if markov.highest_chance(Counted::Unexplored) > 0.0 {
            Ok(markov.within(Counted::Unexplored, events, self.budget())?.hit)
        } else {
            Ok(0.0)
        }
    }

    /// Over several events, each chance needs a streak of its own. So only the wanted keys are computed.
    fn solve(&self, markov: &Markov, is_wanted: impl Fn(Counted) -> bool) -> Budgeted<Solution> {
        let budget = self.budget();
        let horizon = self.question.horizon;
        let events = horizon.events();
        let totals = match horizon {
            Horizon::Event | Horizon::Within(_) => markov.totals(events, budget)?,
            Horizon::Average(_) => markov.totals(events, budget)?.scaled(1.0 / events as f64),
            Horizon::LongRun => markov.long_run(budget)?,
        };

        let mut rates = BTreeMap::new();
        for entry in &totals.entries {
            if entry.key == Counted::NotEmpty || !is_wanted(entry.key) {
                continue;
            }
            let chance = match horizon {
                Horizon::Within(2..) => markov.within(entry.key, events, budget)?.hit,
                _ => entry.hit,
            };
            rates.insert(entry.key, Rate { chance: chance.min(1.0), mean: entry.mean });
        }

        let empty = match horizon {
            Horizon::Event | Horizon::Within(_) => markov.within(Counted::NotEmpty, events, budget)?.miss,
            Horizon::Average(_) | Horizon::LongRun => {
                let difference = totals.mass - totals.hit(Counted::NotEmpty);
                // A smaller difference is only rounding.
                if difference > 1e-14 { difference } else { 0.0 }
            }
        };
        let unexplored = if horizon == Horizon::LongRun {
            // The states of the long run may be fully explored although the way to them is not.
            long_run_error(markov.highest_chance(Counted::Unexplored), markov.state_count())?
        } else {
            rates.get(&Counted::Unexplored).map_or(0.0, |rate| rate.chance)
        };
        Ok(Solution { rates, empty: empty.min(1.0), unexplored })
    }
}

/// An unexplored event may lead to any state, and the effect of that lasts for about one cycle of the chain.
fn long_run_error(unexplored_per_event: f64, states: usize) -> Budgeted<f64> {
    if states > 1 && unexplored_per_event > 1e-9 {
        return Err(TooLarge);
    }
    Ok(unexplored_per_event * states as f64)
}

/// Turns records into entries of the rates, and each remainder into moves that drop nothing.
fn to_markov(chain: Vec<ChainState<Rates>>, has_all: HasAll<'_>) -> Markov {
    Markov { moves: chain.into_iter().map(|state| moves_from(state, has_all)).collect() }
}

fn moves_from(state: ChainState<Rates>, has_all: HasAll<'_>) -> Vec<Move> {
    let mut moves = Vec::with_capacity(state.moves.len());
    for ChainMove { to, record, measure: mut rates } in state.moves {
        if record.dropped {
            rates.push_certain(Counted::NotEmpty);
        }
        if has_all(&record) {
            rates.push_certain(Counted::AllOf);
        }
        moves.push(Move { to, rates });
    }
    let mut add_remainder = |key, mass: f64| {
        if mass > 0.0 {
            let mut rates = Rates::of_mass(mass);
            rates.push_certain(Counted::NotEmpty);
            rates.push_certain(key);
            moves.push(Move { to: state.after_remainder, rates });
        }
    };
    add_remainder(Counted::Failed, state.remainder.failed);
    add_remainder(Counted::Unexplored, state.remainder.unexplored);
    moves
}
