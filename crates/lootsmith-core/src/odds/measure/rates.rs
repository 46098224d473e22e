//! The measure for all items at once: how often each one drops, and how many of it.

use std::cmp::Ordering;
use std::rc::Rc;

use super::amount::AmountChances;
use super::definition::{CategoryCount, Measure, Subject};
use crate::model::{Instance, ItemId};
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::sorter::{Category, Sorter};
use crate::plan::NodeId;

#[derive(Clone, Debug, Default)]
pub struct Rates {
    pub mass: f64,
    /// After [`Measure::compact`], there is one for each key, in the order of the keys.
    pub entries: Vec<RateEntry>,
    /// How many entries there were after the last `compact`.
    compact_len: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct RateEntry {
    pub key: Counted,
    /// The mass of the ways in which it happens at least once.
    pub hit: f64,
    /// The sum, over all the ways, of probability × count.
    pub mean: f64,
}

/// Something that can happen in an event. The same arithmetic serves all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Counted {
    /// The item drops.
    Item(ItemId),
    /// A stack of this category drops.
    Category(Category),
    /// The node with this number is chosen.
    Row(u32),
    /// An item's total is the count at this index of a list that the caller keeps.
    CountAt(u32),
    /// Something drops, or the event fails or is unexplored.
    NotEmpty,
    /// All the items of an `all_of` question drop.
    AllOf,
    Failed,
    Unexplored,
}

impl Rates {
    /// Ways in which nothing happens.
    pub fn of_mass(mass: f64) -> Self {
        Self { mass, ..Self::default() }
    }

    /// One way with mass 1. Two entries with the same key, such as two stacks of one item, are one hit.
    fn of_certain_entries(mut entries: Vec<RateEntry>) -> Self {
        entries.sort_unstable_by_key(|entry| entry.key);
        entries.dedup_by(|later, kept| {
            let is_same = later.key == kept.key;
            if is_same {
                kept.mean += later.mean;
            }
            is_same
        });
        Self { mass: 1.0, compact_len: entries.len(), entries }
    }

    /// The mass of the ways in which `key` happens.
    pub fn hit(&self, key: Counted) -> f64 {
        let position = self.entries.binary_search_by_key(&key, |entry| entry.key);
        position.map_or(0.0, |index| self.entries[index].hit)
    }

    /// Records that `key` happens once in all of these ways. It must be larger than the keys so far.
    pub fn push_certain(&mut self, key: Counted) {
        self.entries.push(RateEntry { key, hit: self.mass, mean: self.mass });
    }
}

impl Measure for Rates {
    /// For each key, with `a` for `self` and `b` for `other`:
    ///
    /// ```text
    /// mass = a.mass × b.mass
    /// hit  = a.hit × b.mass + (a.mass − a.hit) × b.hit
    /// mean = a.mean × b.mass + a.mass × b.mean
    /// ```
    ///
    /// Either `a` gives the item and `b` does anything, or `a` misses and `b` gives it. With masses of 1, this
    /// equals 1 − (1 − a.hit) × (1 − b.hit). But that form would round a chance of 1e-20 to 0.
    ///
    /// For example, `a` has mass 1/2 and gives one gem in half of its ways: hit = mean = 1/4. `b` has mass 1 and
    /// gives two gems with a chance of 1/4: hit = 1/4 and mean = 1/2. Then:
    ///
    /// ```text
    /// mass = 1/2 × 1                     = 1/2
    /// hit  = 1/4 × 1 + (1/2 − 1/4) × 1/4 = 5/16
    /// mean = 1/4 × 1 + 1/2 × 1/2         = 1/2
    /// ```
    fn then(&self, other: &Self, budget: &Budget) -> Budgeted<Self> {
        budget.spend(self.size() + other.size())?;
        let mut entries = Vec::with_capacity(self.entries.len().max(other.entries.len()));
        for (a, b) in pair_by_key(&self.entries, &other.entries) {
            let a_miss = (self.mass - a.hit).max(0.0);
            entries.push(RateEntry {
                key: a.key,
                hit: a.hit * other.mass + a_miss * b.hit,
                mean: a.mean * other.mass + self.mass * b.mean,
            });
        }
        Ok(Self { mass: self.mass * other.mass, compact_len: entries.len(), entries })
    }

    fn certain(subject: Subject, stacks: &[Instance], rows: &[NodeId]) -> Self {
        let entry = |key, mean| RateEntry { key, hit: 1.0, mean };
        Self::of_certain_entries(match subject {
            Subject::Rows => rows.iter().map(|row| entry(Counted::Row(*row as u32), 1.0)).collect(),
            _ => stacks.iter().map(|stack| entry(Counted::Item(stack.item), stack.count as f64)).collect(),
        })
    }

    fn of_categories(counts: &[CategoryCount], _: &Rc<Sorter>) -> Self {
        let entry = |stack: &CategoryCount| RateEntry {
            key: Counted::Category(stack.category),
            hit: 1.0,
            mean: stack.count as f64,
        };
        Self::of_certain_entries(counts.iter().map(entry).collect())
    }

    fn mass(&self) -> f64 {
        self.mass
    }

    fn scale(&mut self, factor: f64) {
        self.mass *= factor;
        for entry in &mut self.entries {
            entry.hit *= factor;
            entry.mean *= factor;
        }
    }

    fn add(&mut self, other: &Self, factor: f64) {
        self.mass += other.mass * factor;
        let scaled = |entry: &RateEntry| RateEntry {
            key: entry.key,
            hit: entry.hit * factor,
            mean: entry.mean * factor,
        };
        self.entries.extend(other.entries.iter().map(scaled));
        // Merging after every `add` would take quadratic time, and never merging would take too much memory.
        if self.entries.len() > 4 * self.compact_len + 64 {
            self.compact();
        }
    }

    fn compact(&mut self) {
        self.entries.sort_by_key(|entry| entry.key);
        self.entries.dedup_by(|later, kept| {
            let is_same = later.key == kept.key;
            if is_same {
                kept.hit += later.hit;
                kept.mean += later.mean;
            }
            is_same
        });
        self.compact_len = self.entries.len();
    }

    /// The mass and each hit are multiplied by the chance of a positive factor, and each mean by the mean factor.
    fn times(&self, subject: Subject, factors: &AmountChances, _: &Budget) -> Budgeted<Self> {
        let mut product = self.scaled(factors.chance_of_positive());
        if subject != Subject::Rows {
            let mean_factor = factors.mean();
            for (entry, original) in product.entries.iter_mut().zip(&self.entries) {
                entry.mean = original.mean * mean_factor;
            }
        }
        Ok(product)
    }

    fn size(&self) -> usize {
        1 + self.entries.len()
    }
}

/// Goes through two sorted lists together. If only one has a key, the other gets an entry of zeros.
fn pair_by_key(
    mut left: &[RateEntry],
    mut right: &[RateEntry],
) -> impl Iterator<Item = (RateEntry, RateEntry)> {
    let zero = |key| RateEntry { key, hit: 0.0, mean: 0.0 };
    std::iter::from_fn(move || {
        let order = match (left.first(), right.first()) {
            (Some(a), Some(b)) => a.key.cmp(&b.key),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => return None,
        };
        let pair = match order {
            Ordering::Less => (left[0], zero(left[0].key)),
            Ordering::Equal => (left[0], right[0]),
            Ordering::Greater => (zero(right[0].key), right[0]),
        };
        if order.is_le() {
            left = &left[1..];
        }
        if order.is_ge() {
            right = &right[1..];
        }
        Some(pair)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const GEM: Counted = Counted::Item(ItemId(0));

    fn gems(mass: f64, hit: f64, mean: f64) -> Rates {
        Rates { entries: vec![RateEntry { key: GEM, hit, mean }], ..Rates::of_mass(mass) }
    }

    #[test]
    fn then_gives_the_worked_example() {
        let both = gems(0.5, 0.25, 0.25).then(&gems(1.0, 0.25, 0.5), &Budget::full()).unwrap();
        assert_eq!(both.mass, 0.5);
        assert_eq!(both.hit(GEM), 5.0 / 16.0);
        assert_eq!(both.entries[0].mean, 0.5);
    }

    #[test]
    fn then_keeps_a_tiny_chance() {
        let rare = gems(1.0, 1e-20, 1e-20);
        assert_eq!(rare.then(&rare, &Budget::full()).unwrap().hit(GEM), 2e-20);
    }
}
