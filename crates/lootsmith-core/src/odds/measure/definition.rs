//! What every measure can do, and the simplest measure: the mass alone.

use std::rc::Rc;

use super::amount::AmountChances;
use crate::model::{Instance, ItemId};
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::sorter::{Category, Sorter};
use crate::plan::NodeId;

/// Describes a set of ways. Every number in it is weighted by their probability, so it scales with the mass.
pub trait Measure: Clone {
    /// One way with mass 1, in which these stacks drop and these rows are chosen.
    fn certain(subject: Subject, stacks: &[Instance], rows: &[NodeId]) -> Self;

    /// One way with mass 1, in which stacks of these categories drop.
    fn of_categories(counts: &[CategoryCount], sorter: &Rc<Sorter>) -> Self;

    /// The total probability of the ways.
    fn mass(&self) -> f64;

    fn scale(&mut self, factor: f64);

    /// These ways *or* the other ways, whose probability is multiplied by `factor`. The two sets must not overlap.
    /// Call [`Measure::compact`] after the last `add`.
    fn add(&mut self, other: &Self, factor: f64);

    /// Sorts and merges what `add` has appended.
    fn compact(&mut self) {}

    /// One of these ways, *and then*, independently, one of the other ways.
    fn then(&self, other: &Self, budget: &Budget) -> Budgeted<Self>;

    /// Every count is multiplied by one draw from `factors`. The ways in which the draw is 0 are left out.
    fn times(&self, subject: Subject, factors: &AmountChances, budget: &Budget) -> Budgeted<Self>;

    /// The number of entries, for the budget.
    fn size(&self) -> usize;

    fn scaled(&self, factor: f64) -> Self {
        let mut scaled = self.clone();
        scaled.scale(factor);
        scaled
    }

    /// The same ways, with nothing dropped. Rows that were chosen stay chosen.
    fn without_drops(&self, subject: Subject) -> Self {
        match subject {
            Subject::Rows => self.clone(),
            _ => Self::certain(subject, &[], &[]).scaled(self.mass()),
        }
    }
}

/// One stack in one of its categories, or the total of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CategoryCount {
    pub category: Category,
    pub count: u64,
}

/// What is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The chance and mean of every item.
    AllItems,
    /// The chance of each count of one item.
    CountOf(ItemId),
    /// The categories of the detail's sorter, in place of items.
    Categories,
    /// Which rows are chosen.
    Rows,
    /// Only whether the event is empty. As a shortcut, a drop counts as a failure: a failed event is not empty
    /// either, and nothing after a failure has to be computed.
    Emptiness,
}

/// The mass alone. It is enough for a hook's input, where the record holds all the drops.
impl Measure for f64 {
    fn certain(_: Subject, _: &[Instance], _: &[NodeId]) -> Self {
        1.0
    }

    fn of_categories(_: &[CategoryCount], _: &Rc<Sorter>) -> Self {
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

    fn then(&self, other: &Self, _: &Budget) -> Budgeted<Self> {
        Ok(self * other)
    }

    fn times(&self, _: Subject, factors: &AmountChances, _: &Budget) -> Budgeted<Self> {
        Ok(self * factors.chance_of_positive())
    }

    fn size(&self) -> usize {
        1
    }
}
