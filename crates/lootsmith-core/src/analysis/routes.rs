//! Every way to get an item, what each costs in events, and what closes the closed ones.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::blockers::{self, Drops};
pub use super::blockers::{Blocker, Cause, Path};
use super::costs::{Cost, Costs};
use crate::actions::crafting;
use crate::model::{
    Horizon, Ingredient, ItemId, Model, Reach, Recipe, ReplacedRecipe, TableId, UnreadRecipe,
};
use crate::odds::{Answer, Calculator, Effort, Method, Question, Rate, Summary};
use crate::plan::Scenario;

pub struct Routes<'a> {
    /// The cheapest first, and closed ones last.
    pub drops: Vec<DropRoute>,
    pub crafts: Vec<CraftRoute<'a>>,
    /// Recipes that a later pack redefined to make something else, and those that are not understood.
    pub unusable: Vec<(Span, Blocker)>,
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
        let drops = self.odds.is_none_or(|odds| odds.rate.chance > 0.0);
        let is_unknown =
            |path: &Path| path.blocker.as_ref().is_some_and(|blocker| blocker.cause == Cause::Unknown);
        (drops || !self.paths.iter().any(is_unknown)).then_some(drops)
    }
}

#[derive(Clone, Copy)]
pub struct DropOdds {
    pub rate: Rate,
    pub method: Method,
    /// Whether it is the long-run rate, which is what pity makes a player's cost.
    pub long_run: bool,
    /// Whether it stops dropping for good, as a row with `once` does. Its rate then gives no cost.
    pub runs_out: bool,
    is_complete: bool,
}

pub struct CraftRoute<'a> {
    pub recipe: &'a Recipe,
    pub blocker: Option<Blocker>,
    /// For each ingredient, the cheapest choice and the events that one of it costs.
    pub ingredients: Vec<(Option<ItemId>, Option<f64>)>,
    /// For one of the output, in the long run. What one table drops is gathered together.
    pub events: Option<f64>,
}

/// Remembers each table's odds between items.
pub struct Router<'a> {
    calculator: &'a Calculator,
    model: &'a Arc<Model>,
    scenario: &'a Scenario,
    effort: Effort,
    entries: Vec<(TableId, Reach)>,
    odds: BTreeMap<(TableId, bool), Option<Answer<Summary>>>,
}

impl<'a> Router<'a> {
    pub fn new(calculator: &'a Calculator, scenario: &'a Scenario, effort: Effort) -> Self {
        let model = calculator.model();
        let active = scenario.player.active_statuses(model, scenario.now());
        let with_reach = |table| {
            let mut reach = Reach::of(model, [table]);
            let statuses = active
                .iter()
                .map(|(status, _)| &model.statuses[*status])
                .filter(|status| status.applies_to(table));
            statuses
                .filter_map(|status| status.hook.as_ref())
                .for_each(|hook| reach.extend(model, &hook.effects));
            (table, reach)
        };
        Self {
            calculator,
            model,
            scenario,
            effort,
            entries: model.entry_tables().into_iter().map(with_reach).collect(),
            odds: BTreeMap::new(),
        }
    }

    pub fn routes(&mut self, item: ItemId) -> Routes<'a> {
        let (model, mut drops) = (self.model, Vec::new());
        let leading = blockers::tables_leading_to(model, item);
        let hooked = blockers::status_paths(model, item, &leading);
        for index in 0..self.entries.len() {
            let (table, may_drop) = (self.entries[index].0, self.entries[index].1.may_drop(item));
            let by_status: Vec<_> =
                hooked.iter().filter(|(status, _)| model.statuses[*status].applies_to(table)).collect();
            if !may_drop && !leading.contains(&table) && by_status.is_empty() {
                continue;
            }
            let odds = self.drop_odds(index, item);
            let seen = match odds.filter(|odds| odds.rate.chance == 0.0) {
                None => Drops::Yes,
                Some(odds) if odds.is_complete => Drops::Never,
                Some(_) => Drops::Unseen,
            };
            let mut paths = blockers::paths(model, self.scenario, table, item, &leading, seen);
            paths.extend(
                by_status
                    .into_iter()
                    .map(|(status, origin)| blockers::through_status(model, self.scenario, *status, *origin)),
            );
            if seen == Drops::Yes || !paths.is_empty() {
                drops.push(DropRoute { table, odds, paths });
            }
        }
        let chance = |route: &DropRoute| route.odds.map_or(0.0, |odds| odds.rate.chance);
        drops.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
        let recipes: Vec<_> = model.recipes.iter().filter(|recipe| recipe.output.item == item).collect();
        let costs = if recipes.is_empty() { Costs::default() } else { self.costs(item) };
        let crafts = recipes.into_iter().map(|recipe| self.craft_route(recipe, &costs)).collect();
        let replaced = model.replaced_recipes.iter().filter(|recipe| recipe.output == item).map(
            |ReplacedRecipe { origin: old, replaced_by: new, .. }| {
                (*old, Blocker::new(Cause::Override, *new, "a later pack redefines this recipe"))
            },
        );
        let unread = model.unread_recipes.iter().filter(|recipe| recipe.output == item).map(
            |UnreadRecipe { origin, reason, .. }| {
                (*origin, Blocker::new(Cause::Unknown, *origin, reason.to_string()))
            },
        );
        Routes { drops, crafts, unusable: replaced.chain(unread).collect() }
    }

    /// Of a table that one of the routes so far has, unless they were too large to compute.
    pub fn fresh_odds(&self, table: TableId) -> Option<&Answer<Summary>> {
        self.odds.get(&(table, false))?.as_ref()
    }

    fn drop_odds(&mut self, entry: usize, item: ItemId) -> Option<DropOdds> {
        let (table, reach) = (self.entries[entry].0, &self.entries[entry].1);
        let question = Question::new(self.calculator, table, self.scenario);
        let mut ask = |long_run: bool, effort| {
            let horizon = if long_run { Horizon::LongRun } else { Horizon::Event };
            let answer = self
                .odds
                .entry((table, long_run))
                .or_insert_with(|| question.over(horizon).with_effort(effort).odds().ok())
                .as_ref()?;
            let (rate, is_complete) = (answer.value.rate(item), answer.is_complete());
            Some(DropOdds { rate, method: answer.method, long_run, runs_out: false, is_complete })
        };
        let fresh = ask(false, self.effort)?;
        let later = match reach.has_pity || reach.has_once_per_player {
            true => ask(true, self.effort),
            // Following an inventory can take seconds.
            false => reach.asks.then(|| ask(true, Effort::Minimal)).flatten(),
        };
        Some(match later {
            Some(later) if later.rate.chance == 0.0 => {
                DropOdds { runs_out: fresh.rate.chance > 0.0 && later.is_complete, ..fresh }
            }
            Some(later) if (later.rate.chance / fresh.rate.chance - 1.0).abs() > 1e-9 => later,
            _ => fresh,
        })
    }

    /// The fewest events for one of each item that the recipes for this item lead back to.
    fn costs(&mut self, item: ItemId) -> Costs {
        let (mut items, mut pending, mut recipes) = (BTreeSet::from([item]), vec![item], Vec::new());
        while let Some(output) = pending.pop() {
            for recipe in self.model.recipes.iter().filter(|recipe| recipe.output.item == output) {
                pending.extend(
                    recipe
                        .ingredients
                        .iter()
                        .flat_map(|ingredient| &ingredient.choices)
                        .filter(|item| items.insert(**item)),
                );
                recipes.extend((output != item && self.blocker(recipe).is_none()).then_some(recipe));
            }
        }
        let mut costs = Costs::default();
        for item in items {
            for entry in 0..self.entries.len() {
                let odds =
                    self.entries[entry].1.may_drop(item).then(|| self.drop_odds(entry, item)).flatten();
                if let Some(odds) = odds.filter(|odds| odds.rate.mean > 0.0 && !odds.runs_out) {
                    costs.offer(item, Cost::of_drop(self.entries[entry].0, item, odds.rate.mean));
                }
            }
        }
        costs.lower_by(&recipes);
        costs
    }

    fn craft_route(&self, recipe: &'a Recipe, costs: &Costs) -> CraftRoute<'a> {
        let priced = |ingredient: &Ingredient| match costs.cheapest(&ingredient.choices) {
            Some((item, cost)) => (Some(item), Some(cost.events())),
            None => (ingredient.choices.first().copied(), None),
        };
        let (ingredients, events) =
            (recipe.ingredients.iter().map(priced).collect(), costs.of(recipe).map(|cost| cost.events()));
        CraftRoute { recipe, blocker: self.blocker(recipe), ingredients, events }
    }

    fn blocker(&self, recipe: &Recipe) -> Option<Blocker> {
        let Scenario { inputs, player, .. } = self.scenario;
        let reason = crafting::closed(self.model, inputs, player, recipe, self.scenario.now())
            .unwrap_or_else(|fault| Some(fault.message))?;
        Some(Blocker::gate(recipe.when.as_ref()?.origin, reason))
    }
}
