//! What is carried through a table in place of its outcomes, which would multiply.
//!
//! A measure describes a set of ways in which rolling can go, weighted by their probability. Its mass is their
//! total probability. Nothing here subtracts one rare thing from another, so small chances keep their digits.

use super::budget::{Attempt, Budget};
use super::outcome::Lens;
use crate::model::Stack;
use crate::plan::NodeId;

pub(super) trait Measure: Clone {
    /// Certainty that these stacks drop and these rows are chosen.
    fn certain(lens: &Lens, stacks: &[Stack], rows: &[NodeId]) -> Self;
    fn mass(&self) -> f64;
    fn scale(&mut self, factor: f64);
    /// Adds other ways. The result needs [`Measure::tidy`] before anything but another `add`.
    fn add(&mut self, other: &Self, factor: f64);
    fn tidy(&mut self) {}
    /// This, and independently that.
    fn then(&self, other: &Self, budget: &Budget) -> Attempt<Self>;
    /// Every count multiplied by one draw, over the positive draws only.
    fn times(&self, lens: &Lens, spread: &Spread, budget: &Budget) -> Attempt<Self>;
    fn size(&self) -> usize;

    fn scaled(&self, factor: f64) -> Self {
        let mut scaled = self.clone();
        scaled.scale(factor);
        scaled
    }

    /// The same ways, with nothing dropped.
    fn emptied(&self, lens: &Lens) -> Self {
        if lens.rows { self.clone() } else { Self::certain(lens, &[], &[]).scaled(self.mass()) }
    }
}

/// The distribution of a `rolls` or a `count`.
pub(super) enum Spread {
    Uniform(u64, u64),
    /// In rising order. The chances may sum to less than 1.
    Listed(Vec<(u64, f64)>),
}

impl Spread {
    pub fn len(&self) -> usize {
        match self {
            Self::Uniform(min, max) => (max - min + 1) as usize,
            Self::Listed(list) => list.len(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, f64)> {
        (0..self.len()).map(move |index| match self {
            Self::Uniform(min, _) => (min + index as u64, 1.0 / self.len() as f64),
            Self::Listed(list) => list[index],
        })
    }

    pub fn positive(&self) -> impl Iterator<Item = (u64, f64)> {
        self.iter().filter(|(value, _)| *value > 0)
    }

    pub fn chance_of_zero(&self) -> f64 {
        self.iter().next().filter(|(value, _)| *value == 0).map_or(0.0, |(_, chance)| chance)
    }

    pub fn chance_positive(&self) -> f64 {
        match self {
            Self::Uniform(..) => 1.0 - self.chance_of_zero(),
            Self::Listed(_) => self.positive().map(|(_, chance)| chance).sum(),
        }
    }

    pub fn mean(&self) -> f64 {
        match *self {
            Self::Uniform(min, max) => (min as f64 + max as f64) / 2.0,
            Self::Listed(_) => self.iter().map(|(value, chance)| value as f64 * chance).sum(),
        }
    }
}

/// Probability alone.
impl Measure for f64 {
    fn certain(_: &Lens, _: &[Stack], _: &[NodeId]) -> Self {
        1.0
    }

    fn mass(&self) -> f64 {
        *self
    }

    fn scale(&mut self, factor: f64) {
        *self *= factor;
    }

    fn add(&mut self, other: &Self, factor: f64) {
        *self += other * factor;
    }

    fn then(&self, other: &Self, _: &Budget) -> Attempt<Self> {
        Ok(self * other)
    }

    fn times(&self, _: &Lens, spread: &Spread, _: &Budget) -> Attempt<Self> {
        Ok(self * spread.chance_positive())
    }

    fn size(&self) -> usize {
        1
    }
}

/// For every item at once, the mass in which it drops and its mass-weighted count.
#[derive(Clone, Debug, Default)]
pub(super) struct Rates {
    pub mass: f64,
    /// In the order of their keys: item numbers, or node numbers when the lens looks at rows.
    pub entries: Vec<Entry>,
    /// How many entries there were after the last tidy.
    tidied: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub key: u32,
    pub hit: f64,
    pub mean: f64,
}

impl Rates {
    pub fn get(&self, key: u32) -> Entry {
        let found = self.entries.binary_search_by_key(&key, |entry| entry.key);
        found.map_or(Entry::default(), |index| self.entries[index])
    }

    /// Records that something with this key happens in all of these ways.
    pub fn flag(&mut self, key: u32) {
        self.entries.push(Entry { key, hit: self.mass, mean: self.mass });
    }

    pub fn of_mass(mass: f64) -> Self {
        Self { mass, ..Self::default() }
    }
}

impl Measure for Rates {
    fn certain(lens: &Lens, stacks: &[Stack], rows: &[NodeId]) -> Self {
        let mut entries: Vec<_> = if lens.rows {
            rows.iter().map(|row| Entry { key: *row as u32, hit: 1.0, mean: 1.0 }).collect()
        } else {
            stacks
                .iter()
                .map(|stack| Entry { key: stack.item.0, hit: 1.0, mean: stack.count as f64 })
                .collect()
        };
        entries.sort_unstable_by_key(|entry| entry.key);
        entries.dedup_by(|later, kept| {
            kept.mean += if later.key == kept.key { later.mean } else { 0.0 };
            later.key == kept.key
        });
        Self { mass: 1.0, tidied: entries.len(), entries }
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
        let scaled =
            |entry: &Entry| Entry { key: entry.key, hit: entry.hit * factor, mean: entry.mean * factor };
        self.entries.extend(other.entries.iter().map(scaled));
        if self.entries.len() > 4 * self.tidied + 64 {
            self.tidy();
        }
    }

    fn tidy(&mut self) {
        self.entries.sort_by_key(|entry| entry.key);
        self.entries.dedup_by(|later, kept| {
            if later.key == kept.key {
                kept.hit += later.hit;
                kept.mean += later.mean;
            }
            later.key == kept.key
        });
        self.tidied = self.entries.len();
    }

    fn then(&self, other: &Self, budget: &Budget) -> Attempt<Self> {
        budget.spend(self.size() + other.size())?;
        let mut entries = Vec::with_capacity(self.entries.len().max(other.entries.len()));
        let (mut left, mut right) = (self.entries.iter().peekable(), other.entries.iter().peekable());
        while let Some(key) = left.peek().into_iter().chain(right.peek()).map(|entry| entry.key).min() {
            let first = left.next_if(|entry| entry.key == key).copied().unwrap_or_default();
            let second = right.next_if(|entry| entry.key == key).copied().unwrap_or_default();
            let hit = first.hit * other.mass + (self.mass - first.hit).max(0.0) * second.hit;
            entries.push(Entry { key, hit, mean: first.mean * other.mass + self.mass * second.mean });
        }
        Ok(Self { mass: self.mass * other.mass, tidied: entries.len(), entries })
    }

    fn times(&self, lens: &Lens, spread: &Spread, _: &Budget) -> Attempt<Self> {
        let mut product = self.scaled(spread.chance_positive());
        if !lens.rows {
            let mean = spread.mean();
            product
                .entries
                .iter_mut()
                .zip(&self.entries)
                .for_each(|(entry, own)| entry.mean = own.mean * mean);
        }
        Ok(product)
    }

    fn size(&self) -> usize {
        1 + self.entries.len()
    }
}

/// The mass of each count of the one item that the lens is focused on, in rising order.
#[derive(Clone, Debug)]
pub(super) struct Counts(pub Vec<(u64, f64)>);

impl Counts {
    const LONGEST: usize = 2_000_000;

    /// Every pair of a count here and a value there, joined by `join`.
    fn cross(
        &self,
        other: &[(u64, f64)],
        join: impl Fn(u64, u64) -> u64 + Copy,
        budget: &Budget,
    ) -> Attempt<Self> {
        let pairs = self.0.len().saturating_mul(other.len());
        if pairs == 0 {
            return Ok(Self(Vec::new()));
        }
        let (least, most) =
            (join(self.0[0].0, other[0].0), join(self.0[self.0.len() - 1].0, other[other.len() - 1].0));
        if most - least < (pairs as u64).min(Self::LONGEST as u64) {
            budget.spend(pairs / 2)?;
            let mut dense = vec![0.0; (most - least + 1) as usize];
            for &(count, mass) in &self.0 {
                for &(value, chance) in other {
                    dense[(join(count, value) - least) as usize] += mass * chance;
                }
            }
            return Ok(Self((least..=most).zip(dense).filter(|(_, mass)| *mass > 0.0).collect()));
        }
        budget.spend(if pairs > Self::LONGEST { usize::MAX } else { pairs * 8 })?;
        let row =
            |&(count, mass): &(u64, f64)| other.iter().map(move |&(value, p)| (join(count, value), mass * p));
        let mut counts = Self(self.0.iter().flat_map(row).collect());
        counts.tidy();
        Ok(counts)
    }
}

impl Measure for Counts {
    fn certain(lens: &Lens, stacks: &[Stack], _: &[NodeId]) -> Self {
        let own = stacks.iter().filter(|stack| Some(stack.item) == lens.focus);
        Self(vec![(own.fold(0, |total, stack| stack.count.saturating_add(total)), 1.0)])
    }

    fn mass(&self) -> f64 {
        self.0.iter().map(|(_, mass)| mass).sum()
    }

    fn scale(&mut self, factor: f64) {
        self.0.iter_mut().for_each(|(_, mass)| *mass *= factor);
    }

    fn add(&mut self, other: &Self, factor: f64) {
        if self.0.len() + other.0.len() > self.0.capacity() {
            self.tidy();
            self.0.reserve(self.0.len() + other.0.len());
        }
        self.0.extend(other.0.iter().map(|&(count, mass)| (count, mass * factor)));
    }

    fn tidy(&mut self) {
        self.0.sort_by_key(|(count, _)| *count);
        self.0.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0.0 };
            later.0 == kept.0
        });
    }

    fn then(&self, other: &Self, budget: &Budget) -> Attempt<Self> {
        self.cross(&other.0, u64::saturating_add, budget)
    }

    fn times(&self, _: &Lens, spread: &Spread, budget: &Budget) -> Attempt<Self> {
        if matches!(self.0[..], [(0, _)]) {
            return Ok(self.scaled(spread.chance_positive()));
        }
        budget.spend(if spread.len() > Self::LONGEST { usize::MAX } else { spread.len() })?;
        self.cross(&spread.positive().collect::<Vec<_>>(), u64::saturating_mul, budget)
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}
