//! The goal and its recipes, as a graph of goods.
//!
//! A *good* is a kind, or a *pool*, which stands for a use that several kinds can serve. A pool has one recipe for each
//! of those kinds, which turns one of it into one of the pool. So a choice of ingredients is a choice of recipes.
//!
//! A *part* is some needs, with all the goods that lead to them. Two parts have no good in common.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use super::loops::may_gain;
use super::recipes::Recipes;
use crate::model::{Ingredient, ItemId, Model, Need, Pattern};
use crate::odds::until::kinds::{Kind, Kinds};
use crate::player::Player;

/// An index into the goods. The kinds come first, under their own numbers.
pub(super) type GoodId = usize;

#[derive(Clone)]
pub struct Network {
    pub kinds: Kinds,
    /// By kind, what the player starts with.
    pub first_stock: Vec<u64>,
    /// The kinds that the tables may drop, by their rows and scripts.
    pub droppable: FixedBitSet,
    pub parts: Vec<Part>,
    /// Whether going round a cycle of recipes may help. The search never does that.
    pub has_gainful_loop: bool,
    pub(super) goods: Vec<Good>,
    /// By need.
    pub(super) needed_goods: Vec<GoodId>,
}

#[derive(Clone, Default)]
pub struct Part {
    pub kinds: Vec<Kind>,
    pub has_loop: bool,
    /// Each good comes before its ingredients, unless they are in one loop.
    pub(super) order: Vec<GoodId>,
}

#[derive(Clone, Default)]
pub(super) struct Good {
    /// Those with a seed come last.
    pub crafts: Vec<Craft>,
    /// How many the goal itself needs.
    pub needed: u64,
    /// The most that can be of use. In a part with a loop, it starts too low and must be raised.
    pub ceiling: u64,
    pub part: usize,
    /// Where its loop is in the order of its part. Without a loop, this covers only the good itself.
    pub loop_range: Range<usize>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Craft {
    /// How many of its own output the recipe takes, as when it copies an item.
    pub seed: u64,
    /// How many it makes, besides the seed.
    pub made: u64,
    pub inputs: Vec<Input>,
    /// An index into the changing gates.
    pub gate: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Input {
    pub good: GoodId,
    pub amount: u64,
}

impl Craft {
    fn renamed(&self, rename: impl Fn(GoodId) -> GoodId) -> Self {
        let mut inputs: Vec<_> =
            self.inputs.iter().map(|input| Input { good: rename(input.good), ..*input }).collect();
        inputs.sort_unstable();
        Self { inputs, ..*self }
    }
}

impl Network {
    pub fn new(model: &Model, needs: &[Need], recipes: &Recipes<'_>, player: &Player) -> Self {
        let choices_of = |ingredient: &Ingredient| -> Vec<ItemId> {
            ingredient.choices.iter().copied().filter(|item| recipes.obtainable.contains(item)).collect()
        };
        let ingredients = recipes.useful.iter().flat_map(|useful| &useful.recipe.ingredients);
        let all_choices: IndexSet<_> = ingredients.map(choices_of).collect();
        let of_needs = needs.iter().map(|need| need.pattern.clone());
        let of_ingredients = all_choices.iter().map(|choices| Pattern::of_items("", choices.iter().copied()));
        let kinds = Kinds::new(model, of_needs.chain(of_ingredients).collect(), needs.len());

        let mut network = Self::without_recipes(model, kinds, recipes, player);
        let good_of_use = network.add_pools();
        for (need, good) in needs.iter().zip(&good_of_use) {
            network.goods[*good].needed = network.goods[*good].needed.saturating_add(need.count);
        }
        network.needed_goods = good_of_use[..needs.len()].to_vec();
        for useful in &recipes.useful {
            let mut amounts = BTreeMap::<GoodId, u64>::new();
            for ingredient in &useful.recipe.ingredients {
                let Some(index) = all_choices.get_index_of(&choices_of(ingredient)) else { continue };
                let amount = amounts.entry(good_of_use[needs.len() + index]).or_default();
                *amount = amount.saturating_add(ingredient.amount);
            }
            if let Some(output) = network.kinds.of_plain_item(useful.recipe.output.item) {
                network.add_craft(output, useful.recipe.output.count, amounts, useful.gate);
            }
        }
        network.find_parts();
        network.find_ceilings();
        network
    }

    /// More of the kind is of no use, unless its part has a loop.
    pub fn ceiling(&self, kind: Kind) -> u64 {
        self.goods[kind].ceiling
    }

    pub fn sure_ceiling(&self, kind: Kind) -> Option<u64> {
        (!self.parts[self.part_of(kind)].has_loop).then(|| self.ceiling(kind))
    }

    pub fn raise_ceiling(&mut self, kind: Kind) {
        self.goods[kind].ceiling = self.ceiling(kind).saturating_mul(2).saturating_add(1);
    }

    pub fn part_of(&self, kind: Kind) -> usize {
        self.goods[kind].part
    }

    /// Whether the goal asks for a number of this kind, and no recipe or other need has to do with it.
    pub fn stands_alone(&self, kind: Kind) -> bool {
        self.parts[self.part_of(kind)].order.len() == 1 && self.goods[kind].crafts.is_empty()
    }

    /// Whether the goal and the recipes stay the same if these two change places.
    pub fn can_swap(&self, first: Kind, second: Kind) -> bool {
        let swap = |good| match good {
            _ if good == first => second,
            _ if good == second => first,
            other => other,
        };
        let crafts_of = |good: GoodId, rename: &dyn Fn(GoodId) -> GoodId| -> BTreeSet<Craft> {
            self.goods[good].crafts.iter().map(|craft| craft.renamed(rename)).collect()
        };
        let mut affected = [first, second].into_iter().flat_map(|kind| &self.parts[self.part_of(kind)].order);
        self.goods[first].needed == self.goods[second].needed
            && affected.all(|&good| crafts_of(good, &swap) == crafts_of(swap(good), &|same| same))
    }

    fn without_recipes(model: &Model, kinds: Kinds, recipes: &Recipes<'_>, player: &Player) -> Self {
        let mut first_stock = vec![0_u64; kinds.count()];
        for (name, holding) in player.inventory.iter() {
            if let Some(kind) = model.items.find(name).and_then(|item| kinds.of_plain_item(item)) {
                first_stock[kind] = first_stock[kind].saturating_add(holding.count);
            }
        }
        let may_drop = |kind: &Kind| kinds.items(*kind).iter().any(|item| recipes.droppable.contains(item));
        Self {
            first_stock,
            droppable: (0..kinds.count()).filter(may_drop).collect(),
            parts: Vec::new(),
            has_gainful_loop: false,
            goods: vec![Good::default(); kinds.count()],
            needed_goods: Vec::new(),
            kinds,
        }
    }

    /// Gives the good of each use.
    fn add_pools(&mut self) -> Vec<GoodId> {
        let mut kinds_by_use = vec![Vec::new(); self.kinds.patterns().len()];
        for kind in 0..self.kinds.count() {
            for &index in self.kinds.uses(kind) {
                kinds_by_use[index].push(kind);
            }
        }
        let mut good_of_use = Vec::new();
        for mut kinds in kinds_by_use {
            if let [only] = kinds[..] {
                good_of_use.push(only);
                continue;
            }
            // The search tries the first recipe first, and a kind with few uses is least likely to be missed.
            kinds.sort_by_key(|kind| self.kinds.uses(*kind).len());
            let take_one =
                |good| Craft { seed: 0, made: 1, inputs: vec![Input { good, amount: 1 }], gate: None };
            good_of_use.push(self.goods.len());
            self.goods.push(Good { crafts: kinds.into_iter().map(take_one).collect(), ..Good::default() });
        }
        good_of_use
    }

    fn add_craft(
        &mut self,
        output: GoodId,
        count: u64,
        mut amounts: BTreeMap<GoodId, u64>,
        gate: Option<usize>,
    ) {
        let seed = amounts.remove(&output).unwrap_or(0);
        let inputs = amounts
            .into_iter()
            .filter(|(_, amount)| *amount > 0)
            .map(|(good, amount)| Input { good, amount });
        let craft = Craft { seed, made: count.saturating_sub(seed), inputs: inputs.collect(), gate };
        let crafts = &mut self.goods[output].crafts;
        if craft.made > 0
            && let Err(index) = crafts.binary_search(&craft)
        {
            crafts.insert(index, craft);
        }
    }

    fn find_parts(&mut self) {
        let mut graph = DiGraph::<(), ()>::new();
        let mut linked = UnionFind::<usize>::new(self.goods.len());
        for _ in &self.goods {
            graph.add_node(());
        }
        for (output, good) in self.goods.iter().enumerate() {
            for input in good.crafts.iter().flat_map(|craft| &craft.inputs) {
                graph.add_edge(NodeIndex::new(output), NodeIndex::new(input.good), ());
                linked.union(output, input.good);
            }
        }

        let mut leaders = IndexSet::new();
        for nodes in petgraph::algo::kosaraju_scc(&graph).into_iter().rev() {
            let members: Vec<GoodId> = nodes.into_iter().map(NodeIndex::index).collect();
            let (index, is_new) = leaders.insert_full(linked.find(members[0]));
            if is_new {
                self.parts.push(Part::default());
            }
            let part = &mut self.parts[index];
            for &member in &members {
                self.goods[member].part = index;
                self.goods[member].loop_range = part.order.len()..part.order.len() + members.len();
            }
            part.kinds.extend(members.iter().filter(|member| **member < self.kinds.count()));
            part.order.extend(&members);
            if members.len() > 1 {
                part.has_loop = true;
                self.has_gainful_loop |= may_gain(&self.goods, &members);
            }
        }
    }

    /// Adds up what every recipe would take if it alone made all of its output.
    fn find_ceilings(&mut self) {
        let mut ceilings: Vec<_> = self.goods.iter().map(|good| good.needed).collect();
        for part in &self.parts {
            for &output in &part.order {
                if part.has_loop {
                    self.goods[output].ceiling = self.goods[output].needed.max(1);
                    continue;
                }
                self.goods[output].ceiling = ceilings[output];
                for craft in &self.goods[output].crafts {
                    let crafts = ceilings[output].div_ceil(craft.made);
                    for input in &craft.inputs {
                        ceilings[input.good] =
                            ceilings[input.good].saturating_add(crafts.saturating_mul(input.amount));
                    }
                }
            }
        }
    }
}
