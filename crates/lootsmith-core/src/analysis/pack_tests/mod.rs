//! Runs a pack's `tests` against computed odds.
//!
//! `odds` judges a claim about a table, with `figures`. `wait` judges a claim about a goal. Both use `expectation`.

mod expectation;
mod figures;
mod odds;
mod wait;

use lootsmith_diagnostics::Code;

use crate::model::{Claim, Fault, Model, OddsClaim, Test, WaitClaim};
use crate::odds::caveats::Caveat;
use crate::odds::until::Completion;
use crate::odds::{Calculator, Effort, Method, Question, Rate, Unanswerable};
use crate::plan::Scenario;
use crate::support::parallel;

pub struct Verdict {
    pub name: String,
    /// These two are `None` if the odds are too large to compute.
    pub actual: Option<Actual>,
    pub method: Option<Method>,
    /// Why the test failed. Empty if it passed.
    pub faults: Vec<Fault>,
    pub caveats: Vec<Caveat>,
}

pub enum Actual {
    Odds {
        rate: Rate,
        /// `None` unless the test asks for it.
        value: Option<f64>,
    },
    Wait(Box<Completion>),
}

/// A test's claim, with what is needed to judge it.
enum Job<'a> {
    Odds { claim: &'a OddsClaim, question_index: usize },
    Wait(&'a WaitClaim),
}

pub fn run(calculator: &Calculator, effort: Effort) -> Vec<Verdict> {
    let model = calculator.model();
    // Tests that ask the same about a table share one answer.
    let mut questions = Vec::new();
    let mut jobs = Vec::new();
    for test in &model.tests {
        let job = match &test.claim {
            Claim::Odds(claim) => {
                Job::Odds { claim, question_index: find_or_add(&mut questions, test, claim) }
            }
            Claim::Wait(claim) => Job::Wait(claim),
        };
        jobs.push((test, job));
    }
    let summaries = parallel::map(&questions, |(test, claim)| {
        question(calculator, claim, &scenario(model, test), effort).odds()
    });

    parallel::map(&jobs, |(test, job)| {
        let scenario = scenario(model, test);
        match *job {
            Job::Odds { claim, question_index } => {
                let question = question(calculator, claim, &scenario, effort);
                odds::verdict(test, claim, &question, &summaries[question_index])
            }
            Job::Wait(claim) => wait::verdict(test, claim, calculator, &scenario, effort),
        }
    })
}

/// Returns the index of the question that this test asks.
fn find_or_add<'a>(
    questions: &mut Vec<(&'a Test, &'a OddsClaim)>,
    test: &'a Test,
    claim: &'a OddsClaim,
) -> usize {
    let found = questions.iter().position(|(other_test, other_claim)| {
        claim.table == other_claim.table
            && claim.horizon == other_claim.horizon
            && test.inputs == other_test.inputs
            && test.statuses == other_test.statuses
            && test.at == other_test.at
    });
    found.unwrap_or_else(|| {
        questions.push((test, claim));
        questions.len() - 1
    })
}

fn scenario(model: &Model, test: &Test) -> Scenario {
    let mut scenario = Scenario { at: test.at, ..Scenario::new(model) };
    for (input, value) in &test.inputs {
        scenario.inputs.set(*input, value.clone());
    }
    for status in &test.statuses {
        scenario.grant(model, *status);
    }
    scenario
}

fn question<'a>(
    calculator: &'a Calculator,
    claim: &OddsClaim,
    scenario: &'a Scenario,
    effort: Effort,
) -> Question<'a> {
    Question::new(calculator, claim.table, scenario).over(claim.horizon).with_effort(effort)
}

/// For the end of a test's default name.
fn describe_scenario(model: &Model, test: &Test) -> String {
    let mut text = String::new();
    for (input, value) in &test.inputs {
        text += &format!(", {} = {value}", model.inputs.name(*input));
    }
    for status in &test.statuses {
        text += &format!(", with {}", model.statuses.name(*status));
    }
    text
}

fn too_large(test: &Test, name: String, help: &str) -> Verdict {
    let fault = failure(test, format!("{name}: {Unanswerable}"), help);
    Verdict { name, actual: None, method: None, faults: vec![fault], caveats: Vec::new() }
}

/// Odds that are right only because some events fail are not what the author meant to confirm.
fn failed_events(test: &Test, message: String, causes: &[Fault]) -> Vec<Fault> {
    let mut faults = vec![failure(test, message, "fix the script or formula first")];
    faults.extend_from_slice(causes);
    faults
}

fn failure(test: &Test, message: String, help: &str) -> Fault {
    *Fault::new(Code::FailedTest, test.origin, message).help(help)
}
