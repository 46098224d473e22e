//! The measure for one item: the mass of each of its counts.

use std::rc::Rc;

use super::amount::AmountChances;
use super::definition::{CategoryCount, Measure, Subject};
use crate::model::Instance;
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::sorter::Sorter;
use crate::plan::NodeId;
use crate::support::vectors::add_scaled;

/// The longest list of counts. This limits memory.
const MOST_COUNTS: usize = 2_000_000;

/// After [`Measure::compact`], there is one entry for each count, in rising order.
#[derive(Clone, Debug, Default)]
pub struct Counts(pub Vec<CountMass>);

#[derive(Clone, Copy, Debug)]
pub struct CountMass {
    pub count: u64,
    pub mass: f64,
}

impl Counts {
    /// Ways that all give the same count.
    pub fn single(count: u64, mass: f64) -> Self {
        Self(vec![CountMass { count, mass }])
    }

    /// Combines each count here with each count there.
    ///
    /// ```text
    /// result(n) = the sum of self(i) × other(j), over all i and j with join(i, j) = n
    /// ```
    fn combine(&self, other: &Self, join: Join, budget: &Budget) -> Budgeted<Self> {
        let left = &self.0;
        let right = &other.0;
        let pairs = left.len().saturating_mul(right.len());
        if pairs == 0 {
            return Ok(Self::default());
        }
        let least = join.of(left[0].count, right[0].count);
        let most = join.of(left[left.len() - 1].count, right[right.len() - 1].count);

        // If the results lie close together, an array is quicker than sorting.
        if most - least < pairs.min(MOST_COUNTS) as u64 {
            budget.spend(pairs / 2)?;
            let mut masses = vec![0.0; (most - least + 1) as usize];
            if join == Join::Sum && most < u64::MAX && other.has_few_gaps() {
                let right_masses = other.dense_masses();
                for a in left {
                    add_scaled(&mut masses[(a.count - left[0].count) as usize..], &right_masses, a.mass);
                }
            } else {
                for a in left {
                    for b in right {
                        masses[(join.of(a.count, b.count) - least) as usize] += a.mass * b.mass;
                    }
                }
            }
            let entry = |(offset, &mass)| CountMass { count: least + offset as u64, mass };
            let mut entries: Vec<_> = masses.iter().enumerate().map(entry).collect();
            entries.retain(|entry| entry.mass > 0.0);
            entries.shrink_to_fit();
            return Ok(Self(entries));
        }

        if pairs > MOST_COUNTS {
            return Err(budget.exhaust());
        }
        budget.spend(pairs * 8)?;
        let mut result = Self(Vec::with_capacity(pairs));
        for a in left {
            for b in right {
                result.0.push(CountMass { count: join.of(a.count, b.count), mass: a.mass * b.mass });
            }
        }
        result.compact();
        Ok(result)
    }

    /// How many counts there are from the lowest to the highest. It must not be empty.
    fn span(&self) -> u64 {
        self.0[self.0.len() - 1].count - self.0[0].count + 1
    }

    fn has_few_gaps(&self) -> bool {
        self.span() <= 4 * self.0.len() as u64
    }

    /// The mass of each count from the lowest to the highest, with 0 in the gaps.
    fn dense_masses(&self) -> Vec<f64> {
        let mut masses = vec![0.0; self.span() as usize];
        for entry in &self.0 {
            masses[(entry.count - self.0[0].count) as usize] += entry.mass;
        }
        masses
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Join {
    Sum,
    Product,
}

impl Join {
    fn of(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Sum => a.saturating_add(b),
            Self::Product => a.saturating_mul(b),
        }
    }
}

impl Measure for Counts {
    fn certain(subject: Subject, stacks: &[Instance], _: &[NodeId]) -> Self {
        let mut total = 0_u64;
        for stack in stacks {
            if subject == Subject::CountOf(stack.item) {
                total = total.saturating_add(stack.count);
            }
        }
        Self::single(total, 1.0)
    }

    /// There must be only one category.
    fn of_categories(counts: &[CategoryCount], _: &Rc<Sorter>) -> Self {
        Self::single(counts.iter().map(|stack| stack.count).fold(0, u64::saturating_add), 1.0)
    }

    fn mass(&self) -> f64 {
        self.0.iter().map(|entry| entry.mass).sum()
    }

    fn scale(&mut self, factor: f64) {
        for entry in &mut self.0 {
            entry.mass *= factor;
        }
    }

    fn add(&mut self, other: &Self, factor: f64) {
        // Merging only when the list is full keeps both the time and the memory low.
        if self.0.len() + other.0.len() > self.0.capacity() {
            self.compact();
            self.0.reserve(self.0.len() + other.0.len());
        }
        self.0
            .extend(other.0.iter().map(|entry| CountMass { count: entry.count, mass: entry.mass * factor }));
    }

    fn compact(&mut self) {
        self.0.sort_by_key(|entry| entry.count);
        self.0.dedup_by(|later, kept| {
            let is_same = later.count == kept.count;
            if is_same {
                kept.mass += later.mass;
            }
            is_same
        });
    }

    /// The counts add up, which is a convolution. For example, two rolls that each give 0 or 1 with equal chances
    /// give 0, 1 or 2 with the chances 1/4, 1/2 and 1/4.
    fn then(&self, other: &Self, budget: &Budget) -> Budgeted<Self> {
        self.combine(other, Join::Sum, budget)
    }

    fn times(&self, _: Subject, factors: &AmountChances, budget: &Budget) -> Budgeted<Self> {
        if matches!(self.0[..], [CountMass { count: 0, .. }]) {
            return Ok(self.scaled(factors.chance_of_positive()));
        }
        if factors.len() > MOST_COUNTS {
            return Err(budget.exhaust());
        }
        budget.spend(factors.len())?;
        let factors = factors.positive().map(|factor| CountMass { count: factor.value, mass: factor.chance });
        self.combine(&Self(factors.collect()), Join::Product, budget)
    }

    fn size(&self) -> usize {
        self.0.len()
    }
}
