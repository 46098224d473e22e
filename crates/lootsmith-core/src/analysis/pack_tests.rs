//! Runs a pack's `tests` against computed odds.

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::{grouped, significant};

use crate::model::{Expected, Fault, Horizon, Model, Target, Test};
use crate::odds::{Answer, Calculator, Effort, Method, Question, Rate, Summary};
use crate::plan::Scenario;

const TOLERANCE: f64 = 1e-6;
/// A range's ends are included, also where rounding puts the figure a hair outside.
const ROUNDING: f64 = 1e-12;

pub struct Verdict {
    pub name: String,
    /// `None` if the odds could not be had at all.
    pub actual: Option<(Rate, Method)>,
    /// Why it failed. Empty if it passed.
    pub faults: Vec<Fault>,
}

pub fn run(calculator: &Calculator, effort: Effort) -> Vec<Verdict> {
    let model = calculator.model();
    let same_question = |a: &Test, b: &Test| {
        (a.table, &a.inputs, &a.statuses, a.at, a.horizon)
            == (b.table, &b.inputs, &b.statuses, b.at, b.horizon)
    };
    let mut questions: Vec<&Test> = Vec::new();
    let mut number = |test| {
        questions.iter().position(|other| same_question(test, other)).unwrap_or_else(|| {
            questions.push(test);
            questions.len() - 1
        })
    };
    let numbers: Vec<_> = model.tests.iter().map(&mut number).collect();
    let answers = crate::support::parallel::map(&questions, |test| ask(calculator, test, effort));
    model
        .tests
        .iter()
        .zip(numbers)
        .map(|(test, number)| judge(model, test, answers[number].as_ref()))
        .collect()
}

fn ask(calculator: &Calculator, test: &Test, effort: Effort) -> Option<Answer<Summary>> {
    let model = calculator.model();
    let mut scenario = Scenario { at: test.at, ..Scenario::new(model) };
    test.inputs.iter().for_each(|(input, value)| scenario.inputs.set(*input, value.clone()));
    test.statuses.iter().for_each(|status| scenario.grant(model, *status));
    Question::new(calculator, test.table, &scenario).over(test.horizon).with_effort(effort).odds().ok()
}

fn judge(model: &Model, test: &Test, answer: Option<&Answer<Summary>>) -> Verdict {
    let name = test.name.clone().unwrap_or_else(|| default_name(model, test));
    let Some(answer) = answer else {
        let fault =
            Fault::new(Code::FailedTest, test.origin, format!("{name}: {}", crate::odds::Unanswerable));
        return Verdict {
            name,
            actual: None,
            faults: vec![*fault.help("ask about fewer events, or about a smaller table")],
        };
    };
    let rate =
        test.item.map_or(Rate { chance: answer.value.empty, mean: 0.0 }, |item| answer.value.rate(item));
    let figures = [("chance", test.chance, rate.chance), ("mean", test.mean, rate.mean)];
    let mut faults: Vec<_> = figures
        .into_iter()
        .filter_map(|(figure, expected, actual)| compare(&name, figure, expected?, actual, answer))
        .collect();
    if let Some(life) = answer.life {
        let message = format!(
            "{name}: its long run is too large to compute, and a sample saw only {} events of each player",
            grouped(life)
        );
        faults =
            vec![*Fault::new(Code::FailedTest, test.origin, message).help("test it with \"within\" instead")];
    }
    // Odds that are right only because some events crash are not what the author meant to confirm.
    if !answer.faults.is_empty() {
        let message = format!(
            "{name}: the event fails with chance {}",
            lootsmith_diagnostics::wording::percent(answer.value.failure)
        );
        faults = vec![
            *Fault::new(Code::FailedTest, test.origin, message).help("mend the script or formula first"),
        ];
        faults.extend(answer.faults.iter().cloned());
    }
    Verdict { name, actual: Some((rate, answer.method)), faults }
}

/// A test passes only if every value that the figure may truly have would pass.
fn compare(
    name: &str,
    figure: &str,
    expected: Expected,
    actual: f64,
    answer: &Answer<Summary>,
) -> Option<Fault> {
    let show = |value: f64| significant(value, 9);
    let (min, max, wanted) = match expected.target {
        Target::About(value) => (value * (1.0 - TOLERANCE), value * (1.0 + TOLERANCE), show(value)),
        Target::Between(min, max) => {
            let wanted = [
                min.map(|min| format!("at least {}", show(min))),
                max.map(|max| format!("at most {}", show(max))),
            ];
            let wanted = wanted.into_iter().flatten().collect::<Vec<_>>().join(" and ");
            (min.unwrap_or(0.0) * (1.0 - ROUNDING), max.unwrap_or(f64::INFINITY) * (1.0 + ROUNDING), wanted)
        }
    };
    let doubt = if figure == "mean" { answer.error * actual.max(1.0) } else { answer.error };
    let (low, high) = match answer.method {
        Method::Sampled => ((actual - 2.0 * doubt).max(0.0), actual + 2.0 * doubt),
        _ if answer.is_complete() => (actual, actual),
        _ => (actual, actual + doubt),
    };
    if min <= low && (high <= max || (figure == "chance" && max >= 1.0)) {
        return None;
    }
    let how = match answer.method {
        Method::Sampled => format!(" (sampled, ± {})", significant(doubt, 2)),
        Method::Bounded => format!(" (a lower bound, with {} unexplored)", significant(answer.error, 2)),
        _ => String::new(),
    };
    let message = format!("{name}: expected a {figure} of {wanted}, but it is {}{how}", show(actual));
    Some(
        *Fault::new(Code::FailedTest, expected.origin, message).help(match low <= max && min <= high {
            true => {
                "these odds are too large to compute exactly, so test them with a wider {\"min\", \"max\"}"
                    .to_owned()
            }
            false => format!("if the change is meant, write {}", show(actual)),
        }),
    )
}

fn default_name(model: &Model, test: &Test) -> String {
    let item = test.item.map_or("nothing", |item| model.items.name(item));
    let mut parts = vec![format!("{item} from {}", model.tables.name(test.table))];
    parts.extend(test.inputs.iter().map(|(input, value)| format!("{} = {value}", model.inputs.name(*input))));
    parts.extend(test.statuses.iter().map(|status| format!("with {}", model.statuses.name(*status))));
    parts.extend(match test.horizon {
        Horizon::Within(events) => Some(format!("within {events}")),
        Horizon::LongRun => Some("in the long run".to_owned()),
        _ => None,
    });
    parts.join(", ")
}
