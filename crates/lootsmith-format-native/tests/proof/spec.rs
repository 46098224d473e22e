//! A pack as the tests see it, and its text. The engine gets only the text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use lootsmith_core::Value as Input;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::player::Holding;
use serde_json::{Map, Value, json};

use crate::catalogue::{Formula, Function};
use crate::event::{ID_COUNT, ITEM_COUNT, MOST_ROWS, STATUS_COUNT};
use crate::loaded::Loaded;
use crate::property_catalogue::Assignment;
use crate::stack::{ITEM_FACTS, ItemFacts};
use crate::{catalogue, property_catalogue, stack};

pub const ITEMS: [&str; ITEM_COUNT] = ["a", "b", "c", "d"];
pub const STATUSES: [&str; STATUS_COUNT] = ["s0", "s1"];
/// A table rolls only later ones.
pub const TABLES: [&str; 3] = ["main", "middle", "leaf"];
/// The tables for `with`. They follow the others, in the packs that declare properties.
pub const AFFIX_TABLES: [&str; 2] = ["affixes", "minor"];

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
    /// An item that the player has gained once, and spent.
    pub spent: Option<usize>,
    /// By row of the first deck. It may be more than the row has, as after an edit.
    pub cards_drawn: [u64; MOST_ROWS],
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

#[derive(Default)]
pub struct Row {
    /// No other row of the pack has it.
    pub number: usize,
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
    pub properties: Vec<&'static Assignment>,
    pub with: Option<Box<Row>>,
    pub hook: Option<&'static Function>,
}

#[derive(Default)]
pub enum Source {
    #[default]
    Nothing,
    /// The row has only `properties`.
    Properties,
    Item(usize),
    Table(usize),
    Script(&'static Function),
    Each(Vec<Row>),
    First(Vec<Row>),
    Weighted {
        rows: Vec<Row>,
        out_of: Option<f64>,
        distinct: bool,
    },
    Deck {
        rows: Vec<Row>,
        deck: usize,
        distinct: bool,
    },
}

impl Row {
    pub fn children(&self) -> &[Row] {
        match &self.source {
            Source::Each(rows) | Source::First(rows) => rows,
            Source::Weighted { rows, .. } | Source::Deck { rows, .. } => rows,
            _ => &[],
        }
    }

    /// This row, and then its children, its fallback and its `with`, each with the rows inside it.
    pub fn with_inner_rows(&self) -> Vec<&Row> {
        let inner = self.children().iter().chain(self.fallback.as_deref()).chain(self.with.as_deref());
        [self].into_iter().chain(inner.flat_map(Row::with_inner_rows)).collect()
    }

    fn written_id(&self) -> Option<String> {
        match (self.id, &self.source) {
            (Some(id), _) => Some(format!("id{id}")),
            (None, Source::Deck { deck, .. }) => Some(format!("deck{deck}")),
            (None, _) => None,
        }
    }

    /// What a saved player calls it as a row of a deck, unless an earlier row has the same name.
    fn card_name(&self) -> String {
        let source_name = match &self.source {
            Source::Item(item) => ITEMS[*item],
            Source::Table(table) => table_name(*table),
            Source::Script(script) => script.name,
            Source::Nothing => "nothing",
            _ => "rows",
        };
        self.written_id().unwrap_or_else(|| source_name.to_owned())
    }
}

pub fn table_name(table: usize) -> &'static str {
    TABLES.iter().chain(&AFFIX_TABLES).nth(table).unwrap()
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
    pub fn has_properties(&self) -> bool {
        self.tables.len() > TABLES.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.tables.iter().flat_map(Row::with_inner_rows)
    }

    /// The cards that the first player has drawn, as a saved player has them.
    fn saved_decks(&self) -> BTreeMap<String, BTreeMap<String, u64>> {
        let Some(deck) = self.rows().find(|row| matches!(row.source, Source::Deck { deck: 0, .. })) else {
            return BTreeMap::new();
        };
        let names: Vec<_> = deck.children().iter().map(Row::card_name).collect();
        let mut cards = BTreeMap::new();
        for (index, name) in names.iter().enumerate() {
            let uses = names[..=index].iter().filter(|earlier| *earlier == name).count();
            let id = if uses == 1 { name.clone() } else { format!("{name}#{uses}") };
            cards.insert(id, self.start.cards_drawn[index]);
        }
        cards.retain(|_, drawn| *drawn > 0);
        if cards.is_empty() { BTreeMap::new() } else { BTreeMap::from([(deck.written_id().unwrap(), cards)]) }
    }

    fn row(&self, row: &Row) -> Value {
        let state_rules = row.id.map(|id| self.ids[id]).unwrap_or_default();
        let pity = |pity: Pity| json!({"certain_at": pity.certain_at, "ramp": pity.ramp, "ramp_from": pity.ramp_from});
        let list = |rows: &[Row]| rows.iter().map(|row| self.row(row)).collect::<Value>();
        let mut json = match &row.source {
            Source::Nothing => json!({"item": "nothing"}),
            Source::Properties => json!({}),
            Source::Deck { rows, distinct, .. } => {
                json!({"mode": "deck", "distinct": distinct.then_some(true), "rows": list(rows)})
            }
            Source::Item(item) => json!({"item": ITEMS[*item]}),
            Source::Table(table) => json!({"table": table_name(*table)}),
            Source::Script(script) => json!({"script": script.name}),
            Source::Each(rows) => json!({"mode": "each", "rows": list(rows)}),
            Source::First(rows) => json!({"mode": "first", "rows": list(rows)}),
            Source::Weighted { rows, out_of, distinct } => {
                json!({"out_of": out_of, "distinct": distinct.then_some(true), "rows": list(rows)})
            }
        };
        let assignment =
            |each: &&Assignment| (each.property.to_owned(), serde_json::from_str(each.json).unwrap());
        let properties: Map<_, _> = row.properties.iter().map(assignment).collect();
        let keys = json!({
            "id": row.written_id(),
            "properties": (!properties.is_empty()).then_some(properties),
            "with": row.with.as_ref().map(|row| self.row(row)),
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
        let item = |(index, item): (usize, &Item)| {
            let ItemFacts { rarity, kind, tags, value } = ITEM_FACTS[index];
            json!({"id": ITEMS[index], "rarity": rarity, "type": kind, "value": value,
                   "tags": (!tags.is_empty()).then_some(tags), "grants": item.grants.map(status_name),
                   "while_held": item.while_held.map(status_name)})
        };
        let status = |(id, status): (&&str, &Status)| {
            json!({"id": id, "luck": status.luck, "hook": status.hook.map(|hook| hook.name),
                   "events": status.skips_main.then_some(["leaf"]), "seconds": status.seconds,
                   "uses": status.uses, "max_stacks": status.max_stacks})
        };
        let tables =
            self.tables.iter().enumerate().map(|(table, row)| (table_name(table).to_owned(), self.row(row)));
        let mut data = without_nulls(json!({
            "items": self.items.iter().enumerate().map(item).collect::<Value>(),
            "properties": self.has_properties().then(stack::declarations),
            "statuses": STATUSES.iter().zip(&self.statuses).map(status).collect::<Value>(),
            "loot_tables": tables.collect::<Map<_, _>>(),
        }));
        let text = data.to_string();
        let lists = [
            catalogue::SCRIPTS,
            catalogue::HOOKS,
            property_catalogue::SCRIPTS,
            property_catalogue::AFFIX_SCRIPTS,
            property_catalogue::HOOKS,
        ];
        let functions = lists.into_iter().flatten();
        let used = functions.filter(|function| text.contains(&format!("\"{}\"", function.name)));
        let script = used.map(|function| function.rhai).collect::<BTreeSet<_>>();
        let script = Vec::from_iter(script).join("\n");
        let values =
            catalogue::VALUES.iter().filter(|(name, _)| text.contains(name) || script.contains(name));
        data["values"] = Value::Object(values.map(|(name, text)| (name.to_string(), json!(text))).collect());
        PackText { data, script }
    }

    pub fn load(&self) -> Loaded {
        self.load_text(&self.text())
    }

    /// Loads this text, with the pack's starting point.
    pub fn load_text(&self, text: &PackText) -> Loaded {
        let mut loaded = Loaded::new(&text.data, &text.script);
        let Loaded { model, scenario, .. } = &mut loaded;
        scenario.inputs.set(LUCK, Input::Float(self.start.luck));
        if let Some(status) = self.start.status {
            scenario.grant(model, model.statuses.find(STATUSES[status]).unwrap());
        }
        let holding = |item: usize| {
            let count = u64::from(self.start.owned == Some(item));
            let gained = count + u64::from(self.start.spent == Some(item));
            (gained > 0).then(|| (ITEMS[item].to_owned(), Holding { count, gained }))
        };
        scenario.player.inventory = (0..ITEM_COUNT).filter_map(holding).collect();
        scenario.player.decks = self.saved_decks();
        scenario.player.pity.insert("id0".into(), self.start.misses);
        loaded
    }
}

/// What a failing test prints: enough to try the pack by hand.
impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PackText { data, script } = self.text();
        let Start { luck, status, owned, spent, misses, .. } = self.start;
        write!(out, "\n{data}\n{script}\n--luck {luck} --pity id0={misses}")?;
        if let Some(status) = status {
            write!(out, " --status {}", STATUSES[status])?;
        }
        if let Some(item) = owned {
            write!(out, " --owned {}=1", ITEMS[item])?;
        }
        write!(out, "\nspent: {:?}, cards drawn: {:?}", spent.map(|item| ITEMS[item]), self.saved_decks())
    }
}
