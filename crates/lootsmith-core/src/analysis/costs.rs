//! What items cost in events, on average over endless play.

use std::collections::BTreeMap;

use crate::model::{ItemId, Recipe, TableId};

/// The events of each table that each dropped item takes.
#[derive(Default)]
pub(super) struct Cost(BTreeMap<(TableId, ItemId), f64>);

impl Cost {
    pub fn of_drop(table: TableId, item: ItemId, mean: f64) -> Self {
        Self([((table, item), 1.0 / mean)].into())
    }

    /// A table's items drop side by side, so only the slowest counts.
    pub fn events(&self) -> f64 {
        let mut slowest = BTreeMap::<TableId, f64>::new();
        for ((table, _), events) in &self.0 {
            slowest.entry(*table).and_modify(|most| *most = most.max(*events)).or_insert(*events);
        }
        slowest.values().sum()
    }
}

/// The cheapest known way to each item.
#[derive(Default)]
pub(super) struct Costs(BTreeMap<ItemId, (f64, Cost)>);

impl Costs {
    /// Whether this way is cheaper, and so was taken.
    pub fn offer(&mut self, item: ItemId, cost: Cost) -> bool {
        let events = cost.events();
        let is_cheaper = self.0.get(&item).is_none_or(|(known, _)| events < known * (1.0 - 1e-9));
        self.0.extend(is_cheaper.then_some((item, (events, cost))));
        is_cheaper
    }

    pub fn lower_by(&mut self, recipes: &[&Recipe]) {
        // As many rounds as recipes settle every chain, and cut a loop that gains off.
        for _ in 0..recipes.len() {
            let mut lowered = false;
            for recipe in recipes.iter().rev() {
                lowered |= self.of(recipe).is_some_and(|cost| self.offer(recipe.output.item, cost));
            }
            if !lowered {
                break;
            }
        }
    }

    pub fn cheapest(&self, choices: &[ItemId]) -> Option<(ItemId, &Cost)> {
        let known = choices.iter().filter_map(|item| Some((*item, self.0.get(item)?)));
        known.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0)).map(|(item, (_, cost))| (item, cost))
    }

    /// For one of its output.
    pub fn of(&self, recipe: &Recipe) -> Option<Cost> {
        let mut total = Cost::default();
        for ingredient in &recipe.ingredients {
            let share = ingredient.amount as f64 / recipe.output.count as f64;
            for (source, events) in &self.cheapest(&ingredient.choices)?.1.0 {
                *total.0.entry(*source).or_default() += events * share;
            }
        }
        Some(total)
    }
}
