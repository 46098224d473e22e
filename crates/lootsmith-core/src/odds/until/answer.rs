//! How long players need for a goal, and what holds them up.

use std::collections::BTreeMap;

use super::kinds::Kind;
use crate::odds::caveats::Caveat;
use crate::support::statistics::Interval;

/// The shares of players that [`Spread::by_share`] is about.
pub const SHARES: [f64; 3] = [0.5, 0.9, 0.99];

/// About how many points a curve has.
const CURVE_POINTS: u64 = 12;

#[derive(Clone, Debug)]
pub struct Completion {
    /// The chance that a player ever reaches the goal.
    pub reachable: f64,
    pub events: Spread,
    /// `None` unless the tables have rates.
    pub hours: Option<Spread>,
    /// For a chart. It is empty if nobody needs an event, or if hardly anybody gets done.
    pub curve: Vec<CurvePoint>,
    pub bottleneck: Option<Bottleneck>,
    /// Why players never get done, the most common reason first.
    pub shortages: Vec<Shortage>,
    pub sampled_players: Option<u64>,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    /// It has no value unless every player gets done.
    pub mean: Figure,
    /// For each of [`SHARES`], the least that is enough. It has no value if fewer players ever get done.
    pub by_share: [Figure; 3],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub value: Option<f64>,
    /// Only a sampled figure has one. Its upper end is infinite if the sample cannot give one.
    pub interval: Option<Interval>,
}

#[derive(Clone, Copy, Debug)]
pub struct CurvePoint {
    pub events: u64,
    pub hours: f64,
    /// The share of players who are done by then.
    pub done: f64,
}

/// What most players wait for longest.
#[derive(Clone, Debug)]
pub struct Bottleneck {
    /// An item, or a pattern of the goal.
    pub name: String,
    /// The share of players who get it last, or never.
    pub share: f64,
    /// How many other things have the same share, as far as the method can tell.
    pub equals: usize,
}

#[derive(Clone, Debug)]
pub struct Shortage {
    pub name: String,
    /// A sentence without its full stop.
    pub reason: String,
    /// The share of players who never have enough of it.
    pub share: f64,
}

/// Something that a player can be waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Kind(Kind),
    /// An index into the needs, for one that several kinds can serve.
    Need(usize),
    /// An index into the changing gates.
    Gate(usize),
}

/// A [`Completion`] before it is put in words.
#[derive(Default)]
pub(super) struct Findings {
    pub reachable: f64,
    pub events: Spread,
    pub mean_hours: Figure,
    /// From a number of events to the share of players who are done by then.
    pub curve: BTreeMap<u64, f64>,
    /// The share of players who waited for this last.
    pub last: BTreeMap<Cause, f64>,
    /// The share of players who never have enough of this kind.
    pub lacking: BTreeMap<Kind, f64>,
    pub error: f64,
    pub sampled_players: Option<u64>,
    pub caveats: Vec<Caveat>,
}

impl Figure {
    pub(super) fn exact(value: f64) -> Self {
        Self { value: Some(value), interval: None }
    }

    /// `convert` must not fall when its argument rises.
    pub(super) fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        let convert_end = |end: f64| if end.is_finite() { convert(end) } else { end };
        let convert_interval =
            |Interval { low, high }| Interval { low: convert_end(low), high: convert_end(high) };
        Self { value: self.value.map(&convert), interval: self.interval.map(convert_interval) }
    }
}

impl Findings {
    pub fn done_at_once() -> Self {
        let zero = Figure::exact(0.0);
        let events = Spread { mean: zero, by_share: [zero; 3] };
        Self { reachable: 1.0, events, mean_hours: zero, ..Self::default() }
    }

    pub fn never(lacking: &[Kind]) -> Self {
        Self { lacking: lacking.iter().map(|kind| (*kind, 1.0)).collect(), ..Self::default() }
    }
}

/// Round numbers of events at equal distances, which cover the range from `first` to `last`.
pub(super) fn curve_events(first: u64, last: u64) -> impl Iterator<Item = u64> {
    let round_steps = (0..19).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_u64.pow(zeros)));
    let step = round_steps.into_iter().find(|step| (last - first) / step < CURVE_POINTS).unwrap_or(last);
    (first.div_ceil(step)..=last.div_ceil(step)).map(move |number| number * step)
}
