//! The fewest events that give some ingredients, on average.
//!
//! `programme` finds them with a linear programme. `cheapest_routes` finds a plan that may cost more, in time
//! proportional to the recipes. That plan is the start when the recipes are too many for the programme.

mod cheapest_routes;
mod cost;
mod programme;
mod solver;
mod waiting;
mod whole_drops;

use std::cell::RefCell;
use std::collections::BTreeMap;

pub use cost::{Cost, NoCost, TableCost};

use super::crafting::Network;
use super::item_sources::TableDrop;
use crate::analysis::supply::ENDLESS;
use crate::model::{Ingredient, ItemId, Recipe, Stack, TableId};
use cheapest_routes::{CheapestRoutes, Gathering};
use programme::Programme;

pub(super) struct Costs<'a> {
    /// The open recipes, by the item that they make.
    recipes: BTreeMap<ItemId, Vec<&'a Recipe>>,
    /// How many of each item can be had at a cost that is not known.
    unpriced: BTreeMap<ItemId, u64>,
    /// Whether the supply of some item is limited.
    has_limits: bool,
    routes: CheapestRoutes,
    /// The rates of the drops that run out. Each takes a question of its own.
    limited_rates: RefCell<BTreeMap<(TableId, ItemId), Option<TableDrop>>>,
}

impl<'a> Costs<'a> {
    pub fn new(
        network: &Network<'_>,
        open_recipes: impl Iterator<Item = &'a Recipe>,
        unpriced_stacks: impl Iterator<Item = Stack>,
    ) -> Self {
        let mut recipes = BTreeMap::<_, Vec<_>>::new();
        let mut unpriced = BTreeMap::<ItemId, u64>::new();
        let mut add_unpriced = |Stack { item, count }| {
            let amount = unpriced.entry(item).or_default();
            *amount = amount.saturating_add(count);
        };
        for recipe in open_recipes {
            if recipe.has_unknown_ingredient() {
                add_unpriced(Stack { item: recipe.output.item, count: ENDLESS });
            } else {
                recipes.entry(recipe.output.item).or_default().push(recipe);
            }
        }
        for stack in unpriced_stacks {
            add_unpriced(stack);
        }
        let has_limits = network
            .sources
            .values()
            .any(|sources| sources.lasting.is_empty() && (sources.owned > 0 || !sources.limited.is_empty()));
        let routes = CheapestRoutes::new(network, &recipes);
        Self { recipes, unpriced, has_limits, routes, limited_rates: RefCell::default() }
    }

    /// The choice with the cheapest lasting route.
    pub fn cheapest(&self, choices: &[ItemId]) -> Option<ItemId> {
        self.routes.cheapest(choices)
    }

    pub fn least(&self, network: &Network<'_>, wanted: &[Ingredient]) -> Result<Cost, NoCost> {
        if wanted.iter().any(|ingredient| ingredient.choices.is_empty()) {
            return Err(NoCost::UnknownIngredient);
        }
        let Some(gathering) = self.routes.gather(network, wanted) else {
            return self.least_without_plan(network, wanted);
        };
        let plan = gathering.cost().ok_or(NoCost::TooLarge)?;
        if plan.tables.is_empty() || gathering.is_cheapest(network) {
            return Ok(plan);
        }
        // The plan is one solution, so a higher cost can come only from the solver's rounding.
        let is_sound = |cost: &Cost| cost.events() <= plan.events() * (1.0 + 1e-6);
        if gathering.had_choice
            && let Some(whole) = Programme::with_recipes(self, network, wanted)
            && let Some(cost) = whole.least_cost(Some(plan.events())).ok().filter(is_sound)
        {
            return Ok(cost);
        }
        Ok(match self.least_for_drops(network, &gathering, plan.events()).filter(is_sound) {
            Some(cost) => Cost { at_most: cost.at_most || gathering.had_choice, ..cost },
            None => Cost { at_most: true, ..plan },
        })
    }

    /// Keeps the plan's recipes, and finds the fewest events for the items that it lets drop.
    fn least_for_drops(&self, network: &Network<'_>, gathering: &Gathering, scale: f64) -> Option<Cost> {
        Programme::of_drops(self, network, gathering.amounts())?.least_cost(Some(scale)).ok()
    }

    /// For ingredients that need something with a limited supply or an unknown cost.
    fn least_without_plan(&self, network: &Network<'_>, wanted: &[Ingredient]) -> Result<Cost, NoCost> {
        let all_last = wanted.iter().all(|ingredient| self.cheapest(&ingredient.choices).is_some());
        let unsolved = if self.has_limits && !all_last { NoCost::TooLargeToCheck } else { NoCost::TooLarge };
        let programme = Programme::with_recipes(self, network, wanted).ok_or(unsolved)?;
        programme.least_cost(None).map_err(|_| programme.obstacle().unwrap_or(unsolved))
    }

    /// The drop with the rate at which it comes until it runs out. `None` if that is not known.
    fn limited_rate(&self, network: &Network<'_>, item: ItemId, drop: TableDrop) -> Option<TableDrop> {
        let mut known = self.limited_rates.borrow_mut();
        *known.entry((drop.table, item)).or_insert_with(|| waiting::with_average_rate(network, item, drop))
    }
}
