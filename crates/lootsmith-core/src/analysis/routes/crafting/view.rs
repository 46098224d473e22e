//! What can be had, what blocks the rest and what things cost, under one assumption about doubtful sources.

use std::collections::BTreeMap;

use super::Network;
use crate::analysis::routes::blame::{Blame, too_few};
use crate::analysis::routes::blocker::{Blocker, Cause};
use crate::analysis::routes::costs::Costs;
use crate::analysis::supply::{ENDLESS, Lack, Maker, Need, Supply};
use crate::model::{ItemId, Recipe};

/// Which of the doubtful sources count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Everything,
    Nothing,
}

pub(super) struct View<'a> {
    pub supply: Supply<'a>,
    pub costs: Costs<'a>,
    blame: Blame<'a>,
    trust: Trust,
}

impl<'a> View<'a> {
    pub fn trusting(network: &Network<'a>) -> Self {
        let mut causes = BTreeMap::new();
        let mut makers = Vec::new();
        let mut unpriced = Vec::new();
        for (&item, sources) in &network.sources {
            causes.extend(sources.closed_by.clone().map(|blocker| (item, blocker)));
            makers.extend(
                network.recipes_for(item).iter().map(|recipe| Maker::of_recipe(network.tester.model, recipe)),
            );
            unpriced.extend(sources.unpriced.iter().cloned());
            unpriced
                .extend(sources.doubt.as_ref().map(|doubt| Maker::of_amount(doubt.origin, item, ENDLESS)));
        }
        Self::new(network, Trust::Everything, Makers { recipes: makers, unpriced }, causes)
    }

    /// It has only the makers that are open in `trusting`, so all that it blames is a doubt.
    pub fn doubting(network: &Network<'a>, trusting: &Self) -> Self {
        let is_open = |maker: &Maker<'_>| trusting.supply.lacks(maker).is_empty();
        let mut causes = BTreeMap::new();
        let mut makers = Vec::new();
        let mut unpriced = Vec::new();
        for (&item, sources) in &network.sources {
            causes.extend(sources.doubt.clone().map(|blocker| (item, blocker)));
            for recipe in network.recipes_for(item) {
                let maker = Maker::of_recipe(network.tester.model, recipe);
                match unknown_ingredient(recipe) {
                    _ if !is_open(&maker) => {}
                    Some(doubt) => {
                        causes.entry(item).or_insert(doubt.after("which "));
                    }
                    None => makers.push(maker),
                }
            }
            unpriced.extend(sources.unpriced.iter().filter(|drop| is_open(drop)).cloned());
        }
        Self::new(network, Trust::Nothing, Makers { recipes: makers, unpriced }, causes)
    }

    fn new(
        network: &Network<'a>,
        trust: Trust,
        makers: Makers<'a>,
        causes: BTreeMap<ItemId, Blocker>,
    ) -> Self {
        let mut all_makers = Vec::new();
        for (&item, sources) in &network.sources {
            let dropped = if sources.lasting.is_empty() { sources.limited_amount() } else { ENDLESS };
            let origin = network.tester.model.items[item].origin;
            all_makers.push(Maker::of_amount(origin, item, dropped.saturating_add(sources.owned)));
        }
        all_makers.extend(makers.unpriced.iter().chain(&makers.recipes).cloned());
        let supply = Supply::new(network.tester, &all_makers);

        let is_open = |maker: &&Maker<'_>| supply.lacks(maker).is_empty();
        let open_recipes = makers.recipes.iter().filter(is_open).filter_map(|maker| maker.recipe);
        let open_unpriced = makers.unpriced.iter().filter(is_open).map(|maker| maker.output);
        let costs = Costs::new(network, open_recipes, open_unpriced);

        let explain_shortage = |need: &Need| shortage(network, trust, &supply, need);
        let blame = Blame::new(network.tester, &supply, all_makers.iter(), causes, explain_shortage);
        Self { supply, costs, blame, trust }
    }

    /// The missing item that closes a recipe, and the root cause of that.
    pub fn blocker(&self, network: &Network<'_>, maker: &Maker<'_>) -> Option<Blocker> {
        let mut needs = Vec::new();
        for lack in self.supply.lacks(maker) {
            if let Lack::Item(need) = lack {
                needs.push(need);
            }
        }
        // A gate or a shortage tells the author more than a cycle does.
        let is_in_cycle = |need: &Need| self.supply.of(need.item) == 0 && !self.blame.has_cause(need.item);
        match needs.into_iter().min_by_key(is_in_cycle) {
            Some(need) if self.supply.of(need.item) == 0 => Some(self.blame.explain(maker, need)),
            Some(need) => Some(shortage(network, self.trust, &self.supply, &need)),
            None if self.trust == Trust::Nothing => unknown_ingredient(maker.recipe?),
            None => None,
        }
    }
}

/// The makers besides the player's items and the drops with known odds.
struct Makers<'a> {
    recipes: Vec<Maker<'a>>,
    unpriced: Vec<Maker<'a>>,
}

fn shortage(network: &Network<'_>, trust: Trust, supply: &Supply<'_>, need: &Need) -> Blocker {
    let model = network.tester.model;
    let origin = network.limit_origin(need.item);
    if trust == Trust::Everything {
        return too_few(model, need, supply.of(need.item), origin);
    }
    let doubt = network.sources[&need.item].doubt.clone();
    let doubt =
        doubt.unwrap_or_else(|| Blocker::new(Cause::Unknown, origin, "of which there may be too few"));
    Blocker { item: Some(need.item), ..doubt.after(&format!("needs {}, ", need.describe(model))) }
}

fn unknown_ingredient(recipe: &Recipe) -> Option<Blocker> {
    let reason = match &recipe.unknown_ingredient {
        Some(what) => format!("needs {what}"),
        None => "needs an ingredient whose items the files do not list".to_owned(),
    };
    recipe.has_unknown_ingredient().then(|| Blocker::new(Cause::Unknown, recipe.origin, reason))
}
