//! What items cost in events, on average over endless play.

use std::collections::BTreeMap;

use crate::model::{ItemId, Recipe, TableId};

/// A cost must be lower by this share to count as cheaper. A smaller difference comes from rounding.
const ROUNDING: f64 = 1e-9;

/// The events that are needed for each item that must drop.
#[derive(Default)]
pub(super) struct Cost(BTreeMap<DropSource, f64>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DropSource {
    table: TableId,
    item: ItemId,
}

impl Cost {
    /// The cost of one item, if an event of the table gives `mean` of it.
    pub fn of_drop(table: TableId, item: ItemId, mean: f64) -> Self {
        Self(BTreeMap::from([(DropSource { table, item }, 1.0 / mean)]))
    }

    pub fn uses_table(&self, table: TableId) -> bool {
        self.0.keys().any(|source| source.table == table)
    }

    /// The items of one table drop in the same events, so only the slowest of them counts.
    pub fn events(&self) -> f64 {
        let mut slowest = BTreeMap::<TableId, f64>::new();
        for (source, &events) in &self.0 {
            let most = slowest.entry(source.table).or_insert(events);
            *most = most.max(events);
        }
        slowest.values().sum()
    }
}

/// The cheapest known way to get each item.
#[derive(Default)]
pub(super) struct Costs(BTreeMap<ItemId, ItemCost>);

pub(super) struct ItemCost {
    pub item: ItemId,
    /// The total of `cost`.
    pub events: f64,
    cost: Cost,
}

impl Costs {
    /// Keeps the cost if it is cheaper than the known one, and returns whether it was.
    pub fn offer(&mut self, item: ItemId, cost: Cost) -> bool {
        let events = cost.events();
        let is_cheaper = self.0.get(&item).is_none_or(|known| events < known.events * (1.0 - ROUNDING));
        if is_cheaper {
            self.0.insert(item, ItemCost { item, events, cost });
        }
        is_cheaper
    }

    pub fn offer_recipes(&mut self, recipes: &[&Recipe]) {
        // One round for each recipe is enough for the longest chain. The limit also stops a cycle of recipes that
        // gains items, whose cost would fall without end.
        for _ in 0..recipes.len() {
            let mut any_cheaper = false;
            for recipe in recipes.iter().rev() {
                if let Some(cost) = self.of_recipe(recipe) {
                    any_cheaper |= self.offer(recipe.output.item, cost);
                }
            }
            if !any_cheaper {
                break;
            }
        }
    }

    pub fn cheapest(&self, choices: &[ItemId]) -> Option<&ItemCost> {
        choices.iter().filter_map(|item| self.0.get(item)).min_by(|a, b| a.events.total_cmp(&b.events))
    }

    /// The cost of one item of the output. `None` if an ingredient has no known cost.
    pub fn of_recipe(&self, recipe: &Recipe) -> Option<Cost> {
        let mut total = Cost::default();
        for ingredient in &recipe.ingredients {
            let amount_per_output = ingredient.amount as f64 / recipe.output.count as f64;
            let cheapest = self.cheapest(&ingredient.choices)?;
            for (source, events) in &cheapest.cost.0 {
                *total.0.entry(*source).or_default() += events * amount_per_output;
            }
        }
        Some(total)
    }
}
