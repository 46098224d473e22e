//! Lists every result of a node with its chance: the stacks that a hook can get, or the properties from a `with`.

use std::hash::Hash;
use std::rc::Rc;

use lootsmith_core::model::{Instance, Properties, WholeRange};
use rustc_hash::FxHashMap;

use super::{Loot, LootId, MOST_BRANCHES, Store, TooMany, numbers, width};
use crate::FxIndexMap;

/// What the leaves of a node add up to.
pub(crate) trait Sum: Clone + Default + Eq + Hash {
    /// They are equally likely.
    fn of_leaf(leaf: &Loot) -> Result<Vec<Self>, TooMany>;
    fn then(&self, later: &Self) -> Self;
    fn size(&self) -> usize;
}

type Results<T> = FxIndexMap<T, f64>;

impl Store {
    pub fn results<T: Sum>(&mut self, id: LootId) -> Result<Rc<Results<T>>, TooMany> {
        Lister { limit: self.step_limit(), store: self, done: FxHashMap::default() }.list(id)
    }
}

struct Lister<'a, T> {
    store: &'a mut Store,
    limit: u64,
    done: FxHashMap<LootId, Rc<Results<T>>>,
}

impl<T: Sum> Lister<'_, T> {
    fn list(&mut self, id: LootId) -> Result<Rc<Results<T>>, TooMany> {
        if let Some(results) = self.done.get(&id) {
            return Ok(results.clone());
        }
        let mut results = Results::default();
        match &*self.store.get(id) {
            Loot::Table { loot, .. } => return self.list(*loot),
            Loot::Nothing => results = nothing(),
            Loot::All(parts) => {
                results = nothing();
                for part in parts {
                    let later = self.list(*part)?;
                    results = self.product(&results, &later)?;
                }
            }
            Loot::Choice(branches) => {
                for branch in branches {
                    let of_branch = self.list(branch.loot)?;
                    self.add_all(&mut results, &of_branch, branch.share)?;
                }
            }
            Loot::Rolls { times, loot } => results = self.rolls(*times, *loot)?,
            leaf => {
                let sums = T::of_leaf(leaf)?;
                let chance = 1.0 / sums.len() as f64;
                results.extend(sums.into_iter().map(|sum| (sum, chance)));
            }
        }
        let results = Rc::new(results);
        self.done.insert(id, results.clone());
        Ok(results)
    }

    fn rolls(&mut self, times: WholeRange, loot: LootId) -> Result<Results<T>, TooMany> {
        let once = self.list(loot)?;
        let mut results = Results::default();
        let mut so_far = nothing();
        for rolls in 0..=times.max {
            if rolls > 0 {
                so_far = self.product(&so_far, &once)?;
            }
            if rolls >= times.min {
                self.add_all(&mut results, &so_far, 1.0 / width(times) as f64)?;
            }
        }
        Ok(results)
    }

    fn product(&mut self, first: &Results<T>, second: &Results<T>) -> Result<Results<T>, TooMany> {
        let mut results = Results::default();
        for (earlier, earlier_chance) in first {
            for (later, later_chance) in second {
                self.add(&mut results, earlier.then(later), earlier_chance * later_chance)?;
            }
        }
        Ok(results)
    }

    fn add_all(&mut self, results: &mut Results<T>, added: &Results<T>, factor: f64) -> Result<(), TooMany> {
        for (sum, chance) in added {
            self.add(results, sum.clone(), chance * factor)?;
        }
        Ok(())
    }

    fn add(&mut self, results: &mut Results<T>, sum: T, chance: f64) -> Result<(), TooMany> {
        self.store.steps += 1 + sum.size() as u64 / 8;
        *results.entry(sum).or_default() += chance;
        if results.len() > MOST_BRANCHES {
            return Err(TooMany);
        }
        self.store.check_steps(self.limit)
    }
}

fn nothing<T: Sum>() -> Results<T> {
    Results::from_iter([(T::default(), 1.0)])
}

impl Sum for Vec<Instance> {
    fn of_leaf(leaf: &Loot) -> Result<Vec<Self>, TooMany> {
        let Loot::Stack(stack) = leaf else { return Ok(vec![Self::new()]) };
        let with_count =
            |count| vec![Instance { item: stack.item, count, properties: stack.properties.clone() }];
        Ok(numbers(stack.count)?.map(with_count).collect())
    }

    fn then(&self, later: &Self) -> Self {
        [&self[..], later].concat()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

impl Sum for Properties {
    fn of_leaf(leaf: &Loot) -> Result<Vec<Self>, TooMany> {
        let Loot::Property(property) = leaf else { return Ok(vec![Self::default()]) };
        Ok(vec![Self::new([property.clone()])])
    }

    fn then(&self, later: &Self) -> Self {
        Properties::then(self, later)
    }

    fn size(&self) -> usize {
        self.iter().len()
    }
}
