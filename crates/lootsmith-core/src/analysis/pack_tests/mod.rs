//! Runs a pack's `tests` against computed odds.

mod expectation;
mod figures;

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::{grouped, percent};

use crate::model::{Expected, Fault, Horizon, Model, Test, TestSubject};
use crate::odds::caveats::Caveat;
use crate::odds::{Answer, Answered, Calculator, Effort, Method, Question, Rate, Summary, Unanswerable};
use crate::plan::Scenario;
use crate::support::parallel;
use expectation::Kind;
use figures::{Figure, Figures};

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
    /// `None` unless the test asks for it.
    pub value: Option<f64>,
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
    let summaries =
        parallel::map(&questions, |test| question(calculator, test, &scenario(model, test), effort).odds());

    let tests: Vec<_> = model.tests.iter().zip(question_of_test).collect();
    parallel::map(&tests, |&(test, index)| {
        let scenario = scenario(model, test);
        verdict(test, &question(calculator, test, &scenario, effort), &summaries[index])
    })
}

fn ask_the_same(a: &Test, b: &Test) -> bool {
    a.table == b.table
        && a.inputs == b.inputs
        && a.statuses == b.statuses
        && a.at == b.at
        && a.horizon == b.horizon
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
    test: &Test,
    scenario: &'a Scenario,
    effort: Effort,
) -> Question<'a> {
    Question::new(calculator, test.table, scenario).over(test.horizon).with_effort(effort)
}

fn verdict(test: &Test, question: &Question<'_>, summary: &Answered<Summary>) -> Verdict {
    let name = test.name.clone().unwrap_or_else(|| default_name(question.model, test));
    let Ok(summary) = summary else { return too_large(test, name) };
    let Ok(answer) = figures::compute(test, question, summary) else { return too_large(test, name) };

    let mut caveats = question.quick_caveats(summary);
    if let TestSubject::Matches(pattern) = &test.subject {
        caveats.extend(question.caveats_of_pattern(pattern));
    }
    let actual = ActualOdds {
        rate: answer.value.rate,
        value: answer.value.value.map(|value| value.actual),
        method: answer.method,
    };
    Verdict {
        faults: faults(test, &name, &answer, summary.value.failure),
        name,
        actual: Some(actual),
        caveats,
    }
}

fn too_large(test: &Test, name: String) -> Verdict {
    let help = "ask about fewer events, or about a smaller table";
    let fault = failure(test, format!("{name}: {Unanswerable}"), help);
    Verdict { name, actual: None, faults: vec![fault], caveats: Vec::new() }
}

fn faults(test: &Test, name: &str, answer: &Answer<Figures>, chance_of_failure: f64) -> Vec<Fault> {
    // Odds that are right only because some events fail are not what the author meant to confirm.
    if !answer.faults.is_empty() {
        let message = format!("{name}: the event fails with chance {}", percent(chance_of_failure));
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

    let Figures { rate, value } = answer.value;
    let mut faults = Vec::new();
    let mut check = |kind, expected: Option<Expected>, figure| {
        faults.extend(expected.and_then(|expected| expectation::check(name, kind, expected, figure, answer)));
    };
    check(Kind::Chance, test.chance, Figure::chance(rate, answer.error));
    check(Kind::Mean, test.mean, Figure::mean(rate, answer.error));
    check(Kind::Value, test.value, value.unwrap_or_default());
    faults
}

fn failure(test: &Test, message: String, help: &str) -> Fault {
    *Fault::new(Code::FailedTest, test.origin, message).help(help)
}

fn default_name(model: &Model, test: &Test) -> String {
    let subject = match &test.subject {
        TestSubject::Nothing => "nothing".to_owned(),
        TestSubject::Everything => "value".to_owned(),
        TestSubject::Matches(pattern) => pattern.to_string(),
    };
    let mut name = format!("{subject} from {}", model.tables.name(test.table));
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
