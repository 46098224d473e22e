//! Judges a claim about how long a player needs for a goal.

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::percent;

use super::expectation::{Range, allowed_range, describe_target, help, show};
use super::{Actual, Verdict, describe_scenario, failed_events, too_large};
use crate::model::{Expected, ExpectedSpread, Fault, Test, WaitClaim};
use crate::odds::until::{Completion, Figure, SHARES, Spread, Until};
use crate::odds::{Allowance, Answer, Calculator, Effort};
use crate::plan::Scenario;
use crate::support::statistics::interval;

struct Judge<'a> {
    name: &'a str,
    completion: &'a Completion,
}

pub(super) fn verdict(
    test: &Test,
    claim: &WaitClaim,
    calculator: &Calculator,
    scenario: &Scenario,
    effort: Effort,
) -> Verdict {
    let model = calculator.model();
    let default_name = || {
        format!(
            "until {}, from {}{}",
            claim.goal,
            claim.schedule.describe(model),
            describe_scenario(model, test)
        )
    };
    let name = test.name.clone().unwrap_or_else(default_name);
    let until = Until { calculator, scenario, goal: &claim.goal, schedule: &claim.schedule, effort };
    let Ok(answer) = until.compute(&Allowance::default()) else {
        return too_large(test, name, "ask about a smaller goal");
    };
    Verdict {
        faults: faults(test, claim, &name, &answer),
        name,
        method: Some(answer.method),
        caveats: answer.value.caveats.clone(),
        actual: Some(Actual::Wait(Box::new(answer.value))),
    }
}

fn faults(test: &Test, claim: &WaitClaim, name: &str, answer: &Answer<Completion>) -> Vec<Fault> {
    if !answer.faults.is_empty() {
        return failed_events(test, format!("{name}: an event can fail"), &answer.faults);
    }
    let completion = &answer.value;
    let judge = Judge { name, completion };
    let mut faults = Vec::new();
    if let Some(expected) = claim.reachable {
        faults.extend(judge.check("the chance of getting there", expected, reachable(completion)));
    }
    faults.extend(judge.check_spread("events", claim.events, completion.events));
    faults.extend(judge.check_spread("hours", claim.hours, completion.hours.unwrap_or_default()));
    faults
}

fn reachable(completion: &Completion) -> Figure {
    let of_sample = |players: u64| interval((completion.reachable * players as f64).round() as u64, players);
    Figure { value: Some(completion.reachable), interval: completion.sampled_players.map(of_sample) }
}

impl Judge<'_> {
    fn check_spread(&self, unit: &str, expected: ExpectedSpread, actual: Spread) -> Vec<Fault> {
        let mut faults = Vec::new();
        if let Some(expected) = expected.mean {
            faults.extend(self.check(&format!("the mean of the {unit}"), expected, actual.mean));
        }
        for (index, share) in SHARES.into_iter().enumerate() {
            if let Some(expected) = expected.by_share[index] {
                let what = format!("the number of {unit} for {} of players", percent(share));
                faults.extend(self.check(&what, expected, actual.by_share[index]));
            }
        }
        faults
    }

    /// The test passes only if every value that the figure may really have would pass.
    fn check(&self, what: &str, expected: Expected, figure: Figure) -> Option<Fault> {
        let claim = format!("{}: expected {what} to be {}", self.name, describe_target(expected.target));
        let fail = |message: String, help: String| {
            Some(*Fault::new(Code::FailedTest, expected.origin, message).help(help))
        };
        let Some(actual) = figure.value else {
            let message = format!("{claim}, but {} of players get there", percent(self.completion.reachable));
            let reason = self.completion.shortages.first().map(|shortage| shortage.reason.clone());
            return fail(
                message,
                reason
                    .unwrap_or_else(|| "some sampled players were not done when the sample ended".to_owned()),
            );
        };

        let allowed = allowed_range(expected.target);
        let mut possible = Range { min: actual, max: actual };
        let mut method = String::new();
        if let Some(interval) = figure.interval {
            // The true value is outside a 95% interval once in 20 times, so this is twice as wide.
            possible = Range {
                min: (2.0 * interval.low - actual).max(0.0),
                max: (2.0 * interval.high - actual).min(f64::MAX),
            };
            method = format!(" (sampled, {} to {})", show(interval.low), show(interval.high));
        }
        if allowed.contains(possible) {
            return None;
        }
        let help = help(allowed.overlaps(possible), figure.interval.is_none(), actual);
        fail(format!("{claim}, but it is {}{method}", show(actual)), help)
    }
}
