//! An answer, with how far it can be trusted.

use std::ops::RangeInclusive;

use lootsmith_core::odds::{self, Answer, Wait, WaitInterval};
use lootsmith_source::Sources;

use crate::caveat::{Caveat, LazyCaveats};
use crate::diagnostic::Diagnostic;

/// An answer, with how far it can be trusted. It dereferences to the answer.
#[derive(Clone, Debug)]
pub struct Estimate<T> {
    value: T,
    method: Method,
    error: f64,
    failures: Vec<Diagnostic>,
    caveats: LazyCaveats,
    /// Only a sampled number of tries has one.
    interval: Option<WaitInterval>,
}

/// How an answer was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Computed, with no error but rounding.
    Exact,
    /// Computed with some probability left unexplored. Chances and means are lower bounds.
    Bounded,
    /// Estimated from many rolls.
    Sampled,
    /// Some content cannot be known from the files, and is left out.
    Partial,
}

impl<T> Estimate<T> {
    pub(crate) fn new(answer: Answer<T>, caveats: LazyCaveats, sources: &Sources) -> Self {
        let method = match answer.method {
            odds::Method::Exact => Method::Exact,
            odds::Method::Bounded => Method::Bounded,
            odds::Method::Sampled => Method::Sampled,
            odds::Method::Partial => Method::Partial,
        };
        let failures = answer.faults.iter().map(|fault| Diagnostic::new(&fault.into(), sources)).collect();
        Self { value: answer.value, method, error: answer.error, failures, caveats, interval: None }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Estimate<U> {
        let Self { value, method, error, failures, caveats, interval } = self;
        Estimate { value: convert(value), method, error, failures, caveats, interval }
    }

    /// How it was reached.
    pub fn method(&self) -> Method {
        self.method
    }

    /// 0 if exact, the unexplored probability if bounded, and the largest half-width of a 95% interval if sampled.
    pub fn error(&self) -> f64 {
        self.error
    }

    /// The ways in which an event can fail.
    pub fn failures(&self) -> &[Diagnostic] {
        &self.failures
    }

    /// What a reader must know besides the method. Even an exact answer can have caveats.
    ///
    /// They are computed on the first call, which may take longer than the answer did.
    pub fn caveats(&self) -> &[Caveat] {
        self.caveats.get()
    }
}

impl Estimate<Option<u64>> {
    pub(crate) fn of_tries(wait: Estimate<Wait>) -> Self {
        let interval = wait.value.interval;
        Self { interval, ..wait.map(|wait| wait.events) }
    }

    /// The 95% interval of a sampled number of tries. `None` if the number was not sampled.
    ///
    /// It ends at `u64::MAX` if the sample is too small to give an upper end.
    pub fn interval(&self) -> Option<RangeInclusive<u64>> {
        self.interval.map(|interval| interval.low..=interval.high.unwrap_or(u64::MAX))
    }
}

impl<T> std::ops::Deref for Estimate<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
