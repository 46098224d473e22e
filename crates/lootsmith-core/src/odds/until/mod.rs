//! How many events a player needs to reach a goal.
//!
//! | File | Job |
//! |---|---|
//! | `kinds` | Sorts stacks into *kinds*. The goal cannot tell apart two stacks of one kind. |
//! | `crafting/` | Says whether a *stock*, which is a count for each kind, meets the goal. |
//! | `drops` | The *drop chain*: a Markov chain of the player's state, whose moves say what the player gains. |
//! | `exact/` | Follows the drop chain and the stock together, if they have few states. |
//! | `sample/` | Otherwise follows many players: through the drop chain if there is one, or else by rolling. |
//! | `answer`, `describe` | What comes out, and how it is put in words. |

mod answer;
mod crafting;
mod describe;
mod drops;
mod exact;
mod kinds;
mod sample;

use std::rc::Rc;

pub use answer::{Bottleneck, Completion, CurvePoint, Figure, SHARES, Shortage, Spread};
pub(super) use kinds::Kinds;

use super::allowance::Allowance;
use super::answer::{Answered, Estimate, Method, Unanswerable};
use super::attempt::Attempt;
use super::budget::{Budget, Budgeted, Effort};
use super::calculator::Calculator;
use super::caveats::Caveat;
use super::feedback::Feedback;
use super::method::finish;
use super::question::Question;
use crate::model::{Goal, Horizon, Model, Schedule, TableId};
use crate::plan::Scenario;
use answer::Findings;
use crafting::{Checker, Network, Recipes};
use drops::DropChain;

#[derive(Clone, Copy)]
pub struct Until<'a> {
    pub calculator: &'a Calculator,
    pub scenario: &'a Scenario,
    pub goal: &'a Goal,
    pub schedule: &'a Schedule,
    pub effort: Effort,
}

/// A question, with what every way of answering it needs.
struct Problem<'a> {
    until: Until<'a>,
    feedback: &'a Feedback,
    recipes: &'a Recipes<'a>,
    allowance: &'a Allowance,
    /// It gathers the faults and the unknown content that any attempt finds.
    found: Attempt,
}

impl<'a> Until<'a> {
    pub fn compute(&self, allowance: &Allowance) -> Answered<Completion> {
        let tables: Vec<_> = self.schedule.tables().collect();
        let feedback = Feedback::new(self.model(), &tables, self.scenario);
        let found = Attempt::new(Budget::new(self.effort, 0, allowance), self.calculator);
        for &table in &tables {
            found.note_plan(&self.question(table).first_plan());
        }
        let recipes = Recipes::select(self, &feedback, &found);
        let problem = Problem { until: *self, feedback: &feedback, recipes: &recipes, allowance, found };

        let network = Network::new(self.model(), self.goal.needs(), &recipes, &self.scenario.player);
        let (estimate, method) = problem.solve(&network).map_err(|_| Unanswerable)?;
        let mut answer = finish(estimate, method, &problem.found);
        answer.value.caveats.extend(problem.caveats(&network));
        for unknown in &answer.unknowns {
            let caveat = Caveat::UnknownContent { what: unknown.what.clone(), origin: unknown.origin };
            answer.value.caveats.push(caveat);
        }
        Ok(answer)
    }

    /// About one of the tables, as if no other were played.
    pub fn question(&self, table: TableId) -> Question<'a> {
        Question {
            horizon: Horizon::LongRun,
            effort: self.effort,
            interval: self.schedule.turns()[0].seconds_to_next,
            ..Question::new(self.calculator, table, self.scenario)
        }
    }

    fn model(&self) -> &'a Model {
        self.calculator.model()
    }
}

impl Problem<'_> {
    fn solve(&self, network: &Network) -> Budgeted<(Estimate<Completion>, Method)> {
        if let Some(findings) = self.settled_at_the_start(network)? {
            return Ok((self.describe(network, findings, None), Method::Exact));
        }
        let mut drops = None;
        if !self.recipes.has_changing_gates() {
            if let Some(estimate) = exact::with_sets(self, network) {
                return Ok(computed(estimate));
            }
            drops = DropChain::build(self, network, &[]).ok();
        }
        if let Some(drops) = &drops
            && let Ok(findings) = exact::compute(self, network, drops, &[])
        {
            return Ok(computed(self.describe(network, findings, Some(drops.given_kinds()))));
        }
        let findings = sample::sample(self, network, drops.as_ref())?;
        Ok((self.describe(network, findings, drops.as_ref().map(DropChain::given_kinds)), Method::Sampled))
    }

    /// `Some` if the player needs no event, or if not even all that the tables name would do.
    fn settled_at_the_start(&self, network: &Network) -> Budgeted<Option<Findings>> {
        let mut checker = Checker::new(network);
        checker.closed_gates = self.recipes.gates_closed_at_the_start();
        if checker.is_met(&network.first_stock)? {
            return Ok(Some(Findings::done_at_once()));
        }
        let lacking =
            Checker::new(network).lacking(&network.first_stock, &network.droppable, &network.droppable)?;
        Ok((!lacking.is_empty()).then(|| Findings::never(&lacking)))
    }

    fn note_findings(&self, attempt: &Rc<Attempt>) {
        for fault in attempt.faults.borrow().iter() {
            self.found.note_fault(fault);
        }
        self.found.unknowns.borrow_mut().extend(attempt.unknowns.borrow().iter().cloned());
    }

    fn caveats(&self, network: &Network) -> Vec<Caveat> {
        let until = &self.until;
        let questions: Vec<_> = until.schedule.tables().map(|table| until.question(table)).collect();
        let mut caveats: Vec<_> = questions.iter().flat_map(Question::caveats_without_answer).collect();
        caveats.retain(|caveat| !caveat.is_unknown_content());
        for need in until.goal.needs() {
            // A text is a likely typo only if none of the tables gives it.
            let by_table: Vec<_> =
                questions.iter().map(|question| question.caveats_of_pattern(&need.pattern)).collect();
            if by_table.iter().all(|of_table| !of_table.is_empty()) {
                caveats.extend(by_table[0].iter().cloned());
            }
        }

        let has_timed_status =
            self.feedback.statuses.keys().any(|id| until.model().statuses[*id].seconds.is_some());
        let assumptions = [
            (
                has_timed_status && !until.schedule.has_rates(),
                "events are one second apart, which decides when statuses end",
            ),
            (self.recipes.has_gates_that_crafting_may_change, "crafting never opens or closes a recipe"),
            (network.has_gainful_loop, "the player never crafts an item back from what was made of it"),
        ];
        caveats.extend(
            assumptions.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| Caveat::Assumption(text)),
        );

        let mut different = Vec::new();
        for caveat in caveats {
            if !different.contains(&caveat) {
                different.push(caveat);
            }
        }
        different
    }
}

fn computed(estimate: Estimate<Completion>) -> (Estimate<Completion>, Method) {
    let method = estimate.computed_method();
    (estimate, method)
}
