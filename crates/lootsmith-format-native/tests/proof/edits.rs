//! A table that an edit is judged not to reach must have the same odds in both versions.

use std::cell::Cell;

use lootsmith_core::analysis::diff::{Edit, Side};
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::odds::{Effort, Horizon, Question};
use lootsmith_core::{Scenario, Value as Input};
use lootsmith_format::Checked;
use serde_json::{Value, json};

use crate::generate::for_packs;
use crate::loaded::check;
use crate::spec::{ITEMS, PackText, STATUSES, TABLES};

/// A pack has hundreds of possible edits. About this many of them are tried.
const EDITS_OF_A_PACK: usize = 16;

#[test]
fn a_table_that_an_edit_does_not_reach_keeps_its_odds() {
    let unreached = Cell::new(0);
    let packs = for_packs(13, 12, |pack| {
        let text = pack.text();
        let old = check(&text.data, &text.script);
        for edited in edits(&text) {
            let new = check(&edited.data, &edited.script);
            if new.has_errors() {
                continue;
            }
            let reached = reached_tables(&old, &new);
            for table in TABLES.into_iter().filter(|table| !reached.iter().any(|name| name == table)) {
                unreached.update(|count| count + 1);
                let PackText { data, script } = &edited;
                assert_eq!(figures(&old, table), figures(&new, table), "{table} in\n{data}\n{script}");
            }
        }
    });
    assert!(unreached.get() > 5 * packs, "only {} tables were judged unreached", unreached.get());
}

fn reached_tables(old: &Checked, new: &Checked) -> Vec<String> {
    let old_scenario = Scenario::new(&old.model);
    let new_scenario = Scenario::new(&new.model);
    let edit =
        Edit::between(Side::new(old.calculator(), &old_scenario), Side::new(new.calculator(), &new_scenario));
    edit.tables.iter().map(|table| table.name.to_owned()).collect()
}

/// The odds of a fresh player, and of a lucky one with each status.
fn figures(pack: &Checked, table: &str) -> Vec<String> {
    let model = &pack.model;
    let mut scenarios = vec![Scenario::new(model)];
    for status in STATUSES {
        let mut scenario = Scenario::new(model);
        scenario.inputs.set(LUCK, Input::Float(1.0));
        if let Some(status) = model.statuses.find(status) {
            scenario.grant(model, status);
        }
        scenarios.push(scenario);
    }
    let mut figures = Vec::new();
    for scenario in &scenarios {
        let question = Question::new(pack.calculator(), model.tables.find(table).unwrap(), scenario);
        if let Ok(odds) = question.over(Horizon::Within(3)).with_effort(Effort::Minimal).odds() {
            for item in ITEMS {
                let rate = model.items.find(item).map(|item| odds.value.rate(item)).unwrap_or_default();
                figures.push(format!("{item} {:.6} {:.6}", rate.chance, rate.mean));
            }
        }
    }
    figures
}

/// Each changes one thing. Rows are the most of a pack, so they get only half of the edits.
fn edits(text: &PackText) -> Vec<PackText> {
    let with_data = |data| PackText { data, script: text.script.clone() };
    let mut of_rows = Vec::new();
    let mut others = Vec::new();
    for data in variants(&text.data) {
        let list = if data["loot_tables"] == text.data["loot_tables"] { &mut others } else { &mut of_rows };
        list.push(with_data(data));
    }
    for script in texts_with_another_digit(&text.script) {
        others.push(PackText { data: text.data.clone(), script });
    }
    let mut patched = text.data.clone();
    patched["patches"] = json!([{"table": "leaf", "scale": {"a": 0.5}, "optional": true}]);
    others.push(with_data(patched));

    let some = |list: Vec<PackText>| {
        let step = 1 + 2 * list.len() / EDITS_OF_A_PACK;
        list.into_iter().rev().step_by(step)
    };
    some(of_rows).chain(some(others)).collect()
}

/// The value with one key removed, or with one number or text changed.
fn variants(value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::Number(number) => {
            all.push(
                number
                    .as_u64()
                    .map_or_else(|| json!(number.as_f64().unwrap() / 2.0), |whole| json!(whole + 1)),
            );
        }
        Value::String(text) if text == ITEMS[0] => all.push(json!(ITEMS[1])),
        Value::String(text) => all.extend(texts_with_another_digit(text).into_iter().map(Value::String)),
        Value::Array(list) => {
            for (index, entry) in list.iter().enumerate() {
                for variant in variants(entry) {
                    let mut copy = value.clone();
                    copy[index] = variant;
                    all.push(copy);
                }
            }
        }
        Value::Object(map) => {
            for (key, entry) in map.iter().filter(|(key, _)| *key != "id") {
                if !["item", "rows"].contains(&key.as_str()) && !entry.is_object() {
                    let mut copy = map.clone();
                    copy.remove(key);
                    all.push(Value::Object(copy));
                }
                for variant in variants(entry) {
                    let mut copy = value.clone();
                    copy[key] = variant;
                    all.push(copy);
                }
            }
        }
        Value::Null | Value::Bool(_) => {}
    }
    all
}

fn texts_with_another_digit(text: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for (offset, digit) in text.match_indices(|character: char| character.is_ascii_digit()) {
        let other = if digit == "1" { "0" } else { "1" };
        texts.push(format!("{}{other}{}", &text[..offset], &text[offset + 1..]));
    }
    texts
}
