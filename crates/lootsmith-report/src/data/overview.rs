//! What the page knows about the pack as a whole: its tables, items, inputs, statuses and recipes.

use std::collections::BTreeSet;

use lootsmith_core::model::{InputKind, Recipe};
use lootsmith_core::{Model, Player, Value};
use lootsmith_format_native::combat;
use lootsmith_load::Loaded;
use serde::Serialize;

use super::curves::luck_range;
use super::findings::Findings;
use super::report::Report;

#[derive(Serialize)]
pub struct State {
    /// It changes with each load.
    pub revision: u64,
    /// The last version without errors.
    pub pack: Option<PackOverview>,
    /// Why the last save is not in use.
    pub rejected: Option<Findings>,
    /// A sentence for each flag that this version of the pack does not accept.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct PackOverview {
    pub name: String,
    pub version: String,
    /// The lowest and the highest value of the luck slider.
    pub luck: [f64; 2],
    pub tables: Vec<TableEntry>,
    pub items: Vec<ItemEntry>,
    pub inputs: Vec<InputEntry>,
    pub statuses: Vec<StatusEntry>,
    pub recipes: Vec<RecipeEntry>,
    pub findings: Findings,
    /// Whether the odds are for a fresh player.
    pub fresh: bool,
    /// Whether the page has a Combat view.
    pub combat: bool,
    /// Whether the page has an Observed view.
    pub observed: bool,
}

#[derive(Serialize)]
pub struct TableEntry {
    id: String,
    /// Whether the game rolls it. Otherwise only other tables do.
    event: bool,
}

#[derive(Serialize)]
pub struct ItemEntry {
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rarity: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
}

#[derive(Serialize)]
pub struct InputEntry {
    name: String,
    kind: InputKind,
    value: Value,
    min: Option<f64>,
    max: Option<f64>,
    allowed: Vec<Value>,
}

#[derive(Serialize)]
pub struct StatusEntry {
    id: String,
    name: Option<String>,
    /// Whether the scenario's player starts with it.
    given: bool,
}

#[derive(Serialize)]
pub struct RecipeEntry {
    output: String,
    count: u64,
    ingredients: Vec<IngredientEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    station: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<String>,
}

#[derive(Serialize)]
struct IngredientEntry {
    choices: Vec<String>,
    amount: u64,
}

impl PackOverview {
    /// The overview of a page without an Observed view.
    pub fn new(report: &Report<'_>) -> Self {
        let pack = report.pack;
        let model = &pack.model;
        Self {
            name: title(pack),
            version: pack.version().to_owned(),
            luck: luck_range(model, model.tables.ids()),
            tables: tables(model),
            items: items(model),
            inputs: inputs(report),
            statuses: statuses(report),
            recipes: model.recipes.iter().map(|recipe| recipe_entry(model, recipe)).collect(),
            findings: Findings::new(pack, &pack.diagnostics),
            fresh: report.scenario.player == Player::default(),
            combat: combat::solution(pack).is_some(),
            observed: false,
        }
    }
}

/// The pack's name, or else the name of its folder.
pub fn title(pack: &Loaded) -> String {
    pack.name.clone().or_else(|| folder_name(pack)).unwrap_or_else(|| "Loot".to_owned())
}

fn folder_name(pack: &Loaded) -> Option<String> {
    let layer = pack.layers.last()?;
    let folder = layer.folder.as_deref().unwrap_or(layer.label.as_ref());
    Some(folder.file_name()?.to_string_lossy().into_owned())
}

fn tables(model: &Model) -> Vec<TableEntry> {
    let events: BTreeSet<_> = model.entry_tables().into_iter().collect();
    let entries = model
        .tables
        .iter()
        .map(|(table, id, _)| TableEntry { id: id.to_owned(), event: events.contains(&table) });
    entries.collect()
}

fn items(model: &Model) -> Vec<ItemEntry> {
    let entries = model.items.iter().map(|(_, id, item)| ItemEntry {
        id: id.to_owned(),
        name: item.name.clone(),
        kind: item.kind.clone(),
        rarity: item.rarity.clone(),
        tags: item.tags.clone(),
        value: item.value,
    });
    entries.collect()
}

fn inputs(report: &Report<'_>) -> Vec<InputEntry> {
    let entries = report.pack.model.inputs.iter().map(|(id, name, input)| InputEntry {
        name: name.to_owned(),
        kind: input.kind,
        value: report.scenario.inputs.get(id).clone(),
        min: input.min,
        max: input.max,
        allowed: input.allowed.clone(),
    });
    entries.collect()
}

fn statuses(report: &Report<'_>) -> Vec<StatusEntry> {
    let entries = report.pack.model.statuses.iter().map(|(_, id, status)| StatusEntry {
        id: id.to_owned(),
        name: status.name.clone(),
        given: report.scenario.player.statuses.contains_key(id),
    });
    entries.collect()
}

fn recipe_entry(model: &Model, recipe: &Recipe) -> RecipeEntry {
    let ingredients = recipe.ingredients.iter().map(|ingredient| IngredientEntry {
        choices: ingredient.choices.iter().map(|item| model.items.name(*item).to_owned()).collect(),
        amount: ingredient.amount,
    });
    RecipeEntry {
        output: model.items.name(recipe.output.item).to_owned(),
        count: recipe.output.count,
        ingredients: ingredients.collect(),
        station: recipe.station.clone(),
        when: recipe.when.as_ref().map(|when| when.text.to_string()),
    }
}
