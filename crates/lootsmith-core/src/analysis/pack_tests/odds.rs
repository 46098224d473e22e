//! Judges a claim about what a table drops.

use lootsmith_diagnostics::wording::{grouped, percent};

use super::expectation::{self, Kind};
use super::figures::{self, Figure, Figures};
use super::{Actual, Verdict, describe_scenario, failed_events, failure, too_large};
use crate::model::{Expected, Fault, Horizon, Model, OddsClaim, Test, TestSubject};
use crate::odds::{Answer, Answered, Question, Summary};

const TOO_LARGE_HELP: &str = "ask about fewer events, or about a smaller table";

pub(super) fn verdict(
    test: &Test,
    claim: &OddsClaim,
    question: &Question<'_>,
    summary: &Answered<Summary>,
) -> Verdict {
    let name = test.name.clone().unwrap_or_else(|| default_name(question.model, test, claim));
    let Ok(summary) = summary else { return too_large(test, name, TOO_LARGE_HELP) };
    let Ok(answer) = figures::compute(claim, question, summary) else {
        return too_large(test, name, TOO_LARGE_HELP);
    };

    let mut caveats = question.quick_caveats(summary);
    if let TestSubject::Matches(pattern) = &claim.subject {
        caveats.extend(question.caveats_of_pattern(pattern));
    }
    let actual =
        Actual::Odds { rate: answer.value.rate, value: answer.value.value.map(|value| value.actual) };
    Verdict {
        faults: faults(test, claim, &name, &answer, summary.value.failure),
        name,
        actual: Some(actual),
        method: Some(answer.method),
        caveats,
    }
}

fn faults(
    test: &Test,
    claim: &OddsClaim,
    name: &str,
    answer: &Answer<Figures>,
    chance_of_failure: f64,
) -> Vec<Fault> {
    if !answer.faults.is_empty() {
        let message = format!("{name}: the event fails with chance {}", percent(chance_of_failure));
        return failed_events(test, message, &answer.faults);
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
    check(Kind::Chance, claim.chance, Figure::chance(rate, answer.error));
    check(Kind::Mean, claim.mean, Figure::mean(rate, answer.error));
    check(Kind::Value, claim.value, value.unwrap_or_default());
    faults
}

fn default_name(model: &Model, test: &Test, claim: &OddsClaim) -> String {
    let subject = match &claim.subject {
        TestSubject::Nothing => "nothing".to_owned(),
        TestSubject::Everything => "value".to_owned(),
        TestSubject::Matches(pattern) => pattern.to_string(),
    };
    let mut name =
        format!("{subject} from {}{}", model.tables.name(claim.table), describe_scenario(model, test));
    match claim.horizon {
        Horizon::Within(events) => name += &format!(", within {events}"),
        Horizon::LongRun => name += ", in the long run",
        Horizon::Event | Horizon::Average(_) => {}
    }
    name
}
