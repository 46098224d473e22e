//! All the items and recipes that may matter to the recipes of some items.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_diagnostics::Span;

use crate::analysis::routes::Router;
use crate::analysis::routes::blocker::{Blocker, Cause};
use crate::analysis::routes::item_sources::{ItemSources, SourceFinder};
use crate::analysis::routes::work::Work;
use crate::analysis::supply::{GateTester, Maker};
use crate::model::{Id, ItemId, Recipe};

pub(in crate::analysis::routes) struct Network<'a> {
    pub router: &'a Router<'a>,
    pub tester: GateTester<'a>,
    /// For each item that a recipe or a gate needs.
    pub sources: BTreeMap<ItemId, ItemSources>,
    /// Whether the files leave a source or an ingredient in doubt.
    pub has_doubts: bool,
    /// What computing costs may take.
    pub work: Work<'a>,
    /// By the item that they make.
    recipes: Vec<Vec<&'a Recipe>>,
}

impl<'a> Network<'a> {
    pub(super) fn new(router: &'a Router<'a>, outputs: &[ItemId]) -> Self {
        let model = router.model;
        let mut recipes = vec![Vec::new(); model.items.len()];
        for recipe in &model.recipes {
            recipes[recipe.output.item.index()].push(recipe);
        }
        let mut network = Self {
            router,
            tester: GateTester { model, scenario: router.scenario },
            sources: BTreeMap::new(),
            has_doubts: false,
            work: Work::new(router.allowance),
            recipes,
        };
        let mut pending: Vec<_> = outputs.iter().flat_map(|item| network.needed_to_craft(*item)).collect();
        if !pending.is_empty() {
            let finder = SourceFinder::new(router);
            // The gate of a drop can need further items.
            while !pending.is_empty() {
                pending = network.add_items(&finder, pending);
            }
        }
        let items = outputs.iter().chain(network.sources.keys());
        let mut recipes = items.flat_map(|item| network.recipes_for(*item));
        network.has_doubts = recipes.any(|recipe| recipe.has_unknown_ingredient())
            || network.sources.values().any(|sources| sources.doubt.is_some());
        network
    }

    pub fn recipes_for(&self, item: ItemId) -> &[&'a Recipe] {
        &self.recipes[item.index()]
    }

    /// The place that limits an item's supply: a `once`, or else its recipe or its definition.
    pub fn limit_origin(&self, item: ItemId) -> Span {
        let recipe = self.recipes_for(item).first().map(|recipe| recipe.origin);
        self.sources[&item].limit.origin().or(recipe).unwrap_or(self.tester.model.items[item].origin)
    }

    /// Adds these items and all that their recipes need. Returns the items that the gates of their drops need.
    fn add_items(&mut self, finder: &SourceFinder<'_>, mut pending: Vec<ItemId>) -> Vec<ItemId> {
        let mut new_items = BTreeSet::new();
        while let Some(item) = pending.pop() {
            if !self.sources.contains_key(&item) && new_items.insert(item) {
                pending.extend(self.needed_to_craft(item));
            }
        }
        for table in new_items.iter().flat_map(|item| finder.tables(*item)) {
            table.try_quickly();
        }
        for item in new_items {
            let mut sources = finder.find(item);
            if self.recipes_for(item).is_empty() && sources.is_empty() {
                let origin = self.tester.model.items[item].origin;
                sources.add_blocker(Blocker::new(Cause::Unknown, origin, "which only the game can give"));
            }
            pending.extend(sources.unpriced.iter().flat_map(|drop| drop.needed_items(&self.tester)));
            self.sources.insert(item, sources);
        }
        pending
    }

    fn needed_to_craft(&self, item: ItemId) -> Vec<ItemId> {
        let needed = |recipe| Maker::of_recipe(self.tester.model, recipe).needed_items(&self.tester);
        self.recipes_for(item).iter().copied().flat_map(needed).collect()
    }
}
