//! The answer of `until`.

use lootsmith_core::odds::until::{Completion, Figure, Spread, Until};
use lootsmith_core::odds::{Allowance, Answer, Method, Unanswerable};
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use super::amount::Amount;
use super::assumptions::{InputValues, input_values};
use super::caveats::{CaveatMessage, caveat_messages};
use super::odds::UnknownContent;
use crate::check::locate_faults;

#[derive(Serialize)]
pub struct UntilAnswer {
    pub method: Method,
    pub error: f64,
    #[serde(flatten)]
    pub wait: WaitFigures,
    pub bottleneck: Option<String>,
    pub never: Vec<Never>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampled_players: Option<u64>,
    pub inputs: InputValues,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<UnknownContent>,
    pub caveats: Vec<CaveatMessage>,
    pub diagnostics: Vec<Located>,
    /// The engine's form of this answer.
    #[serde(skip)]
    pub typed: Answer<Completion>,
}

/// The figures that a pack's test can pin.
#[derive(Clone, Debug, Serialize)]
pub struct WaitFigures {
    pub reachable: f64,
    pub events: Waits,
    pub hours: Option<Waits>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Waits {
    #[serde(flatten)]
    pub values: ByFigure<Amount>,
    /// Only a sample has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intervals: Option<Box<ByFigure<AmountInterval>>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ByFigure<T> {
    pub mean: Option<T>,
    #[serde(rename = "50")]
    pub for_50_percent: Option<T>,
    #[serde(rename = "90")]
    pub for_90_percent: Option<T>,
    #[serde(rename = "99")]
    pub for_99_percent: Option<T>,
}

#[derive(Clone, Debug, Serialize)]
pub struct AmountInterval {
    pub low: Amount,
    pub high: Amount,
}

/// Something that some players never have enough of.
#[derive(Serialize)]
pub struct Never {
    pub item: String,
    pub reason: String,
    pub chance: f64,
}

impl UntilAnswer {
    pub fn compute(
        until: &Until<'_>,
        allowance: &Allowance,
        sources: &Sources,
    ) -> Result<Self, Unanswerable> {
        let answer = until.compute(allowance)?;
        let completion = &answer.value;
        let mut never = Vec::new();
        for shortage in &completion.shortages {
            never.push(Never {
                item: shortage.name.clone(),
                reason: shortage.reason.clone(),
                chance: shortage.share,
            });
        }
        Ok(Self {
            method: answer.method,
            error: answer.error,
            wait: WaitFigures::new(completion),
            bottleneck: completion.bottleneck.as_ref().map(|bottleneck| bottleneck.name.clone()),
            never,
            sampled_players: completion.sampled_players,
            inputs: until.schedule.tables().flat_map(|table| input_values(&until.question(table))).collect(),
            unknown: answer.unknowns.iter().map(|unknown| UnknownContent::new(unknown, sources)).collect(),
            caveats: caveat_messages(&completion.caveats),
            diagnostics: locate_faults(&answer.faults, sources),
            typed: answer,
        })
    }
}

impl WaitFigures {
    pub(super) fn new(completion: &Completion) -> Self {
        let is_sampled = completion.sampled_players.is_some();
        let interval = |figure: Figure| {
            figure
                .interval
                .map(|interval| AmountInterval { low: Amount(interval.low), high: Amount(interval.high) })
        };
        let waits = |spread: Spread| Waits {
            values: ByFigure::new(spread, |figure| figure.value.map(Amount)),
            intervals: is_sampled.then(|| Box::new(ByFigure::new(spread, interval))),
        };
        Self {
            reachable: completion.reachable,
            events: waits(completion.events),
            hours: completion.hours.map(waits),
        }
    }
}

impl<T> ByFigure<T> {
    fn new(spread: Spread, convert: impl Fn(Figure) -> Option<T>) -> Self {
        let [for_50_percent, for_90_percent, for_99_percent] = spread.by_share.map(&convert);
        Self { mean: convert(spread.mean), for_50_percent, for_90_percent, for_99_percent }
    }
}
