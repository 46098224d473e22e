//! A table's chances against luck, and against the number of tries.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use lootsmith_core::model::Reach;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::odds::{Method, Question};
use lootsmith_core::{ItemId, Model, TableId, Value};
use lootsmith_diagnostics::Spanned;
use serde::Serialize;

use super::report::{Report, TableOdds};

const LUCK_STEPS: u32 = 24;
/// Only this many of a table's rarest items get a curve against tries.
const MAX_WAIT_CURVES: usize = 24;

#[derive(Serialize)]
pub struct LuckCurves {
    luck: Vec<Option<f64>>,
    curves: Vec<LuckCurve>,
    /// The least certain method of any point.
    method: Method,
    /// The luck at which the curves stop early, because the odds there are too large to compute.
    #[serde(rename = "stopsAt", skip_serializing_if = "Option::is_none")]
    stops_at: Option<f64>,
}

/// It has a chance and a mean for each luck.
#[derive(Serialize)]
struct LuckCurve {
    item: String,
    chances: Vec<f64>,
    means: Vec<f64>,
}

#[derive(Serialize)]
pub struct WaitCurves {
    /// `None` if the curves are too large to compute.
    method: Option<Method>,
    curves: Vec<WaitCurve>,
}

/// The chance of at least one drop within each number of tries.
#[derive(Serialize)]
struct WaitCurve {
    item: String,
    tries: Vec<u64>,
    chances: Vec<f64>,
}

impl LuckCurves {
    /// `None` for a table that does not read luck. It stops early when `is_wanted` returns false.
    pub fn new(report: &Report<'_>, table: TableId, is_wanted: &dyn Fn() -> bool) -> Option<Self> {
        let model = &report.pack.model;
        if !report.question(table).reads().contains("luck") {
            return None;
        }
        let mut luck = Vec::new();
        let mut summaries = Vec::new();
        let mut method = Method::Exact;
        let mut stops_at = None;
        for value in luck_values(model, table) {
            if !is_wanted() {
                break;
            }
            let mut scenario = report.scenario.clone();
            scenario.inputs.set(LUCK, value.clone());
            let Ok(answer) = Question::new(report.pack.calculator(), table, &scenario).odds() else {
                stops_at = value.number();
                break;
            };
            luck.push(value.number());
            method = method.max(answer.method);
            summaries.push(answer.value);
        }

        let rates = summaries.iter().flat_map(|summary| &summary.items);
        let items: BTreeSet<_> = rates.map(|(item, _)| *item).collect();
        let curves = items.into_iter().map(|item| LuckCurve {
            item: model.items.name(item).to_owned(),
            chances: summaries.iter().map(|summary| rounded(summary.rate(item).chance)).collect(),
            means: summaries.iter().map(|summary| rounded(summary.rate(item).mean)).collect(),
        });
        Some(Self { luck, curves: curves.collect(), method, stops_at })
    }
}

impl WaitCurves {
    /// `None` for a table whose events all have the same odds. The page computes such a curve itself.
    pub fn new(report: &Report<'_>, table: TableId) -> Option<Self> {
        let question = report.question(table);
        if !question.evolves() {
            return None;
        }
        let items = rarest_items(report.odds(table));
        let Ok(answer) = question.waits(&items) else {
            return Some(Self { method: None, curves: Vec::new() });
        };
        let curves = items.iter().zip(&answer.value).map(|(item, points)| WaitCurve {
            item: report.pack.model.items.name(*item).to_owned(),
            tries: points.iter().map(|(tries, _)| *tries).collect(),
            chances: points.iter().map(|(_, chance)| rounded(*chance)).collect(),
        });
        Some(Self { method: Some(answer.method), curves: curves.collect() })
    }
}

/// The lowest and the highest luck to show. They are the input's limits, or else wide enough for every `require_luck`.
pub(super) fn luck_range(model: &Model, tables: impl Iterator<Item = TableId>) -> [f64; 2] {
    let mut low = -2.0_f64;
    let mut high = 10.0_f64;
    for table in tables {
        model.tables[table].root.walk(&mut |row| {
            if let Some(Spanned { value: needed, .. }) = row.rules().require_luck {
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

/// The points of the luck axis, in rising order.
fn luck_values(model: &Model, table: TableId) -> Vec<Value> {
    let input = &model.inputs[LUCK];
    let mut values: Vec<_> = input.allowed.iter().take(LUCK_STEPS as usize).cloned().collect();
    if values.is_empty() {
        let [low, high] = luck_range(model, Reach::of(model, [table]).tables.into_iter());
        for step in 0..=LUCK_STEPS {
            let mut luck = low + (high - low) * f64::from(step) / f64::from(LUCK_STEPS);
            if high - low >= 10.0 {
                luck = luck.round().clamp(low, high);
            }
            // Adding zero turns -0 into 0.
            if let Ok(value) = input.accept(Value::Float(luck + 0.0)) {
                values.push(value);
            }
        }
    }
    values.sort_by(|a, b| a.number().unwrap_or(0.0).total_cmp(&b.number().unwrap_or(0.0)));
    values.dedup();
    values
}

fn rarest_items(odds: &TableOdds) -> Vec<ItemId> {
    let answers = odds.fresh.iter().chain(&odds.long_run);
    let mut rates: Vec<_> = answers.flat_map(|answer| &answer.value.items).collect();
    rates.sort_by(|(_, a), (_, b)| a.chance.total_cmp(&b.chance));
    let distinct: IndexSet<_> = rates.into_iter().map(|(item, _)| *item).collect();
    distinct.into_iter().take(MAX_WAIT_CURVES).collect()
}

/// Keeps eight digits, which halves the size of the JSON. Nothing is rounded to 1, because that would look certain.
fn rounded(figure: f64) -> f64 {
    match format!("{figure:.7e}").parse() {
        Ok(rounded) if rounded != 1.0 => rounded,
        _ => figure,
    }
}
