//! A pack as the tests see it, and its text. The engine gets only the text.

use std::collections::BTreeSet;
use std::fmt;

use lootsmith_core::Value as Input;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::player::Holding;
use serde_json::{Map, Value, json};

use crate::catalogue;
use crate::catalogue::{Formula, Function};
use crate::event::{ID_COUNT, ITEM_COUNT, STATUS_COUNT};
use crate::loaded::Loaded;

pub const ITEMS: [&str; ITEM_COUNT] = ["a", "b", "c", "d"];
pub const STATUSES: [&str; STATUS_COUNT] = ["s0", "s1"];
/// A table rolls only later ones.
pub const TABLES: [&str; 3] = ["main", "middle", "leaf"];

pub struct Pack {
    pub tables: Vec<Row>,
    pub items: [Item; ITEMS.len()],
    pub statuses: [Status; STATUSES.len()],
    /// The settings of the rows that give each id.
    pub ids: [StateRules; ID_COUNT],
    pub start: Start,
}

pub struct PackText {
    pub data: Value,
    pub script: String,
}

pub struct Start {
    pub luck: f64,
    pub status: Option<usize>,
    pub owned: Option<usize>,
    /// Failed tries under the first id.
    pub misses: u64,
}

pub struct Item {
    pub grants: Option<usize>,
    pub while_held: Option<usize>,
}

pub struct Status {
    pub luck: f64,
    pub hook: Option<&'static Function>,
    /// Whether its `events` leave out the table `main`.
    pub skips_main: bool,
    pub seconds: Option<u64>,
    pub uses: Option<u64>,
    pub max_stacks: u64,
}

#[derive(Clone, Copy, Default)]
pub struct StateRules {
    pub once: Option<&'static str>,
    pub pity: Option<Pity>,
}

#[derive(Clone, Copy)]
pub struct Pity {
    pub certain_at: Option<u64>,
    pub ramp: Option<f64>,
    pub ramp_from: Option<u64>,
}

pub struct Row {
    pub source: Source,
    pub id: Option<usize>,
    pub when: Option<&'static Formula>,
    pub require_luck: Option<f64>,
    pub chance: Option<Number>,
    pub weight: Option<Number>,
    pub luck_scale: Option<f64>,
    pub rolls: Option<Number>,
    pub count: Option<Number>,
    pub repeat_chance: Option<Number>,
    pub fallback: Option<Box<Row>>,
    pub hook: Option<&'static Function>,
}

pub enum Source {
    Nothing,
    Item(usize),
    Table(usize),
    Script(&'static Function),
    Each(Vec<Row>),
    First(Vec<Row>),
    Weighted { rows: Vec<Row>, out_of: Option<f64>, distinct: bool },
}

#[derive(Clone, Copy)]
pub enum Number {
    Whole(u64),
    Fraction(f64),
    Range(u64, u64),
    Formula(&'static Formula),
}

impl Number {
    fn json(self) -> Value {
        match self {
            Self::Whole(value) => json!(value),
            Self::Fraction(value) => json!(value),
            Self::Range(min, max) => json!({"min": min, "max": max}),
            Self::Formula(formula) => json!(formula.text),
        }
    }
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(list) => list.into_iter().map(without_nulls).collect(),
        Value::Object(map) => {
            let given = map.into_iter().filter(|(_, value)| !value.is_null());
            Value::Object(given.map(|(key, value)| (key, without_nulls(value))).collect())
        }
        other => other,
    }
}

impl Pack {
    fn row(&self, row: &Row) -> Value {
        let state_rules = row.id.map(|id| self.ids[id]).unwrap_or_default();
        let pity = |pity: Pity| json!({"certain_at": pity.certain_at, "ramp": pity.ramp, "ramp_from": pity.ramp_from});
        let list = |rows: &[Row]| rows.iter().map(|row| self.row(row)).collect::<Value>();
        let mut json = match &row.source {
            Source::Nothing => json!({"item": "nothing"}),
            Source::Item(item) => json!({"item": ITEMS[*item]}),
            Source::Table(table) => json!({"table": TABLES[*table]}),
            Source::Script(script) => json!({"script": script.name}),
            Source::Each(rows) => json!({"mode": "each", "rows": list(rows)}),
            Source::First(rows) => json!({"mode": "first", "rows": list(rows)}),
            Source::Weighted { rows, out_of, distinct } => {
                json!({"out_of": out_of, "distinct": distinct.then_some(true), "rows": list(rows)})
            }
        };
        let keys = json!({
            "id": row.id.map(|id| format!("id{id}")),
            "once": state_rules.once,
            "pity": state_rules.pity.map(pity),
            "when": row.when.map(|when| when.text),
            "require_luck": row.require_luck,
            "chance": row.chance.map(Number::json),
            "weight": row.weight.map(Number::json),
            "luck_scale": row.luck_scale,
            "rolls": row.rolls.map(Number::json),
            "count": row.count.map(Number::json),
            "repeat_chance": row.repeat_chance.map(Number::json),
            "fallback": row.fallback.as_ref().map(|row| self.row(row)),
            "hook": row.hook.map(|hook| hook.name),
        });
        json.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        json
    }

    pub fn text(&self) -> PackText {
        let status_name = |status: usize| STATUSES[status];
        let item = |(id, item): (&&str, &Item)| {
            json!({"id": id, "grants": item.grants.map(status_name),
                   "while_held": item.while_held.map(status_name)})
        };
        let status = |(id, status): (&&str, &Status)| {
            json!({"id": id, "luck": status.luck, "hook": status.hook.map(|hook| hook.name),
                   "events": status.skips_main.then_some(["leaf"]), "seconds": status.seconds,
                   "uses": status.uses, "max_stacks": status.max_stacks})
        };
        let tables = TABLES.iter().zip(&self.tables).map(|(name, row)| (name.to_string(), self.row(row)));
        let mut data = without_nulls(json!({
            "items": ITEMS.iter().zip(&self.items).map(item).collect::<Value>(),
            "statuses": STATUSES.iter().zip(&self.statuses).map(status).collect::<Value>(),
            "loot_tables": tables.collect::<Map<_, _>>(),
        }));
        let text = data.to_string();
        let functions = catalogue::SCRIPTS.iter().chain(catalogue::HOOKS);
        let used = functions.filter(|function| text.contains(&format!("\"{}\"", function.name)));
        let script = used.map(|function| function.rhai).collect::<BTreeSet<_>>();
        let script = Vec::from_iter(script).join("\n");
        let values =
            catalogue::VALUES.iter().filter(|(name, _)| text.contains(name) || script.contains(name));
        data["values"] = Value::Object(values.map(|(name, text)| (name.to_string(), json!(text))).collect());
        PackText { data, script }
    }

    pub fn load(&self) -> Loaded {
        let PackText { data, script } = self.text();
        let mut loaded = Loaded::new(&data, &script);
        let Loaded { model, scenario, .. } = &mut loaded;
        scenario.inputs.set(LUCK, Input::Float(self.start.luck));
        if let Some(status) = self.start.status {
            scenario.grant(model, model.statuses.find(STATUSES[status]).unwrap());
        }
        if let Some(item) = self.start.owned {
            scenario.player.inventory =
                [(ITEMS[item].into(), Holding { count: 1, gained: 1 })].into_iter().collect();
        }
        scenario.player.pity.insert("id0".into(), self.start.misses);
        loaded
    }
}

/// What a failing test prints: enough to try the pack by hand.
impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PackText { data, script } = self.text();
        let Start { luck, status, owned, misses } = self.start;
        write!(out, "\n{data}\n{script}\n--luck {luck} --pity id0={misses}")?;
        if let Some(status) = status {
            write!(out, " --status {}", STATUSES[status])?;
        }
        if let Some(item) = owned {
            write!(out, " --owned {}=1", ITEMS[item])?;
        }
        Ok(())
    }
}
