//! How many events it takes to get the first of an item.

use std::fmt;

use lootsmith_core::odds::{Answer, Method, Question, Sought, Wait, WaitInterval};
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
    /// Only sampled tries have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intervals: Option<TriesIntervals>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct TriesIntervals {
    #[serde(rename = "50")]
    pub for_50_percent: WaitInterval,
    #[serde(rename = "90")]
    pub for_90_percent: WaitInterval,
    #[serde(rename = "99")]
    pub for_99_percent: WaitInterval,
}

impl Tries {
    /// `None` if they are too many to compute or to sample.
    pub fn compute<'p>(question: &Question<'_>, sought: impl Into<Sought<'p>>) -> Option<Self> {
        let answer = question.tries(sought, &TRIES_CHANCES).ok()?;
        Some(Self::new(&answer))
    }

    /// `answer` must be for [`TRIES_CHANCES`].
    pub fn new(answer: &Answer<Vec<Wait>>) -> Self {
        Self {
            for_50_percent: answer.value[0].events,
            for_90_percent: answer.value[1].events,
            for_99_percent: answer.value[2].events,
            method: answer.method,
            intervals: TriesIntervals::new(&answer.value),
        }
    }

    /// One for each of [`TRIES_CHANCES`].
    fn waits(&self) -> [Wait; 3] {
        let intervals = self.intervals;
        [
            Wait { events: self.for_50_percent, interval: intervals.map(|all| all.for_50_percent) },
            Wait { events: self.for_90_percent, interval: intervals.map(|all| all.for_90_percent) },
            Wait { events: self.for_99_percent, interval: intervals.map(|all| all.for_99_percent) },
        ]
    }
}

impl TriesIntervals {
    fn new(waits: &[Wait]) -> Option<Self> {
        Some(Self {
            for_50_percent: waits[0].interval?,
            for_90_percent: waits[1].interval?,
            for_99_percent: waits[2].interval?,
        })
    }
}

/// For example, `50% by 7, 90% by 22, 99% by 44`. A sampled number has its interval: `90% by 22 (21 to 24)`.
impl fmt::Display for Tries {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for (chance, wait) in TRIES_CHANCES.into_iter().zip(self.waits()) {
            parts.push(format!("{} {}", percent(chance), describe(wait)));
        }
        out.write_str(&parts.join(", "))?;
        match self.intervals {
            Some(_) => write!(out, "; {}, with 95% intervals", self.method.name()),
            None => out.write_str(&self.method.suffix()),
        }
    }
}

fn describe(wait: Wait) -> String {
    let Some(events) = wait.events.map(grouped) else { return "never".to_owned() };
    match wait.interval {
        None => format!("by {events}"),
        Some(WaitInterval { low, high: None }) => format!("by {events} ({} or more)", grouped(low)),
        Some(WaitInterval { low, high: Some(high) }) => {
            format!("by {events} ({} to {})", grouped(low), grouped(high))
        }
    }
}
