//! Replaces the empty results of a node. The game cannot ask whether a pool gave nothing, so that is decided first.
//!
//! Let A' be the node A, given that it is not empty, and let a be the chance of that. Then:
//!
//! ```text
//! (A then B)' = (A' then B) with weight a,  or B' with weight (1 − a) × b
//! ```
//!
//! A long list, or many rolls, is cut in two halves for this. So the result stays small and shallow.

use lootsmith_core::model::WholeRange;
use rustc_hash::FxHashMap;

use super::{Loot, LootId, NOTHING, Store, Weighted, exactly, width};

/// Both chances are kept, since 1 minus the other would lose a small one.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub empty: f64,
    /// The weight is the chance that something drops, and the loot is never empty.
    pub rest: Weighted,
}

impl Store {
    pub fn split_off_empty(&mut self, id: LootId) -> Split {
        Splitter { store: self, done: FxHashMap::default() }.split(id)
    }
}

struct Splitter<'a> {
    store: &'a mut Store,
    done: FxHashMap<LootId, Split>,
}

impl Splitter<'_> {
    fn split(&mut self, id: LootId) -> Split {
        if let Some(split) = self.done.get(&id) {
            return *split;
        }
        let never_empty = Split { empty: 0.0, rest: Weighted { weight: 1.0, loot: id } };
        let split = match &*self.store.get(id) {
            Loot::Nothing => Split { empty: 1.0, rest: Weighted { weight: 0.0, loot: NOTHING } },
            Loot::Table { loot, .. } => self.split(*loot),
            Loot::All(parts) => {
                let (first, second) = parts.split_at(parts.len() / 2);
                let first = self.store.all(first);
                let second = self.store.all(second);
                self.pair(first, second)
            }
            Loot::Choice(branches) => {
                self.mix(branches.iter().map(|branch| Weighted { weight: branch.share, loot: branch.loot }))
            }
            Loot::Rolls { times, loot } => self.rolls(*times, *loot),
            _ => never_empty,
        };
        let split = if split.empty > 0.0 { split } else { never_empty };
        self.done.insert(id, split);
        split
    }

    /// From `min` to `max` rolls are `min` rolls and then from 0 to `max − min` more.
    fn rolls(&mut self, times: WholeRange, loot: LootId) -> Split {
        if times.min == 0 {
            let some = self.store.rolls(WholeRange { min: 1, ..times }, loot);
            let each = 1.0 / width(times) as f64;
            return self.mix([
                Weighted { weight: each, loot: NOTHING },
                Weighted { weight: 1.0 - each, loot: some },
            ]);
        }
        if times.min == 1 && self.split(loot).empty > 0.0 {
            let middle = times.max / 2;
            let half = |store: &mut Store, half: WholeRange| Weighted {
                weight: width(half) as f64 / width(times) as f64,
                loot: store.rolls(half, loot),
            };
            let low = half(self.store, WholeRange { max: middle, ..times });
            let high = half(self.store, WholeRange { min: middle + 1, ..times });
            return self.mix([low, high]);
        }
        let certain = if times.min == times.max { times.min / 2 } else { times.min };
        let first = self.store.rolls(exactly(certain), loot);
        let second =
            self.store.rolls(WholeRange { min: times.min - certain, max: times.max - certain }, loot);
        self.pair(first, second)
    }

    fn pair(&mut self, first: LootId, second: LootId) -> Split {
        let of_first = self.split(first);
        let with_first =
            Weighted { weight: of_first.rest.weight, loot: self.store.all(&[of_first.rest.loot, second]) };
        if of_first.empty == 0.0 {
            return Split { empty: 0.0, rest: with_first };
        }
        let of_second = self.split(second);
        let only_second =
            Weighted { weight: of_first.empty * of_second.rest.weight, loot: of_second.rest.loot };
        self.join(of_first.empty * of_second.empty, vec![with_first, only_second])
    }

    /// The weights add up to 1.
    fn mix(&mut self, options: impl IntoIterator<Item = Weighted>) -> Split {
        let mut empty = 0.0;
        let mut rests = Vec::new();
        for option in options {
            let split = self.split(option.loot);
            empty += option.weight * split.empty;
            rests.push(Weighted { weight: option.weight * split.rest.weight, loot: split.rest.loot });
        }
        self.join(empty, rests)
    }

    fn join(&mut self, empty: f64, rests: Vec<Weighted>) -> Split {
        let weight = rests.iter().map(|rest| rest.weight).sum();
        Split { empty, rest: Weighted { weight, loot: self.store.choice(rests) } }
    }
}
