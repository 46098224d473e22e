//! Runs a pack's `tests` against computed odds.

mod expectation;

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::{grouped, percent};

use crate::model::{Fault, Horizon, Model, Test};
use crate::odds::caveats::Caveat;
use crate::odds::{Answer, Calculator, Effort, Method, Question, Rate, Summary, Unanswerable};
use crate::plan::Scenario;
use crate::support::parallel;
use expectation::Figure;

pub struct Verdict {
    pub name: String,
    /// `None` if the odds are too large to compute.
    pub actual: Option<ActualOdds>,
    /// Why the test failed. Empty if it passed.
    pub faults: Vec<Fault>,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Copy)]
pub struct ActualOdds {
    pub rate: Rate,
    pub method: Method,
}

pub fn run(calculator: &Calculator, effort: Effort) -> Vec<Verdict> {
    let model = calculator.model();
    // Tests that ask the same question share one answer.
    let mut questions: Vec<&Test> = Vec::new();
    let mut question_of_test = Vec::new();
    for test in &model.tests {
        if let Some(index) = questions.iter().position(|other| ask_the_same(test, other)) {
            question_of_test.push(index);
        } else {
            question_of_test.push(questions.len());
            questions.push(test);
        }
    }
    let answers = parallel::map(&questions, |test| compute_odds(calculator, test, effort));
    let tests = model.tests.iter().zip(question_of_test);
    tests.map(|(test, question)| verdict(model, test, answers[question].as_ref())).collect()
}

fn ask_the_same(a: &Test, b: &Test) -> bool {
    a.table == b.table
        && a.inputs == b.inputs
        && a.statuses == b.statuses
        && a.at == b.at
        && a.horizon == b.horizon
}

struct TestOdds {
    answer: Answer<Summary>,
    caveats: Vec<Caveat>,
}

fn compute_odds(calculator: &Calculator, test: &Test, effort: Effort) -> Option<TestOdds> {
    let model = calculator.model();
    let mut scenario = Scenario { at: test.at, ..Scenario::new(model) };
    for (input, value) in &test.inputs {
        scenario.inputs.set(*input, value.clone());
    }
    for status in &test.statuses {
        scenario.grant(model, *status);
    }
    let question = Question::new(calculator, test.table, &scenario).over(test.horizon).with_effort(effort);
    let answer = question.odds().ok()?;
    let caveats = question.quick_caveats(&answer);
    Some(TestOdds { answer, caveats })
}

fn verdict(model: &Model, test: &Test, odds: Option<&TestOdds>) -> Verdict {
    let name = test.name.clone().unwrap_or_else(|| default_name(model, test));
    let Some(TestOdds { answer, caveats }) = odds else {
        let help = "ask about fewer events, or about a smaller table";
        let fault = failure(test, format!("{name}: {Unanswerable}"), help);
        return Verdict { name, actual: None, faults: vec![fault], caveats: Vec::new() };
    };
    let rate = match test.item {
        Some(item) => answer.value.rate(item),
        None => Rate { chance: answer.value.empty, mean: 0.0 },
    };
    Verdict {
        faults: faults(test, &name, rate, answer),
        name,
        actual: Some(ActualOdds { rate, method: answer.method }),
        caveats: caveats.clone(),
    }
}

fn faults(test: &Test, name: &str, rate: Rate, answer: &Answer<Summary>) -> Vec<Fault> {
    // Odds that are right only because some events fail are not what the author meant to confirm.
    if !answer.faults.is_empty() {
        let message = format!("{name}: the event fails with chance {}", percent(answer.value.failure));
        let mut faults = vec![failure(test, message, "fix the script or formula first")];
        faults.extend_from_slice(&answer.faults);
        return faults;
    }
    if let Some(events) = answer.sampled_events {
        let message = format!(
            "{name}: its long run is too large to compute, and a sample saw only {} events of each player",
            grouped(events)
        );
        return vec![failure(test, message, "test it with \"within\" instead")];
    }

    let mut faults = Vec::new();
    if let Some(expected) = test.chance
        && let Some(fault) = expectation::check(name, Figure::Chance, expected, rate, answer)
    {
        faults.push(fault);
    }
    if let Some(expected) = test.mean
        && let Some(fault) = expectation::check(name, Figure::Mean, expected, rate, answer)
    {
        faults.push(fault);
    }
    faults
}

fn failure(test: &Test, message: String, help: &str) -> Fault {
    *Fault::new(Code::FailedTest, test.origin, message).help(help)
}

fn default_name(model: &Model, test: &Test) -> String {
    let item = test.item.map_or("nothing", |item| model.items.name(item));
    let mut name = format!("{item} from {}", model.tables.name(test.table));
    for (input, value) in &test.inputs {
        name += &format!(", {} = {value}", model.inputs.name(*input));
    }
    for status in &test.statuses {
        name += &format!(", with {}", model.statuses.name(*status));
    }
    match test.horizon {
        Horizon::Within(events) => name += &format!(", within {events}"),
        Horizon::LongRun => name += ", in the long run",
        Horizon::Event | Horizon::Average(_) => {}
    }
    name
}
