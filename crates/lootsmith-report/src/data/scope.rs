//! Which tables, items and recipes a report shows.

use std::collections::BTreeSet;

use lootsmith_core::analysis::routes::is_unlisted_event;
use lootsmith_core::model::{Reach, Recipe, find};
use lootsmith_core::{ItemId, Model, TableId};
use lootsmith_diagnostics::quoted;
use lootsmith_load::Loaded;

pub struct Scope {
    /// The tables that a player can trigger.
    pub events: BTreeSet<TableId>,
    /// The events, and the inner tables unless the report is public.
    pub tables: BTreeSet<TableId>,
    /// Whether the report is for players.
    pub is_public: bool,
    /// A sentence for each of the `only` names that picks no table.
    pub problems: Vec<String>,
    choice: Choice,
}

#[derive(PartialEq)]
enum Choice {
    All,
    /// Those of the last pack, which lies over a game.
    Own,
    Named,
}

impl Scope {
    /// Each of `only` is a table, or the start of some ids and then `*`.
    pub fn new(model: &Model, only: &[String], is_public: bool) -> Self {
        let triggered = triggered_tables(model);
        let mut events = BTreeSet::new();
        let mut problems = Vec::new();
        let choice = if only.iter().any(|name| name == "*") {
            Choice::All
        } else if !only.is_empty() {
            Choice::Named
        } else if model.own_table_count.is_some_and(|own| own > 0 && own < model.tables.len()) {
            Choice::Own
        } else {
            Choice::All
        };
        for name in only {
            match pick(model, name, &triggered) {
                Ok(picked) => events.extend(picked),
                Err(problem) => problems.push(problem),
            }
        }

        let mut tables = BTreeSet::new();
        match choice {
            Choice::All => {
                events.extend(&triggered);
                tables.extend(model.tables.ids());
            }
            Choice::Own => {
                let is_own = |table: &TableId| !model.is_base_table(*table);
                tables = Reach::of(model, model.tables.ids().filter(is_own)).tables;
                events.extend(triggered.iter().copied().filter(is_own));
                // The pack may only add to the game's events, or replace one of their inner tables.
                if events.is_empty() {
                    let rolls_own = |table: &TableId| Reach::of(model, [*table]).tables.iter().any(is_own);
                    events.extend(triggered.iter().copied().filter(rolls_own));
                    tables.extend(&events);
                }
            }
            Choice::Named => tables = Reach::of(model, events.iter().copied()).tables,
        }
        if is_public {
            tables.clone_from(&events);
        }
        // An event that a picked table rolls is still an event.
        events.extend(triggered.into_iter().filter(|table| tables.contains(table)));
        Self { events, tables, is_public, problems, choice }
    }

    /// Whether it has every item of the pack, and not only those of its tables and recipes.
    pub(super) fn has_all_items(&self) -> bool {
        self.choice == Choice::All && !self.is_public
    }

    /// `items` are those of the tables.
    pub(super) fn has_recipe(&self, pack: &Loaded, recipe: &Recipe, items: &BTreeSet<ItemId>) -> bool {
        match self.choice {
            Choice::All => true,
            Choice::Own => {
                pack.layers.last().is_some_and(|own| own.label == pack.sources.text(recipe.origin).pack)
            }
            Choice::Named => recipe.choices().chain([recipe.output.item]).any(|item| items.contains(&item)),
        }
    }
}

fn triggered_tables(model: &Model) -> Vec<TableId> {
    let mut tables = model.entry_tables();
    tables.retain(|table| !is_unlisted_event(model, *table) && !model.is_made_for_with(*table));
    tables
}

/// A name with `*` picks only among the tables that a player can trigger. It may leave out the namespace.
fn pick(model: &Model, name: &str, triggered: &[TableId]) -> Result<Vec<TableId>, String> {
    let Some(start) = name.strip_suffix('*') else { return Ok(vec![find(&model.tables, "table", name)?]) };
    let matches = |table: &TableId| {
        let id = model.tables.name(*table);
        id.starts_with(start) || id.split_once(':').is_some_and(|(_, path)| path.starts_with(start))
    };
    let picked: Vec<_> = triggered.iter().copied().filter(matches).collect();
    if picked.is_empty() {
        return Err(format!("no table that a player can trigger starts with {}", quoted(start)));
    }
    Ok(picked)
}
