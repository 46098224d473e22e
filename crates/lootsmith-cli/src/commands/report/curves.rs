//! A table's chances against luck, and against tries.

use std::collections::BTreeSet;

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::odds::{Answer, Method, Question, Rate, Summary};
use lootsmith_core::{Model, TableId};
use serde_json::{Value, json};

use super::guide::Guide;

const STEPS: u32 = 24;
/// Where a table evolves, this many of its rarest items get a curve against tries.
const MOST_WAITS: usize = 24;

/// The declared limits, or else a range that shows every gate.
pub fn luck_range(model: &Model, tables: impl Iterator<Item = TableId>) -> [f64; 2] {
    let (input, mut low, mut high) = (&model.inputs[LUCK], -2.0_f64, 10.0_f64);
    for table in tables {
        model.tables[table].root.walk(&mut |row| {
            if let Some((needed, _)) = row.rules().require_luck {
                (low, high) = (low.min(needed.floor() - 1.0), high.max(needed.ceil() + 1.0));
            }
        });
    }
    let low = input.min.unwrap_or_else(|| input.max.map_or(low, |max| low.min(max - 10.0)));
    [low, input.max.unwrap_or(high.max(low + 10.0))]
}

/// Null for a table that luck does not move. It breaks off once it is no longer wanted.
pub fn luck(guide: &Guide<'_>, table: TableId, is_wanted: &dyn Fn() -> bool) -> Value {
    let (model, question) = (&guide.pack.model, guide.question(table));
    if !question.reads().contains("luck") {
        return Value::Null;
    }
    let (input, [low, high]) = (
        &model.inputs[LUCK],
        luck_range(model, lootsmith_core::model::Reach::of(model, [table]).tables.into_iter()),
    );
    let at = |step: u32| low + (high - low) * f64::from(step) / f64::from(STEPS);
    let spread =
        (0..=STEPS).map(|step| if high - low >= 10.0 { at(step).round().clamp(low, high) } else { at(step) });
    let mut values: Vec<_> = match &input.allowed[..] {
        [] => spread.filter_map(|luck| input.accept(lootsmith_core::Value::Float(luck + 0.0)).ok()).collect(),
        allowed => allowed.iter().take(STEPS as usize).cloned().collect(),
    };
    values.sort_by(|a, b| a.number().unwrap_or(0.0).total_cmp(&b.number().unwrap_or(0.0)));
    values.dedup();
    let point = |luck: lootsmith_core::Value| {
        let mut scenario = guide.scenario.clone();
        scenario.inputs.set(LUCK, luck.clone());
        Some((luck, Question { scenario: &scenario, ..question }.odds().ok()?))
    };
    let points: Vec<(_, Answer<Summary>)> =
        values.into_iter().take_while(|_| is_wanted()).map_while(point).collect();
    let items: BTreeSet<_> =
        points.iter().flat_map(|(_, odds)| &odds.value.items).map(|(item, _)| *item).collect();
    let curves = items.into_iter().map(|item| {
        let curve = |figure: fn(Rate) -> f64| Value::from_iter(points.iter().map(|(_, odds)| short(figure(odds.value.rate(item)))));
        json!({"item": model.items.name(item), "chances": curve(|rate| rate.chance), "means": curve(|rate| rate.mean)})
    });
    json!({
        "luck": Value::from_iter(points.iter().map(|(luck, _)| luck.number())), "curves": Value::from_iter(curves),
        "method": points.iter().map(|(_, odds)| odds.method).max().unwrap_or(Method::Exact),
    })
}

/// Null for a table whose events are all alike, since the page can work that curve out.
pub fn waits(guide: &Guide<'_>, table: TableId) -> Value {
    let question = guide.question(table);
    if !question.evolves() {
        return Value::Null;
    }
    let odds = guide.odds(table);
    let mut rates: Vec<_> =
        [&odds.fresh, &odds.long_run].into_iter().flatten().flat_map(|odds| &odds.value.items).collect();
    rates.sort_by(|a, b| a.1.chance.total_cmp(&b.1.chance));
    let items: Vec<_> = rates
        .into_iter()
        .map(|(item, _)| *item)
        .collect::<indexmap::IndexSet<_>>()
        .into_iter()
        .take(MOST_WAITS)
        .collect();
    let Ok(answer) = question.waits(&items) else { return json!({"method": Method::Exact, "curves": []}) };
    let curves = items.iter().zip(&answer.value).map(|(item, points)| {
        let (tries, chances): (Vec<_>, Vec<_>) =
            points.iter().map(|(tries, chance)| (*tries, short(*chance))).unzip();
        json!({"item": guide.pack.model.items.name(*item), "tries": tries, "chances": chances})
    });
    json!({"method": answer.method, "curves": Value::from_iter(curves)})
}

/// More digits than any chart shows, and half the bytes. What is not certain stays so.
fn short(figure: f64) -> f64 {
    format!("{figure:.7e}").parse().ok().filter(|short| *short != 1.0).unwrap_or(figure)
}
