//! An answer, with the method that found it and its possible error.

use std::fmt;

use super::method::LARGEST_BOUNDED_ERROR;
use crate::model::{Fault, ItemId, Model, PropertyValue, Unknown};

/// An error below this is as good as none. A script that can draw without end leaves such an error.
pub(super) const HARMLESS_ERROR: f64 = 1e-11;

pub type Answered<T> = Result<Answer<T>, Unanswerable>;

#[derive(Clone, Debug)]
pub struct Answer<T> {
    pub value: T,
    pub method: Method,
    /// The unexplored probability, or the largest half-width of a 95% interval.
    pub error: f64,
    /// For a sampled long run, how many events each player had. The answer says nothing about later events.
    pub sampled_events: Option<u64>,
    /// Ways in which the event can fail.
    pub faults: Vec<Fault>,
    /// Content that cannot be known from the files.
    pub unknowns: Vec<Unknown>,
}

impl<T> Answer<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        let Self { value, method, error, sampled_events, faults, unknowns } = self;
        Answer { value: change(value), method, error, sampled_events, faults, unknowns }
    }

    /// Another figure that was found in the same way.
    pub fn with_value<U>(&self, value: U) -> Answer<U> {
        Answer {
            value,
            method: self.method,
            error: self.error,
            sampled_events: self.sampled_events,
            faults: self.faults.clone(),
            unknowns: self.unknowns.clone(),
        }
    }

    /// One answer out of two about the same events. It is as uncertain as the less certain one.
    pub fn join<U, V>(mut self, other: Answer<U>, join: impl FnOnce(T, U) -> V) -> Answer<V> {
        self.method = self.method.max(other.method);
        self.error = self.error.max(other.error);
        self.sampled_events = self.sampled_events.into_iter().chain(other.sampled_events).min();
        for fault in other.faults {
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
        }
        self.map(|value| join(value, other.value))
    }

    /// Whether the error is small enough for the figures to be worth showing without it.
    pub fn is_accurate(&self) -> bool {
        self.error <= LARGEST_BOUNDED_ERROR
    }

    /// Whether the answer leaves out nothing that matters.
    pub fn is_complete(&self) -> bool {
        self.error < HARMLESS_ERROR
    }
}

/// How an answer was found, from the most reliable to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Exact,
    /// Some unlikely ways were left unexplored.
    Bounded,
    /// Events were rolled and counted.
    Sampled,
    /// Some content cannot be known from the files.
    Partial,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Bounded => "bounded",
            Self::Sampled => "sampled",
            Self::Partial => "partial",
        }
    }

    /// What follows a figure in a sentence: nothing if it is exact.
    pub fn suffix(self) -> String {
        if self == Self::Exact { String::new() } else { format!(" ({})", self.name()) }
    }
}

/// The odds of a whole table.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The items that can drop, in the order of their definition.
    pub items: Vec<(ItemId, Rate)>,
    /// The chance that nothing drops and nothing fails.
    pub empty: f64,
    /// The chance that an event fails.
    pub failure: f64,
}

impl Summary {
    pub fn rate(&self, item: ItemId) -> Rate {
        match self.items.binary_search_by_key(&item, |(item, _)| *item) {
            Ok(index) => self.items[index].1,
            Err(_) => Rate::default(),
        }
    }

    /// The mean of what all the drops are worth. `None` if no item of the pack has a `value`.
    pub fn mean_value(&self, model: &Model) -> Option<f64> {
        let of_item = |(item, rate): &(ItemId, Rate)| rate.mean * model.items[*item].value.unwrap_or(0.0);
        // An empty sum is −0, and adding zero turns that into 0.
        model.has_item_values().then(|| self.items.iter().map(of_item).sum::<f64>() + 0.0)
    }
}

/// The odds of the stacks that have one rarity, type, tag or value of a property.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupRate {
    pub value: PropertyValue,
    pub rate: Rate,
}

impl GroupRate {
    /// Pairs them up, and sorts those that can drop by their values.
    pub(super) fn list(values: impl IntoIterator<Item = PropertyValue>, rates: Vec<Rate>) -> Vec<Self> {
        let groups = values.into_iter().zip(rates).map(|(value, rate)| Self { value, rate });
        let mut groups: Vec<_> = groups.filter(|group| group.rate.chance > 0.0).collect();
        groups.sort_by(|a, b| a.value.cmp(&b.value));
        groups
    }
}

/// The stacks of one item that have the same value of one property.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variant {
    pub item: ItemId,
    /// `None` if the property is not set.
    pub value: Option<PropertyValue>,
}

/// The odds of one item, pattern or group.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Rate {
    /// The chance of at least one.
    pub chance: f64,
    pub mean: f64,
}

impl Rate {
    /// An order for sorting. Equal chances can differ in their last bits, which must not decide it.
    pub fn likeliest_first(self, other: Self) -> std::cmp::Ordering {
        (other.chance as f32).total_cmp(&(self.chance as f32))
    }
}

/// The fewest events that give an item with some chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    /// `None` if no number is enough.
    pub events: Option<u64>,
    /// Only a sampled number has one.
    pub interval: Option<WaitInterval>,
}

/// A 95% interval. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct WaitInterval {
    pub low: u64,
    /// `None` if the sample is too small to give an upper end.
    pub high: Option<u64>,
}

/// The question can be neither computed nor sampled within the budget.
#[derive(Clone, Copy, Debug)]
pub struct Unanswerable;

impl fmt::Display for Unanswerable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("these odds are too large to compute or to sample")
    }
}

/// A computed or sampled value, before it becomes an [`Answer`].
pub(super) struct Estimate<T> {
    pub value: T,
    /// As in [`Answer::error`].
    pub error: f64,
}

impl<T> Estimate<T> {
    /// The method, if this was computed and not sampled.
    pub fn computed_method(&self) -> Method {
        if self.error == 0.0 { Method::Exact } else { Method::Bounded }
    }
}
