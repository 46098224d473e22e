//! Changed copies of a node.

use lootsmith_core::model::WholeRange;
use rustc_hash::FxHashMap;

use super::{Loot, LootId, NOTHING, Stack, Store, TooMany, Weighted, exactly, numbers, width};

/// The copy of each node that one rewrite has met, so that a shared node is visited once.
pub(crate) type Rewritten = FxHashMap<LootId, LootId>;

impl Store {
    /// The same node with other children, in the order of [`Loot::children`].
    pub fn with_children(&mut self, id: LootId, children: &[LootId]) -> LootId {
        let mut loot = Loot::clone(&self.get(id));
        match &mut loot {
            Loot::Nothing | Loot::Stack(_) | Loot::Property(_) | Loot::Reference(_) => return id,
            Loot::All(_) => return self.all(children),
            Loot::Rolls { times, .. } => return self.rolls(*times, children[0]),
            Loot::Table { .. } => return children[0],
            Loot::Choice(branches) => {
                let pairs = branches.iter().zip(children);
                return self.choice(pairs.map(|(branch, &loot)| Weighted { weight: branch.weight, loot }));
            }
            Loot::Switch(switch) => {
                for (case, child) in switch.cases.iter_mut().zip(children) {
                    case.loot = *child;
                }
            }
            Loot::Pool(entries) => {
                for (entry, child) in entries.iter_mut().zip(children) {
                    entry.loot = *child;
                }
            }
        }
        self.add(loot)
    }

    pub fn replace_stacks(
        &mut self,
        id: LootId,
        done: &mut Rewritten,
        replace: &mut impl FnMut(&mut Self, &Stack) -> Result<LootId, TooMany>,
    ) -> Result<LootId, TooMany> {
        if let Some(copy) = done.get(&id) {
            return Ok(*copy);
        }
        let loot = self.get(id);
        let copy = if let Loot::Stack(stack) = &*loot {
            replace(self, stack)?
        } else {
            let mut children = loot.children();
            for child in &mut children {
                *child = self.replace_stacks(*child, done, replace)?;
            }
            self.with_children(id, &children)
        };
        done.insert(id, copy);
        Ok(copy)
    }

    /// Draws one factor, and multiplies every stack by it.
    pub fn multiplied(&mut self, id: LootId, factors: WholeRange) -> Result<Vec<Weighted>, TooMany> {
        let mut options = Vec::new();
        let mut rest = factors;
        let weight = 1.0 / width(factors) as f64;
        if factors.min == 0 {
            options.push(Weighted { weight, loot: NOTHING });
            if factors.max == 0 {
                return Ok(options);
            }
            rest.min = 1;
        }
        if let Loot::Stack(stack) = &*self.get(id)
            && stack.count == exactly(1)
        {
            let loot = self.add(Loot::Stack(Stack { count: rest, ..stack.clone() }));
            options.push(Weighted { weight: width(rest) as f64 / width(factors) as f64, loot });
            return Ok(options);
        }
        let limit = self.step_limit();
        for factor in numbers(rest)? {
            let loot = if factor == 1 { id } else { self.times_factor(id, factor, limit)? };
            options.push(Weighted { weight, loot });
        }
        Ok(options)
    }

    /// Where one operation that starts now must stop.
    pub fn step_limit(&self) -> u64 {
        self.steps + 20 * super::MOST_BRANCHES as u64
    }

    pub fn check_steps(&self, limit: u64) -> Result<(), TooMany> {
        if self.steps > limit { Err(TooMany) } else { Ok(()) }
    }

    fn times_factor(&mut self, id: LootId, factor: u64, limit: u64) -> Result<LootId, TooMany> {
        self.replace_stacks(id, &mut Rewritten::default(), &mut |store, stack| {
            store.check_steps(limit)?;
            let mut options = Vec::new();
            for count in numbers(stack.count)? {
                let stack = Stack { count: exactly(count.saturating_mul(factor)), ..stack.clone() };
                options.push(Weighted { weight: 1.0, loot: store.add(Loot::Stack(stack)) });
            }
            Ok(store.choice(options))
        })
    }
}
