//! How many events it takes to get the first of an item.

use std::fmt;

use lootsmith_core::ItemId;
use lootsmith_core::odds::{Answer, Method, Question};
use lootsmith_diagnostics::wording::{grouped, percent};
use serde::Serialize;

/// The chances that [`Tries`] has a field for.
pub const TRIES_CHANCES: [f64; 3] = [0.5, 0.9, 0.99];

/// The fewest events that give the item with each chance. `None` if no number of events does.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tries {
    #[serde(rename = "50")]
    pub for_50_percent: Option<u64>,
    #[serde(rename = "90")]
    pub for_90_percent: Option<u64>,
    #[serde(rename = "99")]
    pub for_99_percent: Option<u64>,
    pub method: Method,
}

impl Tries {
    /// `None` if they are too many to compute or to sample.
    pub fn compute(question: &Question<'_>, item: ItemId) -> Option<Self> {
        let answer = question.tries(item, &TRIES_CHANCES).ok()?;
        Some(Self::new(&answer))
    }

    /// `answer` must be for [`TRIES_CHANCES`].
    pub fn new(answer: &Answer<Vec<Option<u64>>>) -> Self {
        Self {
            for_50_percent: answer.value[0],
            for_90_percent: answer.value[1],
            for_99_percent: answer.value[2],
            method: answer.method,
        }
    }
}

/// For example, `50% by 7, 90% by 22, 99% by 44`.
impl fmt::Display for Tries {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all_tries = [self.for_50_percent, self.for_90_percent, self.for_99_percent];
        let mut parts = Vec::new();
        for (chance, tries) in TRIES_CHANCES.into_iter().zip(all_tries) {
            parts.push(match tries {
                Some(tries) => format!("{} by {}", percent(chance), grouped(tries)),
                None => format!("{} never", percent(chance)),
            });
        }
        write!(out, "{}{}", parts.join(", "), self.method.suffix())
    }
}
