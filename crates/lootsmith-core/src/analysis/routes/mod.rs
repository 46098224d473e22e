//! Every way to get an item, what each costs in events, and what closes the closed ones.

mod blocker;
mod costs;
mod drop_odds;
mod paths;
mod target;

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

pub use blocker::{Blocker, Cause};
pub use drop_odds::DropOdds;
pub use paths::Path;

use crate::actions::crafting;
use crate::model::{Horizon, Ingredient, ItemId, Model, Recipe, TableId};
use crate::odds::{Answer, Calculator, Effort, Question, Summary};
use crate::plan::Scenario;
use costs::{Cost, Costs};
use drop_odds::EntryTable;
use paths::{Evidence, find_paths};
use target::Target;

pub struct Routes<'a> {
    /// The likeliest comes first, and closed ones come last.
    pub drops: Vec<DropRoute>,
    pub crafts: Vec<CraftRoute<'a>>,
    /// Recipes that a later pack redefined to make something else, and those that are not understood.
    pub unusable: Vec<UnusableRecipe>,
}

pub struct UnusableRecipe {
    pub origin: Span,
    pub blocker: Blocker,
}

pub struct DropRoute {
    pub table: TableId,
    /// `None` if the odds are too large to compute.
    pub odds: Option<DropOdds>,
    /// The rows that lead to the item.
    pub paths: Vec<Path>,
}

impl DropRoute {
    /// `None` if the files cannot tell.
    pub fn is_open(&self) -> Option<bool> {
        if self.odds.is_none_or(|odds| odds.rate.chance > 0.0) {
            return Some(true);
        }
        let mut blockers = self.paths.iter().filter_map(|path| path.blocker.as_ref());
        if blockers.any(|blocker| blocker.cause == Cause::Unknown) { None } else { Some(false) }
    }
}

pub struct CraftRoute<'a> {
    pub recipe: &'a Recipe,
    pub blocker: Option<Blocker>,
    /// In the order of the recipe's ingredients.
    pub ingredients: Vec<IngredientCost>,
    /// The average number of events for one item of the output.
    pub events: Option<f64>,
    /// The tables that those events roll.
    pub tables: Vec<CostTable>,
}

pub struct CostTable {
    pub table: TableId,
    /// The long run if that was computed, and otherwise one event.
    pub horizon: Horizon,
}

pub struct IngredientCost {
    /// The cheapest choice, or the first if none has a known cost. `None` if the choices are not known.
    pub item: Option<ItemId>,
    /// The average number of events for one of it.
    pub events: Option<f64>,
}

/// Finds routes. It keeps each table's odds for the next item.
pub struct Router<'a> {
    model: &'a Arc<Model>,
    scenario: &'a Scenario,
    tables: Vec<EntryTable<'a>>,
}

impl<'a> Router<'a> {
    pub fn new(calculator: &'a Calculator, scenario: &'a Scenario, effort: Effort) -> Self {
        let model = calculator.model();
        let entry_table =
            |table| EntryTable::new(Question::new(calculator, table, scenario).with_effort(effort));
        Self { model, scenario, tables: model.entry_tables().into_iter().map(entry_table).collect() }
    }

    pub fn routes(&self, item: ItemId) -> Routes<'a> {
        Routes {
            drops: self.drop_routes(item),
            crafts: self.craft_routes(item),
            unusable: self.unusable_recipes(item),
        }
    }

    /// The odds of the first event of a table that a route has. `None` if they are too large to compute.
    pub fn fresh_odds(&self, table: TableId) -> Option<&Answer<Summary>> {
        self.tables.iter().find(|entry| entry.id() == table)?.known_odds()
    }

    fn drop_routes(&self, item: ItemId) -> Vec<DropRoute> {
        let target = Target::new(self.model, item);
        let mut routes: Vec<_> =
            self.tables.iter().filter_map(|table| self.drop_route(table, &target)).collect();
        let chance = |route: &DropRoute| route.odds.map_or(0.0, |odds| odds.rate.chance);
        routes.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
        routes
    }

    fn drop_route(&self, entry: &EntryTable<'_>, target: &Target) -> Option<DropRoute> {
        let table = entry.id();
        let status_paths = self.status_paths(table, target);
        if !entry.may_drop(target.item) && !target.is_in_table(table) && status_paths.is_empty() {
            return None;
        }
        let odds = entry.drop_odds(target.item);
        let evidence = match odds {
            Some(odds) if odds.rate.chance == 0.0 && odds.is_complete => Evidence::NeverDrops,
            Some(odds) if odds.rate.chance == 0.0 => Evidence::NotSeen,
            _ => Evidence::MayDrop,
        };
        let mut paths = find_paths(self.model, self.scenario, table, target, evidence);
        paths.extend(status_paths);
        if paths.is_empty() && evidence != Evidence::MayDrop {
            return None;
        }
        Some(DropRoute { table, odds, paths })
    }

    /// A path for each status whose hook may give the item in an event of this table.
    fn status_paths(&self, table: TableId, target: &Target) -> Vec<Path> {
        let mut paths = Vec::new();
        for (id, name, status) in self.model.statuses.iter() {
            if let Some(hook) = &status.hook
                && status.applies_to(table)
                && let Some(origin) = target.find_in_script(&hook.effects)
            {
                let active_statuses = self.scenario.player.active_statuses(self.model, self.scenario.now());
                let blocker = if active_statuses.iter().any(|active| active.id == id) {
                    None
                } else {
                    Some(Blocker::gate(status.origin, format!("a further way needs the status {name}")))
                };
                paths.push(Path { through: Vec::new(), origin, blocker });
            }
        }
        paths
    }

    fn craft_routes(&self, item: ItemId) -> Vec<CraftRoute<'a>> {
        let recipes: Vec<_> = self.recipes_for(item).collect();
        if recipes.is_empty() {
            return Vec::new();
        }
        let costs = self.ingredient_costs(item);
        let ingredient_cost = |ingredient: &Ingredient| match costs.cheapest(&ingredient.choices) {
            Some(cheapest) => IngredientCost { item: Some(cheapest.item), events: Some(cheapest.events) },
            None => IngredientCost { item: ingredient.choices.first().copied(), events: None },
        };
        let mut routes = Vec::new();
        for recipe in recipes {
            let cost = costs.of_recipe(recipe);
            routes.push(CraftRoute {
                recipe,
                blocker: self.recipe_blocker(recipe),
                ingredients: recipe.ingredients.iter().map(ingredient_cost).collect(),
                events: cost.as_ref().map(Cost::events),
                tables: cost.map(|cost| self.tables_of(&cost)).unwrap_or_default(),
            });
        }
        routes
    }

    fn tables_of(&self, cost: &Cost) -> Vec<CostTable> {
        let used = self.tables.iter().filter(|entry| cost.uses_table(entry.id()));
        used.map(|entry| CostTable { table: entry.id(), horizon: entry.known_horizon() }).collect()
    }

    /// The lowest cost of each ingredient of the item's recipes, of their ingredients, and so on.
    fn ingredient_costs(&self, item: ItemId) -> Costs {
        let mut needed_items = BTreeSet::from([item]);
        let mut pending = vec![item];
        let mut open_recipes = Vec::new();
        while let Some(output) = pending.pop() {
            for recipe in self.recipes_for(output) {
                for &choice in recipe.ingredients.iter().flat_map(|ingredient| &ingredient.choices) {
                    if needed_items.insert(choice) {
                        pending.push(choice);
                    }
                }
                if output != item && self.recipe_blocker(recipe).is_none() {
                    open_recipes.push(recipe);
                }
            }
        }

        let mut costs = Costs::default();
        for needed in needed_items {
            for table in self.tables.iter().filter(|table| table.may_drop(needed)) {
                if let Some(odds) = table.drop_odds(needed)
                    && odds.rate.mean > 0.0
                    && !odds.runs_out
                {
                    costs.offer(needed, Cost::of_drop(table.id(), needed, odds.rate.mean));
                }
            }
        }
        costs.offer_recipes(&open_recipes);
        costs
    }

    fn recipes_for(&self, item: ItemId) -> impl Iterator<Item = &'a Recipe> {
        self.model.recipes.iter().filter(move |recipe| recipe.output.item == item)
    }

    fn recipe_blocker(&self, recipe: &Recipe) -> Option<Blocker> {
        let Scenario { inputs, player, .. } = self.scenario;
        let reason = match crafting::why_closed(self.model, inputs, player, recipe, self.scenario.now()) {
            Ok(reason) => reason?,
            Err(fault) => fault.message,
        };
        Some(Blocker::gate(recipe.when.as_ref()?.origin, reason))
    }

    fn unusable_recipes(&self, item: ItemId) -> Vec<UnusableRecipe> {
        let mut unusable = Vec::new();
        for recipe in self.model.replaced_recipes.iter().filter(|recipe| recipe.output == item) {
            let blocker =
                Blocker::new(Cause::Override, recipe.replaced_by, "a later pack redefines this recipe");
            unusable.push(UnusableRecipe { origin: recipe.origin, blocker });
        }
        for recipe in self.model.unread_recipes.iter().filter(|recipe| recipe.output == item) {
            let blocker = Blocker::new(Cause::Unknown, recipe.origin, recipe.reason.to_string());
            unusable.push(UnusableRecipe { origin: recipe.origin, blocker });
        }
        unusable
    }
}
