//! The odds of every item of a table, and of one pattern.

use std::fmt;
use std::sync::Arc;

use lootsmith_core::odds::{self, Summary};

use crate::error::{Error, ErrorKind};
use crate::query::{ResolvedQuery, pattern};

/// Every item's odds.
#[derive(Clone)]
pub struct Odds {
    pub(crate) query: Arc<ResolvedQuery>,
    pub(crate) summary: Summary,
    /// That of its estimate.
    pub(crate) error: f64,
}

/// The odds of an item, a pattern or a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(pub(crate) odds::Rate);

impl Odds {
    /// The chance of at least one of an item. An id that the pack does not define is an error.
    ///
    /// A pattern such as `sword[icy]` is computed on each call. That fails with [`ErrorKind::TooLarge`] if its error
    /// would be larger than that of these odds. [`OddsQuery::rate`](crate::OddsQuery::rate) has no such limit, and
    /// gives the pattern's own method and caveats.
    pub fn chance(&self, item: &str) -> Result<f64, Error> {
        Ok(self.rate(item)?.chance)
    }

    /// The expected count of an item. A pattern is treated as in [`chance`](Self::chance).
    pub fn mean(&self, item: &str) -> Result<f64, Error> {
        Ok(self.rate(item)?.mean)
    }

    /// The mean of what all the drops are worth. `None` if no item of the pack has a `value`.
    pub fn value(&self) -> Option<f64> {
        self.summary.mean_value(&self.query.pack.0.model)
    }

    /// The ids of the items that can drop, in load order.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.summary.items.iter().map(|(item, _)| self.query.pack.0.model.items.name(*item))
    }

    /// The chance that nothing drops, and nothing fails.
    pub fn empty(&self) -> f64 {
        self.summary.empty
    }

    /// The chance that an event fails.
    pub fn failure(&self) -> f64 {
        self.summary.failure
    }

    fn rate(&self, text: &str) -> Result<odds::Rate, Error> {
        if let Some(item) = self.query.pack.0.model.items.find(text) {
            return Ok(self.summary.rate(item));
        }
        let pattern = pattern(&self.query.pack, text)?;
        if let Some(item) = pattern.only_id() {
            return Ok(self.summary.rate(item));
        }
        let answer = self.query.answer(|question| question.rate(&pattern))?;
        if answer.error > self.error && !answer.is_complete() {
            let message =
                format!("the odds of {pattern} are less certain than these, so ask with OddsQuery::rate");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(answer.value)
    }
}

impl fmt::Debug for Odds {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Odds").field("pack", &self.query.pack).field("summary", &self.summary).finish()
    }
}

impl Rate {
    /// The chance of at least one.
    pub fn chance(&self) -> f64 {
        self.0.chance
    }

    /// The expected count.
    pub fn mean(&self) -> f64 {
        self.0.mean
    }
}
