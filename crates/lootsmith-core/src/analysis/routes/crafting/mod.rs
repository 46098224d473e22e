//! Whether each recipe is open, and what it costs.
//!
//! The files leave some things in doubt, such as an ingredient that only the game can give. So there are two views:
//! one trusts every doubtful source, and the other trusts none. A recipe is closed if it is closed even in the first
//! view, and open if it is open even in the second.

mod network;
mod view;

use std::cell::OnceCell;

pub(super) use network::Network;
use view::{Trust, View};

use super::Router;
use super::blame::closed_gate;
use super::blocker::{Blocker, Cause};
use super::costs::{Cost, NoCost};
use crate::analysis::supply::{ENDLESS, Maker};
use crate::model::{Ingredient, ItemId, Model, Recipe};

pub struct CraftRoute<'a> {
    pub recipe: &'a Recipe,
    pub blocker: Option<Blocker>,
    /// For one item of the output. A recipe that only its own `when` closes has a cost too.
    pub cost: Result<Cost, NoCost>,
    trust: Trust,
}

impl CraftRoute<'_> {
    /// `None` if the files cannot tell.
    pub fn is_open(&self) -> Option<bool> {
        match &self.blocker {
            None => Some(true),
            Some(blocker) if blocker.cause == Cause::Unknown => None,
            Some(_) => Some(false),
        }
    }

    /// `None` if it has a cost, or if it is closed.
    pub fn why_no_cost(&self, model: &Model) -> Option<String> {
        let reason = self.cost.as_ref().err().filter(|_| self.is_open() != Some(false))?;
        Some(reason.describe(model))
    }
}

/// What one ingredient costs if the player needs nothing else.
pub struct IngredientCost {
    /// The cheapest choice, or the first if none has a known cost. `None` if the choices are not known.
    pub item: Option<ItemId>,
    pub owned: u64,
    /// For the whole amount.
    pub cost: Result<Cost, NoCost>,
}

pub struct Crafting<'a> {
    network: Network<'a>,
    trusting: OnceCell<View<'a>>,
    doubting: OnceCell<View<'a>>,
}

impl<'a> Crafting<'a> {
    pub(super) fn new(router: &'a Router<'a>, items: &[ItemId]) -> Self {
        Self { network: Network::new(router, items), trusting: OnceCell::new(), doubting: OnceCell::new() }
    }

    /// One for each recipe of an item that this was prepared for, in the order of their definition.
    pub fn routes(&self, item: ItemId) -> Vec<CraftRoute<'a>> {
        self.network.recipes_for(item).iter().map(|recipe| self.route(recipe)).collect()
    }

    /// In the order of the recipe's ingredients.
    pub fn ingredient_costs(&self, route: &CraftRoute<'_>) -> Vec<IngredientCost> {
        route
            .recipe
            .ingredients
            .iter()
            .map(|ingredient| self.ingredient_cost(ingredient, route.trust))
            .collect()
    }

    fn route(&self, recipe: &'a Recipe) -> CraftRoute<'a> {
        let tester = self.network.tester;
        let maker = Maker::of_recipe(tester.model, recipe);
        let mut route = self.route_in(Trust::Nothing, recipe, &maker);
        if let Some(doubt) = route.blocker.take() {
            route = self.route_in(Trust::Everything, recipe, &maker);
            route.blocker.get_or_insert(Blocker { cause: Cause::Unknown, ..doubt });
        }
        if let Some(gate) = &recipe.when
            && tester.passing_player(gate, &|_| ENDLESS).is_none()
        {
            route.blocker = Some(closed_gate(tester, Some(recipe), gate));
        }
        route
    }

    fn route_in(&self, trust: Trust, recipe: &'a Recipe, maker: &Maker<'_>) -> CraftRoute<'a> {
        let view = self.view(trust);
        if let Some(blocker) = view.blocker(&self.network, maker) {
            return CraftRoute { recipe, blocker: Some(blocker), cost: Err(NoCost::Closed), trust };
        }
        let cost = view.costs.least(&self.network, &recipe.ingredients);
        let blocker = match cost {
            Err(NoCost::TooFew(item)) => {
                let name = self.network.tester.model.items.name(item);
                let reason = format!("its ingredients together need more {name} than a player can get");
                let blocker = Blocker::new(Cause::Ingredient, self.network.limit_origin(item), reason);
                Some(Blocker { item: Some(item), ..blocker })
            }
            Err(NoCost::TooLargeToCheck) => {
                let reason = "it needs items that run out, and the recipes are too many to count them";
                Some(Blocker::new(Cause::Unknown, recipe.origin, reason))
            }
            _ => None,
        };
        let cost = cost.map(|cost| cost.divided_by(recipe.output.count as f64));
        CraftRoute { recipe, blocker, cost, trust }
    }

    fn ingredient_cost(&self, ingredient: &Ingredient, trust: Trust) -> IngredientCost {
        let view = self.view(trust);
        let Some(item) = view.costs.cheapest(&ingredient.choices).or(ingredient.choices.first().copied())
        else {
            return IngredientCost { item: None, owned: 0, cost: Err(NoCost::UnknownIngredient) };
        };
        let wanted = [Ingredient { choices: vec![item], amount: ingredient.amount }];
        let cost = match view.supply.of(item) {
            0 => Err(NoCost::Closed),
            most if most < ingredient.amount => Err(NoCost::TooFew(item)),
            _ => view.costs.least(&self.network, &wanted),
        };
        IngredientCost { item: Some(item), owned: self.network.sources[&item].owned, cost }
    }

    fn view(&self, trust: Trust) -> &View<'a> {
        let trusting = self.trusting.get_or_init(|| View::trusting(&self.network));
        if trust == Trust::Everything || !self.network.has_doubts {
            return trusting;
        }
        self.doubting.get_or_init(|| View::doubting(&self.network, trusting))
    }
}
