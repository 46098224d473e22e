//! Builds nodes in their simplest form, and gives equal ones the same id.

use std::rc::Rc;

use indexmap::IndexSet;
use lootsmith_core::model::{Instance, WholeRange};
use rustc_hash::FxBuildHasher;

use super::{Branch, Loot, LootId, NOTHING, Stack, Weighted, exactly};
use crate::FxIndexMap;

/// A smaller share counts as 0. Long runs of rolls give such shares, and each would need many nested pools.
const SMALLEST_SHARE: f64 = 1e-30;

pub(crate) struct Store {
    nodes: IndexSet<Rc<Loot>, FxBuildHasher>,
    /// By node: the length of the longest path from it.
    depths: Vec<usize>,
    /// The work so far. It is the same on every machine.
    pub steps: u64,
}

impl Store {
    pub fn new() -> Self {
        let mut store = Self { nodes: IndexSet::default(), depths: Vec::new(), steps: 0 };
        store.add(Loot::Nothing);
        store
    }

    pub fn get(&self, id: LootId) -> Rc<Loot> {
        self.nodes[id.0].clone()
    }

    pub fn depth(&self, id: LootId) -> usize {
        self.depths[id.0]
    }

    /// Adds the node as it is.
    pub fn add(&mut self, loot: Loot) -> LootId {
        self.steps += 1;
        if let Some(index) = self.nodes.get_index_of(&loot) {
            return LootId(index);
        }
        let children = loot.children();
        self.steps += children.len() as u64;
        self.depths.push(children.iter().map(|child| self.depth(*child) + 1).max().unwrap_or(0));
        self.nodes.insert(Rc::new(loot));
        LootId(self.nodes.len() - 1)
    }

    pub fn instance(&mut self, instance: &Instance) -> LootId {
        if instance.count == 0 {
            return NOTHING;
        }
        let properties = instance.properties.clone();
        self.add(Loot::Stack(Stack { item: instance.item, properties, count: exactly(instance.count) }))
    }

    /// One after the other. Equal neighbours become `Rolls`.
    pub fn all(&mut self, loots: &[LootId]) -> LootId {
        let mut runs: Vec<Run> = Vec::new();
        for part in loots.iter().flat_map(|loot| self.parts(*loot)) {
            let run = match *self.get(part) {
                Loot::Rolls { times, loot } if times.min == times.max => Run { times: times.min, loot },
                _ => Run { times: 1, loot: part },
            };
            match runs.last_mut() {
                Some(last) if last.loot == run.loot => last.times += run.times,
                _ => runs.push(run),
            }
        }
        let parts: Vec<_> = runs.iter().map(|run| self.rolls(exactly(run.times), run.loot)).collect();
        match parts[..] {
            [] => NOTHING,
            [only] => only,
            _ => self.add(Loot::All(parts)),
        }
    }

    /// The opposite of [`Self::all`].
    pub fn parts(&self, id: LootId) -> Vec<LootId> {
        match &*self.get(id) {
            Loot::Nothing => Vec::new(),
            Loot::All(parts) => parts.clone(),
            _ => vec![id],
        }
    }

    pub fn choice(&mut self, options: impl IntoIterator<Item = Weighted>) -> LootId {
        let mut weights = FxIndexMap::<LootId, f64>::default();
        for option in options {
            *weights.entry(option.loot).or_default() += option.weight;
        }
        let total: f64 = weights.values().sum();
        let branches =
            weights.into_iter().map(|(loot, weight)| Branch { weight, share: weight / total, loot });
        let branches: Vec<_> = branches.filter(|branch| branch.share >= SMALLEST_SHARE).collect();
        match branches[..] {
            [] => NOTHING,
            [only] => only.loot,
            _ => self.add(Loot::Choice(branches)),
        }
    }

    pub fn rolls(&mut self, times: WholeRange, loot: LootId) -> LootId {
        if loot == NOTHING || times.max == 0 {
            NOTHING
        } else if times == exactly(1) {
            loot
        } else {
            self.add(Loot::Rolls { times, loot })
        }
    }
}

struct Run {
    times: u64,
    loot: LootId,
}
