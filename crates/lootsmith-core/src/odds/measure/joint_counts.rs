//! The measure for a goal: the mass of each combination of the counts of its categories.

use std::rc::Rc;

use smallvec::SmallVec;

use super::amount::AmountChances;
use super::definition::{CategoryCount, Measure, Subject};
use crate::model::Instance;
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::sorter::{Counting, Sorter};
use crate::plan::NodeId;

/// The most pairs in one step. This limits memory.
const MOST_PAIRS: usize = 1_000_000;
const STEPS_PER_PAIR: usize = 60;

/// The counts that are not 0, in the order of their categories.
pub type Gains = SmallVec<[CategoryCount; 2]>;

#[derive(Clone, Debug, Default)]
pub struct JointCounts {
    /// After [`Measure::compact`], no two have the same gains.
    pub entries: Vec<GainsMass>,
    /// It says how each category is counted. `None` only if there are no gains.
    sorter: Option<Rc<Sorter>>,
}

#[derive(Clone, Debug)]
pub struct GainsMass {
    pub gains: Gains,
    pub mass: f64,
}

impl JointCounts {
    fn counting(&self, gain: &CategoryCount) -> Counting {
        self.sorter.as_ref().map_or(Counting::Stacks, |sorter| sorter.counting(gain.category))
    }

    /// Adds up the counts of each category, up to its ceiling.
    fn totals(&self, mut gains: Gains) -> Gains {
        gains.sort_unstable();
        gains.dedup_by(|later, kept| {
            let is_same = later.category == kept.category;
            if is_same {
                kept.count = kept.count.saturating_add(later.count);
            }
            is_same
        });
        for gain in &mut gains {
            if let Counting::Items { ceiling } = self.counting(gain) {
                gain.count = gain.count.min(ceiling);
            }
        }
        gains
    }

    fn can_grow(&self, gain: &CategoryCount) -> bool {
        matches!(self.counting(gain), Counting::Items { ceiling } if gain.count < ceiling)
    }

    fn without_entries(&self, other: &Self) -> Self {
        Self { entries: Vec::new(), sorter: self.sorter.clone().or_else(|| other.sorter.clone()) }
    }

    fn longest_gains(&self) -> usize {
        self.entries.iter().map(|entry| entry.gains.len()).max().unwrap_or(0)
    }
}

impl Measure for JointCounts {
    /// Only stacks that a sorter has seen are counted.
    fn certain(_: Subject, _: &[Instance], _: &[NodeId]) -> Self {
        Self { entries: vec![GainsMass { gains: Gains::new(), mass: 1.0 }], sorter: None }
    }

    fn of_categories(counts: &[CategoryCount], sorter: &Rc<Sorter>) -> Self {
        let mut measure = Self { entries: Vec::new(), sorter: Some(sorter.clone()) };
        let counted = |stack: &CategoryCount| match sorter.counting(stack.category) {
            Counting::Items { .. } => *stack,
            Counting::Stacks => CategoryCount { count: 1, ..*stack },
        };
        let gains = measure.totals(counts.iter().map(counted).collect());
        measure.entries.push(GainsMass { gains, mass: 1.0 });
        measure
    }

    fn mass(&self) -> f64 {
        self.entries.iter().map(|entry| entry.mass).sum()
    }

    fn scale(&mut self, factor: f64) {
        for entry in &mut self.entries {
            entry.mass *= factor;
        }
    }

    fn add(&mut self, other: &Self, factor: f64) {
        // Merging only when the list is full keeps both the time and the memory low.
        if self.entries.len() + other.entries.len() > self.entries.capacity() {
            self.compact();
            self.entries.reserve(self.entries.len() + other.entries.len());
        }
        for entry in &other.entries {
            self.entries.push(GainsMass { gains: entry.gains.clone(), mass: entry.mass * factor });
        }
        if self.sorter.is_none() {
            self.sorter.clone_from(&other.sorter);
        }
    }

    fn compact(&mut self) {
        self.entries.sort_by(|a, b| a.gains.cmp(&b.gains));
        self.entries.dedup_by(|later, kept| {
            let is_same = later.gains == kept.gains;
            if is_same {
                kept.mass += later.mass;
            }
            is_same
        });
    }

    /// The gains add up, and the masses multiply.
    fn then(&self, other: &Self, budget: &Budget) -> Budgeted<Self> {
        let pairs = self.entries.len().saturating_mul(other.entries.len());
        if pairs > MOST_PAIRS {
            return Err(budget.exhaust());
        }
        budget.spend(pairs * (STEPS_PER_PAIR + 20 * (self.longest_gains() + other.longest_gains())))?;
        let mut result = self.without_entries(other);
        for first in &self.entries {
            for second in &other.entries {
                let gains = result.totals(first.gains.iter().chain(&second.gains).copied().collect());
                result.entries.push(GainsMass { gains, mass: first.mass * second.mass });
            }
        }
        result.compact();
        Ok(result)
    }

    fn times(&self, _: Subject, factors: &AmountChances, budget: &Budget) -> Budgeted<Self> {
        let mut result = self.without_entries(self);
        for GainsMass { gains, mass } in &self.entries {
            if !gains.iter().any(|gain| self.can_grow(gain)) {
                let mass = mass * factors.chance_of_positive();
                result.entries.push(GainsMass { gains: gains.clone(), mass });
                continue;
            }
            if result.entries.len().saturating_add(factors.len()) > MOST_PAIRS {
                return Err(budget.exhaust());
            }
            budget.spend(factors.len() * STEPS_PER_PAIR)?;
            for factor in factors.positive() {
                let mut gains = gains.clone();
                for gain in gains.iter_mut().filter(|gain| self.can_grow(gain)) {
                    gain.count = gain.count.saturating_mul(factor.value);
                }
                result.entries.push(GainsMass { gains: self.totals(gains), mass: mass * factor.chance });
            }
        }
        result.compact();
        Ok(result)
    }

    fn size(&self) -> usize {
        self.entries.iter().map(|entry| 2 + entry.gains.len()).sum()
    }
}
