//! Short ways to write a pack and to check its odds.

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Allowance, Answered, Method, Question, Summary};
use serde_json::{Value, json};

use crate::loaded::Loaded;

/// A pack of these tables, with the items `a`, `b` and `i0` to `i399`.
pub fn pack(tables: Value, script: &str) -> Loaded {
    let names = ["a".to_owned(), "b".to_owned()].into_iter().chain((0..400).map(|index| format!("i{index}")));
    let items: Value = names.map(|id| json!({"id": id})).collect();
    Loaded::new(&json!({"items": items, "loot_tables": tables}), script)
}

pub fn table(main: Value) -> Loaded {
    pack(json!({"main": main}), "")
}

pub fn script(body: &str) -> Loaded {
    pack(json!({"main": {"script": "run"}}), &format!("fn run(ctx) {{ {body} }}"))
}

pub fn rows(count: usize, row: impl Fn(usize, String) -> Value) -> Value {
    (0..count).map(|index| row(index, format!("i{index}"))).collect()
}

#[track_caller]
pub fn exact(pack: &Loaded, horizon: Horizon) -> Summary {
    let answer = pack.ask().over(horizon).odds().expect("there is an answer");
    assert_eq!((answer.method, answer.error), (Method::Exact, 0.0));
    answer.value
}

#[track_caller]
pub fn median_tries(pack: &Loaded, item: &str) -> Option<u64> {
    let answer = pack.ask().tries(pack.item(item), &[0.5]).expect("there is an answer");
    assert_eq!((answer.method, answer.value[0].interval), (Method::Exact, None));
    answer.value[0].events
}

#[track_caller]
pub fn close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-11 * expected, "{found:e}, not {expected:e}");
}

/// The chance of at least one success, 1 - (1 - chance)^tries, in a form that keeps the digits of a tiny chance.
pub fn any(chance: f64, tries: f64) -> f64 {
    -((-chance).ln_1p() * tries).exp_m1()
}

/// The steps that a question takes. Its answer must be exact.
#[track_caller]
pub fn exact_with_steps<T>(
    question: Question<'_>,
    ask: impl FnOnce(Question<'_>) -> Answered<T>,
) -> (T, u64) {
    let allowance = Allowance::default();
    let before = allowance.steps_left();
    let answer = ask(question.with_allowance(&allowance)).expect("there is an answer");

    assert_eq!((answer.method, answer.error), (Method::Exact, 0.0));
    (answer.value, before - allowance.steps_left())
}

/// The value of an answer that must be exact.
#[track_caller]
pub fn exactly<T>(question: Question<'_>, ask: impl FnOnce(Question<'_>) -> Answered<T>) -> T {
    exact_with_steps(question, ask).0
}
