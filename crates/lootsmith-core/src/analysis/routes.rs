//! Every way to get an item, what each costs in events, and what closes the closed ones.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::blockers;
pub use super::blockers::{Blocker, Cause, Path};
use crate::model::{Reach, Recipe};
use crate::odds::{Answer, Effort, Horizon, Method, Question, Rate, Summary};
use crate::{ItemId, Model, Origin, Scenario, TableId, crafting};

pub struct Routes<'a> {
    /// The cheapest first, and closed ones last.
    pub drops: Vec<DropRoute>,
    pub crafts: Vec<CraftRoute<'a>>,
    /// Recipes that a later pack redefined to make something else, and those that are not understood.
    pub unusable: Vec<(Origin, Blocker)>,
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
}

pub struct CraftRoute<'a> {
    pub recipe: &'a Recipe,
    pub blocker: Option<Blocker>,
    /// For each ingredient, the cheapest choice and the events that one of it costs.
    pub ingredients: Vec<(Option<ItemId>, Option<f64>)>,
    /// For one of the output, with each ingredient gathered on its own.
    pub events: Option<f64>,
}

/// Remembers each table's odds between items.
pub struct Router<'a> {
    model: &'a Arc<Model>,
    scenario: &'a Scenario,
    effort: Effort,
    entries: Vec<(TableId, Reach)>,
    odds: BTreeMap<(TableId, bool), Option<Answer<Summary>>>,
}

impl<'a> Router<'a> {
    pub fn new(model: &'a Arc<Model>, scenario: &'a Scenario, effort: Effort) -> Self {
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
            let drops_now = odds.is_none_or(|odds| odds.rate.chance > 0.0);
            let mut paths = blockers::paths(model, self.scenario, table, item, &leading, drops_now);
            paths.extend(
                by_status
                    .into_iter()
                    .map(|(status, origin)| blockers::through_status(model, self.scenario, *status, *origin)),
            );
            if drops_now || !paths.is_empty() {
                drops.push(DropRoute { table, odds, paths });
            }
        }
        let chance = |route: &DropRoute| route.odds.map_or(0.0, |odds| odds.rate.chance);
        drops.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
        let recipes: Vec<_> = model.recipes.iter().filter(|recipe| recipe.output.item == item).collect();
        let costs = if recipes.is_empty() { BTreeMap::new() } else { self.costs(item) };
        let crafts = recipes.into_iter().map(|recipe| self.craft_route(recipe, &costs)).collect();
        let replaced =
            model.replaced_recipes.iter().filter(|(output, ..)| *output == item).map(|(_, old, new)| {
                (*old, Blocker::gate(*new, "a later pack redefines this recipe").because(Cause::Override))
            });
        let unread =
            model.unread_recipes.iter().filter(|(output, ..)| *output == item).map(|(_, origin, reason)| {
                (*origin, Blocker::gate(*origin, reason.to_string()).because(Cause::Unknown))
            });
        Routes { drops, crafts, unusable: replaced.chain(unread).collect() }
    }

    /// Of a table that one of the routes so far has, unless they were too large to compute.
    pub fn fresh_odds(&self, table: TableId) -> Option<&Answer<Summary>> {
        self.odds.get(&(table, false))?.as_ref()
    }

    fn drop_odds(&mut self, entry: usize, item: ItemId) -> Option<DropOdds> {
        let (table, has_pity) = (self.entries[entry].0, self.entries[entry].1.has_pity);
        let question = Question::new(self.model, table, self.scenario).with_effort(self.effort);
        let mut ask = |long_run: bool| {
            let horizon = if long_run { Horizon::LongRun } else { Horizon::Event };
            let answer = self
                .odds
                .entry((table, long_run))
                .or_insert_with(|| question.over(horizon).odds().ok())
                .as_ref()?;
            Some(DropOdds { rate: answer.value.rate(item), method: answer.method, long_run })
        };
        let fresh = ask(false)?;
        let differs = |later: &DropOdds| {
            later.rate.chance > 0.0 && (later.rate.chance / fresh.rate.chance - 1.0).abs() > 1e-9
        };
        has_pity.then(|| ask(true)).flatten().filter(differs).or(Some(fresh))
    }

    /// The fewest events for one of each item that the recipes for this item lead back to.
    fn costs(&mut self, item: ItemId) -> BTreeMap<ItemId, f64> {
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
        let mut costs = BTreeMap::new();
        for item in items {
            let entries: Vec<_> =
                (0..self.entries.len()).filter(|entry| self.entries[*entry].1.may_drop(item)).collect();
            let best = entries
                .into_iter()
                .filter_map(|entry| self.drop_odds(entry, item))
                .map(|odds| odds.rate.mean)
                .fold(0.0, f64::max);
            costs.extend((best > 0.0).then(|| (item, 1.0 / best)));
        }
        // As many rounds as recipes settle every chain, and cut a loop that gains off.
        for _ in 0..recipes.len() {
            let mut lowered = false;
            for recipe in recipes.iter().rev() {
                let known = costs.get(&recipe.output.item).copied().unwrap_or(f64::INFINITY);
                if let Some(cost) = price(recipe, &costs).1.filter(|cost| *cost < known * (1.0 - 1e-9)) {
                    costs.insert(recipe.output.item, cost);
                    lowered = true;
                }
            }
            if !lowered {
                break;
            }
        }
        costs
    }

    fn craft_route(&self, recipe: &'a Recipe, costs: &BTreeMap<ItemId, f64>) -> CraftRoute<'a> {
        let (ingredients, events) = price(recipe, costs);
        CraftRoute { recipe, blocker: self.blocker(recipe), ingredients, events }
    }

    fn blocker(&self, recipe: &Recipe) -> Option<Blocker> {
        let Scenario { inputs, player, .. } = self.scenario;
        let reason = crafting::closed(self.model, inputs, player, recipe, self.scenario.now())
            .unwrap_or_else(|fault| Some(fault.message))?;
        Some(Blocker::gate(recipe.when.as_ref()?.origin, reason))
    }
}

type Priced = (Vec<(Option<ItemId>, Option<f64>)>, Option<f64>);

fn price(recipe: &Recipe, costs: &BTreeMap<ItemId, f64>) -> Priced {
    let cheapest = |choices: &[ItemId]| {
        let best = choices
            .iter()
            .filter_map(|item| Some((*item, *costs.get(item)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or((choices.first().copied(), None), |(item, cost)| (Some(item), Some(cost)))
    };
    let ingredients: Vec<_> =
        recipe.ingredients.iter().map(|ingredient| cheapest(&ingredient.choices)).collect();
    let total: Option<f64> = ingredients
        .iter()
        .zip(&recipe.ingredients)
        .map(|((_, cost), ingredient)| Some((*cost)? * ingredient.amount as f64))
        .sum();
    (ingredients, total.map(|total| total / recipe.output.count as f64))
}
