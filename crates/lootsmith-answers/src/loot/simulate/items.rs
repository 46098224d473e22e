//! What a simulation saw of each item, and whether that agrees with the computed odds.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use lootsmith_core::ItemId;
use lootsmith_core::model::Id;
use lootsmith_core::odds::{Answer, Horizon, Question, Rate, Summary};
use lootsmith_core::simulate::Tally;
use lootsmith_core::support::statistics::{IMPLAUSIBLE, Interval, chance_of_gap};
use serde::Serialize;

/// The relative error that rounding may give a computed chance.
const ROUNDING: f64 = 1e-12;

#[derive(Serialize)]
pub struct ObservedItem {
    #[serde(skip)]
    pub item: ItemId,
    /// The events that dropped at least one.
    pub hits: u64,
    pub total: u128,
    pub chance: f64,
    pub mean: f64,
    /// The ends of the 95% interval of `chance`.
    pub low: f64,
    pub high: f64,
    /// The players who got at least one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<u64>,
    pub computed: Option<Rate>,
    pub disagrees: bool,
}

/// The most frequent item comes first. An item that can drop but never did is also listed.
pub(super) fn observed_items(
    tally: &Tally,
    question: &Question<'_>,
    computed: Option<&Answer<Summary>>,
    trials: Option<&Trials>,
) -> IndexMap<String, ObservedItem> {
    let mut items: BTreeSet<ItemId> = tally.dropped().map(|(item, _)| item).collect();
    if let Some(computed) = computed {
        items.extend(computed.value.items.iter().map(|(item, _)| *item));
    }

    let mut observed = Vec::new();
    for item in items {
        let counted = tally.items[item.index()];
        let Interval { low, high } = tally.interval(item);
        let players = tally.players.is_some().then_some(counted.players);
        let successes = players.unwrap_or(counted.hits);
        observed.push(ObservedItem {
            item,
            hits: counted.hits,
            total: counted.total,
            chance: counted.hits as f64 / tally.events as f64,
            mean: counted.total as f64 / tally.events as f64,
            low,
            high,
            players,
            computed: computed.map(|answer| answer.value.rate(item)),
            disagrees: trials.is_some_and(|trials| trials.is_implausible(item, successes)),
        });
    }
    observed.sort_by_key(|observed| Reverse(observed.hits));
    observed
        .into_iter()
        .map(|observed| (question.model.items.name(observed.item).to_owned(), observed))
        .collect()
}

/// The independent trials of a simulation.
///
/// One player's events depend on each other. So with players, a trial is all the events of one player.
pub(super) struct Trials {
    count: u64,
    /// The odds of one trial.
    odds: Answer<Summary>,
}

impl Trials {
    /// `None` if the odds of one trial are too large to compute quickly.
    pub fn new(tally: &Tally, question: &Question<'_>, computed: &Answer<Summary>) -> Option<Self> {
        match question.horizon {
            Horizon::Average(events) => {
                let odds = question.over(Horizon::Within(events)).odds().ok()?;
                Some(Self { count: tally.players?, odds })
            }
            _ => Some(Self { count: tally.events, odds: computed.clone() }),
        }
    }

    /// A computed chance is a lower bound, so the test uses the possible chance that is nearest to the result.
    fn is_implausible(&self, item: ItemId, successes: u64) -> bool {
        let computed = self.odds.value.rate(item).chance;
        let lowest = computed * (1.0 - ROUNDING);
        let highest = computed * (1.0 + ROUNDING) + self.odds.error;
        let nearest = (successes as f64 / self.count as f64).clamp(lowest, highest);
        chance_of_gap(successes, self.count, nearest) < IMPLAUSIBLE
    }
}
