//! A table's odds against luck.

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::odds::{Allowance, Method, Question};
use lootsmith_core::{Model, TableId, Value};
use lootsmith_diagnostics::Spanned;
use serde::Serialize;

use super::rate_list::{RateList, rounded};
use super::report::Report;

const LUCK_STEPS: usize = 24;
const DIGITS: usize = 8;

#[derive(Serialize)]
pub struct LuckCurves {
    points: Vec<LuckPoint>,
    /// The least certain method of any point.
    method: Method,
    /// The lucks at which the odds are too large to compute.
    gaps: Vec<f64>,
}

#[derive(Serialize)]
struct LuckPoint {
    luck: f64,
    #[serde(flatten)]
    rates: RateList,
    /// The chance that the event fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<f64>,
}

impl LuckCurves {
    /// `None` for a table that does not read luck. It stops early when `is_wanted` returns false.
    pub fn new(report: &Report<'_>, table: TableId, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        if !report.question(table).reads().contains("luck") {
            return None;
        }
        let mut curves = Self { points: Vec::new(), method: Method::Exact, gaps: Vec::new() };
        let values = luck_values(report);
        let allowance = Allowance::default();
        for (index, value) in values.iter().enumerate().take_while(|_| is_wanted()) {
            let luck = value.number().unwrap_or_default();
            let mut scenario = report.scenario.clone();
            scenario.inputs.set(LUCK, value.clone());
            let share = allowance.for_one_of(values.len() - index);
            let question = Question::new(report.pack.calculator(), table, &scenario).with_allowance(&share);
            let answer = question.odds().ok();
            let Some(answer) =
                answer.filter(|answer| answer.is_accurate() || answer.method != Method::Bounded)
            else {
                curves.gaps.push(luck);
                continue;
            };
            let mut rates = RateList::new(report, &question, &format!("luck {luck}"), &answer.value.items);
            for item in &mut rates.items {
                item.rate.chance = rounded(item.rate.chance, DIGITS);
                item.rate.mean = rounded(item.rate.mean, DIGITS);
            }
            let failure = Some(answer.value.failure).filter(|failure| *failure > 0.0);
            curves.points.push(LuckPoint { luck, rates, failure });
            curves.method = curves.method.max(answer.method);
        }
        Some(curves)
    }
}

/// The input's limits, or else a range that is wide enough for `own_luck` and for every `require_luck`.
pub(super) fn luck_range(model: &Model, own_luck: f64) -> [f64; 2] {
    let mut low = own_luck.floor().min(-2.0);
    let mut high = own_luck.ceil().max(10.0);
    for (_, _, table) in model.tables.iter() {
        table.root.walk(&mut |row| {
            if let Some(Spanned { value: needed, .. }) = row.require_luck {
                low = low.min(needed.floor() - 1.0);
                high = high.max(needed.ceil() + 1.0);
            }
        });
    }
    let input = &model.inputs[LUCK];
    match (input.min, input.max) {
        (Some(min), Some(max)) => [min, max],
        (Some(min), None) => [min, high.max(min + 10.0)],
        (None, Some(max)) => [low.min(max - 10.0), max],
        (None, None) => [low, high],
    }
}

/// The points of the luck axis, in rising order. The report's own luck is one of them.
fn luck_values(report: &Report<'_>) -> Vec<Value> {
    let input = &report.pack.model.inputs[LUCK];
    let by_size = |a: &Value, b: &Value| a.number().unwrap_or(0.0).total_cmp(&b.number().unwrap_or(0.0));
    let mut allowed = input.allowed.clone();
    allowed.sort_by(by_size);
    let [low, high] = report.luck_range();

    let mut values = vec![report.scenario.inputs.get(LUCK).clone()];
    for step in 0..=LUCK_STEPS {
        if let Some(last) = allowed.len().checked_sub(1) {
            values.push(allowed[last * step / LUCK_STEPS].clone());
            continue;
        }
        let mut luck = low + (high - low) * step as f64 / LUCK_STEPS as f64;
        if high - low >= 10.0 {
            luck = luck.round().clamp(low, high);
        }
        // Adding zero turns -0 into 0.
        values.extend(input.accept(Value::Float(luck + 0.0)).ok());
    }
    values.sort_by(by_size);
    values.dedup();
    values
}
