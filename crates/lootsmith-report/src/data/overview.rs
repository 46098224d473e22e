//! What the page knows about the pack as a whole: its tables, items, inputs, statuses and recipes.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::{Formula, InputKind, Recipe};
use lootsmith_core::{ItemId, Model, Player, TableId, Value};
use lootsmith_format_native::combat;
use lootsmith_load::Loaded;
use serde::Serialize;

use super::findings::Findings;
use super::report::Report;

#[derive(Serialize)]
pub struct State {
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
    /// Whether it is for players.
    pub public: bool,
    /// The lowest and the highest value of the luck slider.
    pub luck: [f64; 2],
    pub tables: Vec<TableEntry>,
    /// How many tables the report leaves out. A public guide does not tell.
    #[serde(rename = "hiddenTables")]
    pub hidden_tables: usize,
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
    /// Whether a player can trigger it.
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
    /// The formula. A public guide says only that there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<String>,
    /// Its place among all the recipes for its output.
    index: usize,
}

#[derive(Serialize)]
struct IngredientEntry {
    choices: Vec<String>,
    amount: u64,
}

impl PackOverview {
    /// The overview of a page without an Observed view. `dropped` has the items that are known to drop, although no
    /// row may name them.
    pub fn new(report: &Report<'_>, dropped: BTreeSet<ItemId>) -> Self {
        let pack = report.pack;
        let model = &pack.model;
        let scope = &report.scope;
        let mut items = dropped;
        if scope.has_all_items() {
            items.extend(model.items.ids());
        } else {
            items.extend(scope.tables.iter().flat_map(|table| report.reach(*table).items));
        }
        let mut recipes = Vec::new();
        let mut of_recipes = BTreeSet::new();
        let mut counts = BTreeMap::new();
        for recipe in &model.recipes {
            let count = counts.entry(recipe.output.item).or_insert(0);
            if scope.has_recipe(pack, recipe, &items) {
                recipes.push(recipe_entry(report, recipe, *count));
                of_recipes.extend(recipe.choices().chain([recipe.output.item]));
            }
            *count += 1;
        }
        items.append(&mut of_recipes);

        let table_entry = |table: &TableId| TableEntry {
            id: report.table_name(*table),
            event: scope.events.contains(table),
        };
        let mut overview = Self {
            name: title(pack),
            public: scope.is_public,
            luck: report.luck_range(),
            tables: scope.tables.iter().map(table_entry).collect(),
            hidden_tables: 0,
            items: items.into_iter().map(|item| item_entry(model, item)).collect(),
            inputs: inputs(report),
            statuses: Vec::new(),
            recipes,
            findings: Findings::default(),
            fresh: report.scenario.player == Player::default(),
            combat: false,
            observed: false,
        };
        if scope.is_public {
            // Only luck is drawn.
            overview.inputs.truncate(1);
        } else {
            overview.hidden_tables = model.tables.len() - scope.tables.len();
            overview.statuses = statuses(report);
            overview.findings = Findings::new(pack, &pack.diagnostics);
            overview.combat = combat::solution(pack).is_some();
        }
        overview
    }

    /// The ids of the items that its recipes make.
    pub fn crafted_items(&self) -> BTreeSet<&str> {
        self.recipes.iter().map(|recipe| recipe.output.as_str()).collect()
    }
}

/// The pack's name, or else the name of its folder or archive.
pub fn title(pack: &Loaded) -> String {
    pack.name.clone().or_else(|| folder_name(pack)).unwrap_or_else(|| "Loot".to_owned())
}

fn folder_name(pack: &Loaded) -> Option<String> {
    let layer = pack.layers.last()?;
    let path = layer.folder.as_deref().unwrap_or(layer.label.as_ref());
    let name = if layer.is_archive { path.file_stem() } else { path.file_name() };
    Some(name?.to_string_lossy().into_owned())
}

fn item_entry(model: &Model, id: ItemId) -> ItemEntry {
    let item = &model.items[id];
    ItemEntry {
        id: model.items.name(id).to_owned(),
        name: item.name.clone(),
        kind: item.kind.clone(),
        rarity: item.rarity.clone(),
        tags: item.tags.clone(),
        value: item.value,
    }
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

fn recipe_entry(report: &Report<'_>, recipe: &Recipe, index: usize) -> RecipeEntry {
    let model = &report.pack.model;
    let describe =
        |when: &Formula| if report.scope.is_public { "a condition is met" } else { &when.text }.to_owned();
    let ingredients = recipe.ingredients.iter().map(|ingredient| IngredientEntry {
        choices: ingredient.choices.iter().map(|item| model.items.name(*item).to_owned()).collect(),
        amount: ingredient.amount,
    });
    RecipeEntry {
        output: model.items.name(recipe.output.item).to_owned(),
        count: recipe.output.count,
        ingredients: ingredients.collect(),
        station: recipe.station.clone(),
        when: recipe.when.as_ref().map(describe),
        index,
    }
}
