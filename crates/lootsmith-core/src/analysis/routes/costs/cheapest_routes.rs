//! One lasting route for each item: the cheapest, if nothing that drops on the side counts.
//!
//! ```text
//! price by a drop   = 1 / mean of one event
//! price by a recipe = sum(amount × price of the ingredient) / count of the output
//! ```
//!
//! A route is never changed, and uses only routes that were found before it. So following routes always ends,
//! even if the recipes have cycles.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::{Cost, TableCost};
use crate::analysis::routes::crafting::Network;
use crate::analysis::routes::item_sources::TableDrop;
use crate::model::{Ingredient, ItemId, Recipe};

/// A price must be lower by this share to count as cheaper. A smaller difference comes from rounding.
const ROUNDING: f64 = 1e-9;
/// A cycle of recipes that gains items would lower its prices for ever.
const MOST_ROUTES_PER_ITEM: usize = 8;
const STEPS_PER_ROUTE: usize = 100;

type RecipesByOutput<'a> = BTreeMap<ItemId, Vec<&'a Recipe>>;

#[derive(Default)]
pub(super) struct CheapestRoutes {
    routes: Vec<Route>,
    /// For each item, an index into `routes`.
    best: FxHashMap<ItemId, usize>,
}

struct Route {
    item: ItemId,
    price: f64,
    source: Source,
    /// Whether the item has a recipe and also another source, or the recipe has a choice of ingredients.
    had_choice: bool,
}

enum Source {
    Drop(TableDrop),
    Recipe(Vec<Part>),
}

/// An ingredient, for one item of the output.
struct Part {
    route: usize,
    amount: f64,
}

/// What must drop, when all the crafting follows the cheapest routes.
pub(super) struct Gathering {
    drops: BTreeMap<ItemId, Gathered>,
    /// Whether other recipes could have been used.
    pub had_choice: bool,
}

struct Gathered {
    drop: TableDrop,
    amount: f64,
}

impl CheapestRoutes {
    pub fn new(network: &Network<'_>, recipes: &RecipesByOutput<'_>) -> Self {
        let mut routes = Self::default();
        for (&item, sources) in &network.sources {
            let mean = |drop: &TableDrop| drop.odds.rate.mean;
            if let Some(drop) = sources.lasting.iter().min_by(|a, b| mean(b).total_cmp(&mean(a))) {
                let had_choice = recipes.contains_key(&item);
                routes.add(Route { item, price: 1.0 / mean(drop), source: Source::Drop(*drop), had_choice });
            }
        }
        routes.add_recipes(network, recipes);
        routes
    }

    pub fn cheapest(&self, choices: &[ItemId]) -> Option<ItemId> {
        Some(self.routes[self.cheapest_route(choices)?].item)
    }

    pub fn price(&self, item: ItemId) -> Option<f64> {
        Some(self.routes[*self.best.get(&item)?].price)
    }

    /// The player's own items are used first. `None` if an ingredient has no lasting route, or the work runs out.
    pub fn gather(&self, network: &Network<'_>, wanted: &[Ingredient]) -> Option<Gathering> {
        let mut gathering = Gathering { drops: BTreeMap::new(), had_choice: false };
        let mut owned_left = FxHashMap::default();
        let mut use_owned = |item: ItemId, amount: f64| {
            let left = owned_left.entry(item).or_insert_with(|| network.sources[&item].owned as f64);
            let used = amount.min(*left);
            *left -= used;
            amount - used
        };
        // By route. Taking the last one first collects all of an item's uses before its own parts.
        let mut needed = BTreeMap::<usize, f64>::new();
        for ingredient in wanted {
            let missing = ingredient
                .choices
                .iter()
                .fold(ingredient.amount as f64, |amount, item| use_owned(*item, amount));
            if missing > 0.0 {
                *needed.entry(self.cheapest_route(&ingredient.choices)?).or_default() += missing;
            }
            gathering.had_choice |= ingredient.choices.len() > 1;
        }
        while let Some((index, amount)) = needed.pop_last() {
            if !network.work.spend(STEPS_PER_ROUTE) {
                return None;
            }
            let route = &self.routes[index];
            let amount = use_owned(route.item, amount);
            gathering.had_choice |= route.had_choice;
            match &route.source {
                _ if amount <= 0.0 => {}
                Source::Drop(drop) => {
                    gathering.drops.insert(route.item, Gathered { drop: *drop, amount });
                }
                Source::Recipe(parts) => {
                    for part in parts {
                        *needed.entry(part.route).or_default() += amount * part.amount;
                    }
                }
            }
        }
        Some(gathering)
    }

    /// Items are priced after their ingredients, so without cycles each recipe is tried once.
    fn add_recipes(&mut self, network: &Network<'_>, recipes: &RecipesByOutput<'_>) {
        let order = ingredients_first(recipes);
        let mut users = FxHashMap::<ItemId, Vec<(usize, usize)>>::default();
        // For each position in `order`, the indexes of the item's recipes to try.
        let mut pending = BTreeMap::<usize, BTreeSet<usize>>::new();
        for (position, item) in order.iter().enumerate() {
            for (index, recipe) in recipes[item].iter().enumerate() {
                pending.entry(position).or_default().insert(index);
                for choice in recipe.choices() {
                    users.entry(choice).or_default().push((position, index));
                }
            }
        }
        let mut route_counts = vec![0; order.len()];
        while let Some((position, indexes)) = pending.pop_first() {
            let item = order[position];
            let candidates = indexes.into_iter().filter_map(|index| self.route_by(recipes[&item][index]));
            let Some(mut route) = candidates.min_by(|a, b| a.price.total_cmp(&b.price)) else { continue };
            let is_cheaper = self.price(item).is_none_or(|known| route.price < known * (1.0 - ROUNDING));
            if !is_cheaper || route_counts[position] == MOST_ROUTES_PER_ITEM {
                continue;
            }
            let sources = &network.sources[&item];
            let has_drop =
                !sources.lasting.is_empty() || !sources.limited.is_empty() || sources.has_unknown_odds;
            route.had_choice |= has_drop || recipes[&item].len() > 1;
            route_counts[position] += 1;
            self.add(route);
            for &(position, index) in users.get(&item).into_iter().flatten() {
                pending.entry(position).or_default().insert(index);
            }
        }
    }

    fn route_by(&self, recipe: &Recipe) -> Option<Route> {
        let mut parts = Vec::new();
        for ingredient in &recipe.ingredients {
            let amount = ingredient.amount as f64 / recipe.output.count as f64;
            parts.push(Part { route: self.cheapest_route(&ingredient.choices)?, amount });
        }
        Some(Route {
            item: recipe.output.item,
            price: parts.iter().map(|part| part.amount * self.routes[part.route].price).sum(),
            source: Source::Recipe(parts),
            had_choice: recipe.ingredients.iter().any(|ingredient| ingredient.choices.len() > 1),
        })
    }

    fn cheapest_route(&self, choices: &[ItemId]) -> Option<usize> {
        let indexes = choices.iter().filter_map(|item| self.best.get(item).copied());
        indexes.min_by(|a, b| self.routes[*a].price.total_cmp(&self.routes[*b].price))
    }

    fn add(&mut self, route: Route) {
        self.best.insert(route.item, self.routes.len());
        self.routes.push(route);
    }
}

impl Gathering {
    pub fn amounts(&self) -> impl Iterator<Item = (ItemId, f64)> {
        self.drops.iter().map(|(item, gathered)| (*item, gathered.amount))
    }

    /// Whether there is plainly no cheaper way: it needs one item, from the best of tables that are all known.
    pub fn is_cheapest(&self, network: &Network<'_>) -> bool {
        let has_only_lasting_drops = |item: &ItemId| {
            let sources = &network.sources[item];
            sources.limited.is_empty() && !sources.has_unknown_odds
        };
        !self.had_choice && self.drops.len() == 1 && self.drops.keys().all(has_only_lasting_drops)
    }

    /// The items of one table drop in the same events, so only the slowest counts. `None` if a number overflows.
    pub fn cost(&self) -> Option<Cost> {
        let mut tables = BTreeMap::new();
        for Gathered { drop, amount } in self.drops.values() {
            let cost = tables.entry(drop.table).or_insert_with(|| TableCost::new(drop.table));
            cost.events = cost.events.max(amount / drop.odds.rate.mean);
            cost.rely_on(drop);
        }
        let cost = Cost::new(tables.into_values().collect());
        cost.events().is_finite().then_some(cost)
    }
}

/// The items that have recipes. Each comes after its ingredients, as far as cycles allow.
fn ingredients_first(recipes: &RecipesByOutput<'_>) -> Vec<ItemId> {
    enum Step {
        Enter(ItemId),
        Leave(ItemId),
    }
    let mut order = Vec::new();
    let mut seen = FxHashSet::default();
    let mut steps: Vec<_> = recipes.keys().copied().map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(item) => order.push(item),
            Step::Enter(item) => {
                if let Some(recipes) = recipes.get(&item).filter(|_| seen.insert(item)) {
                    steps.push(Step::Leave(item));
                    steps.extend(recipes.iter().flat_map(|recipe| recipe.choices()).map(Step::Enter));
                }
            }
        }
    }
    order
}
