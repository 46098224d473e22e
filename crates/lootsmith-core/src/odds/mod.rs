//! Odds computed from the same plans that are rolled. Every answer says how it was reached.

mod bounds;
mod budget;
mod calculator;
pub mod caveats;
mod chain;
mod event;
mod explore;
mod explored;
mod feedback;
mod gated;
mod influence;
mod markov;
mod measure;
mod outcome;
mod powers;
mod sample;
mod solve;

use std::rc::Rc;
use std::sync::Arc;

pub use crate::model::Horizon;
pub use budget::Effort;
use budget::{Budget, TooLarge};
pub use calculator::Calculator;
use event::Findings;
use feedback::Feedback;
use sample::{Sampled, Sampler};
use solve::{Bounded, Solver};

use lootsmith_diagnostics::Span;

use crate::model::{Fault, ItemId, Model, Row, TableId};
use crate::plan::Scenario;

/// A bound that leaves more than this unexplored says less than a sample would.
const WORST_BOUND: f64 = 1e-3;
/// A bound that leaves less, as that of an open-ended script does, is as good as exact.
const HARMLESS_BOUND: f64 = 1e-11;

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub calculator: &'a Calculator,
    /// The calculator's model.
    pub model: &'a Arc<Model>,
    pub table: TableId,
    pub scenario: &'a Scenario,
    pub horizon: Horizon,
    pub effort: Effort,
    /// The seconds between events in a row, which statuses go by.
    pub interval: f64,
}

/// From the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Exact,
    Bounded,
    Sampled,
    Partial,
}

impl Method {
    pub fn name(self) -> &'static str {
        ["exact", "bounded", "sampled", "partial"][self as usize]
    }

    /// What follows a figure in a sentence: nothing if it is exact.
    pub fn suffix(self) -> String {
        if self == Self::Exact { String::new() } else { format!(" ({})", self.name()) }
    }
}

#[derive(Clone, Debug)]
pub struct Answer<T> {
    pub value: T,
    pub method: Method,
    /// The unexplored probability, or the largest half-width of a 95% interval.
    pub error: f64,
    /// For a sampled long run, how many events each player had. It tells nothing of later ones.
    pub life: Option<u64>,
    /// Ways in which the event can fail.
    pub faults: Vec<Fault>,
    /// Content that the files do not tell.
    pub unknowns: Vec<(Span, Arc<str>)>,
}

impl<T> Answer<T> {
    /// Whether no way for the event to go that matters was left out.
    pub fn is_complete(&self) -> bool {
        self.error < HARMLESS_BOUND
    }
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The items that can drop, in the order of their definition.
    pub items: Vec<(ItemId, Rate)>,
    /// The chance that nothing drops and nothing fails.
    pub empty: f64,
    /// The chance that an event fails.
    pub failure: f64,
}

impl Summary {
    pub fn rate(&self, item: ItemId) -> Rate {
        self.items
            .binary_search_by_key(&item, |(item, _)| *item)
            .map_or(Rate::default(), |index| self.items[index].1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Rate {
    /// Of at least one.
    pub chance: f64,
    pub mean: f64,
}

/// The question can be neither computed nor sampled within the budget.
#[derive(Clone, Copy, Debug)]
pub struct Unanswerable;

impl std::fmt::Display for Unanswerable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("these odds are too large to compute or to sample")
    }
}

pub type Answered<T> = Result<Answer<T>, Unanswerable>;

impl<'a> Question<'a> {
    pub fn new(calculator: &'a Calculator, table: TableId, scenario: &'a Scenario) -> Self {
        Self {
            calculator,
            model: calculator.model(),
            table,
            scenario,
            horizon: Horizon::Event,
            effort: Effort::Full,
            interval: 1.0,
        }
    }

    pub fn over(self, horizon: Horizon) -> Self {
        Self { horizon, ..self }
    }

    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Every item's chance and mean.
    pub fn odds(&self) -> Answered<Summary> {
        self.answer(|solver| solver.summary(), |sampler| sampler.summary())
    }

    /// The chance of each count of an item, in rising order. A failed event counts as none.
    pub fn counts(&self, item: ItemId) -> Answered<Vec<(u64, f64)>> {
        self.answer(|solver| solver.counts(item), |sampler| sampler.counts(item))
    }

    /// The chance that one event drops all of these.
    pub fn all_of(&self, items: &[ItemId]) -> Answered<f64> {
        self.answer(|solver| solver.all_of(items), |sampler| sampler.all_of(items))
    }

    /// For each chance, the fewest events that give the item with at least that chance. `None` for never.
    pub fn tries(&self, item: ItemId, chances: &[f64]) -> Answered<Vec<Option<u64>>> {
        self.over(Horizon::LongRun)
            .answer(|solver| solver.tries(item, chances), |sampler| sampler.tries(item, chances))
    }

    /// For each item, the chance of having had one after some numbers of events, until it is all but certain.
    pub fn waits(&self, items: &[ItemId]) -> Answered<Vec<Vec<(u64, f64)>>> {
        self.over(Horizon::LongRun).answer(|solver| solver.waits(items), |_| Err(TooLarge))
    }

    /// For each node of the table's plan, the chance that it is chosen at least once in one event.
    pub fn rows(&self) -> Answered<Vec<(Arc<Row>, f64)>> {
        self.over(Horizon::Event).answer(|solver| solver.rows(), |_| Err(TooLarge))
    }

    /// Whether a later event may have other odds than the first.
    pub fn evolves(&self) -> bool {
        Feedback::new(self.model, self.table, self.scenario).evolves(self.model, &self.scenario.player)
    }

    /// The inputs and values that the table reads.
    pub fn reads(&self) -> std::collections::BTreeSet<String> {
        Feedback::new(self.model, self.table, self.scenario).reach.reads
    }

    /// Whether an event may be large enough to fail on a limit, which the odds take no account of.
    pub fn may_pass_limits(&self) -> bool {
        bounds::may_pass_limits(&self.scenario.bind(self.model, self.table))
    }

    fn answer<T>(
        &self,
        compute: impl Fn(&Solver<'_>) -> Bounded<T>,
        sample: impl FnOnce(&mut Sampler<'_>) -> Sampled<T>,
    ) -> Answered<T> {
        let feedback = Feedback::new(self.model, self.table, self.scenario);
        let reach = &feedback.reach;
        let many = self.horizon.events() > 1;
        let lasting_state = reach.has_pity || reach.has_once_per_player;
        // Each way is whether to go item by item, the chance below which hooks' inputs are left out, and a budget.
        let full = || Budget::new(self.effort);
        let mut ways = vec![(reach.has_state, 0.0, full())];
        if reach.has_state && !(many && lasting_state) {
            // All items at once is usually the quickest by far, or else hopeless.
            ways.insert(0, (false, 0.0, full().with_few_steps()));
            ways.push((false, 0.0, full()));
        }
        if reach.has_hooks || feedback.status_hooks {
            ways.extend([1e-15, 1e-9].map(|floor| (reach.has_state, floor, full())));
        }
        let mut findings = Rc::new(Findings::new(full(), self.calculator));
        let mut bound = None;
        for (item_by_item, floor, budget) in ways {
            findings = Rc::new(Findings::new(budget, self.calculator));
            let solver = Solver {
                question: self,
                feedback: &feedback,
                findings: findings.clone(),
                floor,
                item_by_item,
            };
            // A row that fails ties all items together, but shows only once it is bound.
            bound = loop {
                let known = findings.broken.borrow().len();
                let attempt = compute(&solver).ok();
                if !item_by_item || attempt.is_none() || findings.broken.borrow().len() == known {
                    break attempt;
                }
            };
            if bound.is_some() {
                break;
            }
        }
        let mut life = None;
        let (method, (value, error)) = match bound {
            Some(exact @ (_, 0.0)) => (Method::Exact, exact),
            Some(tight) if tight.1 <= WORST_BOUND => (Method::Bounded, tight),
            _ if self.effort == Effort::Minimal || matches!(self.horizon, Horizon::Average(_)) => {
                return Err(Unanswerable);
            }
            loose => {
                let mut sampler = Sampler::new(self, &findings);
                match sample(&mut sampler) {
                    Ok(estimate) => {
                        life = sampler.life;
                        (Method::Sampled, estimate)
                    }
                    Err(TooLarge) => (Method::Bounded, loose.ok_or(Unanswerable)?),
                }
            }
        };
        let unknowns: Vec<_> = findings.unknowns.take().into_iter().collect();
        let method = if unknowns.is_empty() { method } else { Method::Partial };
        Ok(Answer { value, method, error, life, faults: findings.faults.take(), unknowns })
    }
}
