//! What a simulation saw of one item, pattern or group, and whether that agrees with the computed odds.

use lootsmith_core::odds::{Answer, Answered, Horizon, Question, Rate};
use lootsmith_core::simulate::{ItemTally, Tally};
use lootsmith_core::support::statistics::{IMPLAUSIBLE, Interval, chance_of_gap};
use serde::Serialize;

/// The relative error that rounding may give a computed chance.
const ROUNDING: f64 = 1e-12;

#[derive(Serialize)]
pub struct Observed {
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

/// The computed odds that a simulation is compared with.
pub(super) struct Computed<T> {
    pub per_event: Answer<T>,
    /// One player's events depend on each other. So with players, an independent trial is all the events of one
    /// player. `None` if its odds are too large to compute quickly.
    pub per_trial: Option<Answer<T>>,
}

impl<T: Clone> Computed<T> {
    /// `None` if the odds are too large to compute quickly.
    pub fn new(question: &Question<'_>, ask: impl Fn(&Question<'_>) -> Answered<T>) -> Option<Self> {
        let per_event = ask(question).ok()?;
        let per_trial = match question.horizon {
            Horizon::Average(events) => ask(&question.over(Horizon::Within(events))).ok(),
            _ => Some(per_event.clone()),
        };
        Some(Self { per_event, per_trial })
    }
}

impl Observed {
    /// `rate_in` finds its rate in a computed answer.
    pub(super) fn new<T>(
        tally: &Tally,
        counted: &ItemTally,
        computed: Option<&Computed<T>>,
        rate_in: impl Fn(&T) -> Rate,
    ) -> Self {
        let Interval { low, high } = tally.interval_of(counted);
        let players = tally.players.is_some().then_some(counted.players);
        let successes = players.unwrap_or(counted.hits);
        let trials = tally.players.unwrap_or(tally.events);
        let per_trial = computed.and_then(|computed| computed.per_trial.as_ref());
        Self {
            hits: counted.hits,
            total: counted.total,
            chance: counted.hits as f64 / tally.events as f64,
            mean: counted.total as f64 / tally.events as f64,
            low,
            high,
            players,
            computed: computed.map(|computed| rate_in(&computed.per_event.value)),
            disagrees: per_trial.is_some_and(|odds| {
                is_implausible(successes, trials, rate_in(&odds.value).chance, odds.error)
            }),
        }
    }
}

/// A computed chance is a lower bound, so the test uses the possible chance that is nearest to the result.
fn is_implausible(successes: u64, trials: u64, chance: f64, error: f64) -> bool {
    let lowest = chance * (1.0 - ROUNDING);
    let highest = chance * (1.0 + ROUNDING) + error;
    let nearest = (successes as f64 / trials as f64).clamp(lowest, highest);
    chance_of_gap(successes, trials, nearest) < IMPLAUSIBLE
}
