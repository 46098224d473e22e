//! The answer of `balance --duel`: simulated duels, beside what the model predicts.

use lootsmith_combat::duel::{MeanLength, simulate};
use lootsmith_combat::{Amounts, Level};
use lootsmith_core::support::statistics::{Interval, interval};
use serde::{Serialize, Serializer};

#[derive(Clone)]
pub(super) struct Fighter {
    /// The build, as the user wrote it.
    pub name: String,
    pub build: Amounts,
}

#[derive(Serialize)]
pub struct DuelAnswer {
    pub seed: u64,
    pub duels: u64,
    pub intervals: Intervals,
    /// This and the next three are fractions of all duels.
    pub first_wins: f64,
    pub second_wins: f64,
    pub draws: f64,
    pub timeouts: f64,
    /// `None` if every duel was a timeout.
    #[serde(rename = "mean_seconds", serialize_with = "serialize_seconds")]
    pub length: Option<MeanLength>,
    pub predicted: Prediction,
    #[serde(skip)]
    pub first_name: String,
    #[serde(skip)]
    pub second_name: String,
}

/// The 95% interval of each simulated figure.
#[derive(Serialize)]
pub struct Intervals {
    pub first_wins: Interval,
    pub second_wins: Interval,
    pub draws: Interval,
    pub timeouts: Interval,
    pub mean_seconds: Option<Interval>,
}

/// How long each fighter needs to kill the other, if every swing deals the mean damage.
#[derive(Serialize)]
pub struct Prediction {
    pub first_kill_seconds: Option<f64>,
    pub second_kill_seconds: Option<f64>,
    pub favourite: Favourite,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Favourite {
    First,
    Second,
    Neither,
}

impl Fighter {
    pub fn standard(level: &Level<'_>) -> Self {
        Self { name: "standard".to_owned(), build: level.standard }
    }
}

impl DuelAnswer {
    pub(super) fn new(level: &Level<'_>, first: Fighter, second: Fighter, duels: u64, seed: u64) -> Self {
        let results = simulate(level, &first.build, &second.build, duels, seed);
        let fraction = |count: u64| count as f64 / duels as f64;
        let interval_of = |count: u64| interval(count, duels);
        let intervals = Intervals {
            first_wins: interval_of(results.first_wins),
            second_wins: interval_of(results.second_wins),
            draws: interval_of(results.draws),
            timeouts: interval_of(results.timeouts),
            mean_seconds: results
                .length
                .map(|mean| Interval { low: mean.seconds - mean.margin, high: mean.seconds + mean.margin }),
        };
        Self {
            seed,
            duels,
            intervals,
            first_wins: fraction(results.first_wins),
            second_wins: fraction(results.second_wins),
            draws: fraction(results.draws),
            timeouts: fraction(results.timeouts),
            length: results.length,
            predicted: Prediction::new(level, &first.build, &second.build),
            first_name: first.name,
            second_name: second.name,
        }
    }
}

impl Prediction {
    fn new(level: &Level<'_>, first: &Amounts, second: &Amounts) -> Self {
        let first_kill_seconds = level.kill_seconds(first, second);
        let second_kill_seconds = level.kill_seconds(second, first);
        let first_time = first_kill_seconds.unwrap_or(f64::MAX);
        let second_time = second_kill_seconds.unwrap_or(f64::MAX);
        let favourite = if (first_time - second_time).abs() <= 1e-9 * first_time.min(second_time) {
            Favourite::Neither
        } else if first_time < second_time {
            Favourite::First
        } else {
            Favourite::Second
        };
        Self { first_kill_seconds, second_kill_seconds, favourite }
    }
}

fn serialize_seconds<S: Serializer>(length: &Option<MeanLength>, serializer: S) -> Result<S::Ok, S::Error> {
    length.map(|mean| mean.seconds).serialize(serializer)
}
