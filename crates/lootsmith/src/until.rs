//! Asks how long a player needs to reach a goal.

use std::ops::RangeInclusive;
use std::time::SystemTime;

use lootsmith_core::model::{Goal, Need, Play, Quantifier, Schedule};
use lootsmith_core::odds::until::{self, Figure, Spread, Until};
use lootsmith_core::odds::{Allowance, Effort};
use lootsmith_core::support::stack::with_enough_stack;

use crate::caveat::LazyCaveats;
use crate::error::{Error, ErrorKind};
use crate::estimate::Estimate;
use crate::pack::{Pack, find};
use crate::player::Player;
use crate::query::pattern;
use crate::start::Start;
use crate::time::to_time;
use crate::value::Value;

/// A question about a goal. It is met once the player holds all of it, or could craft it. No item counts twice.
#[derive(Clone, Debug)]
#[must_use]
pub struct UntilQuery {
    pack: Pack,
    parts: Vec<Part>,
    plays: Vec<NamedPlay>,
    start: Start,
}

#[derive(Clone, Debug)]
struct Part {
    quantifier: Quantifier,
    pattern: String,
    count: u64,
}

#[derive(Clone, Debug)]
struct NamedPlay {
    table: String,
    rate: Option<f64>,
}

/// How long players need for a goal.
#[derive(Clone, Debug)]
pub struct Completion(until::Completion);

/// The events or the hours that players need.
#[derive(Clone, Copy, Debug)]
pub struct Wait(Spread);

/// One of the figures of a [`Wait`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Statistic {
    /// The mean. There is none unless every player gets there.
    Mean,
    /// What is enough for 50% of players.
    P50,
    /// What is enough for 90% of players.
    P90,
    /// What is enough for 99% of players.
    P99,
}

impl Pack {
    /// Starts a question about how long a player needs for a goal. It needs a goal, and a table to play.
    pub fn until(&self) -> UntilQuery {
        UntilQuery { pack: self.clone(), parts: Vec::new(), plays: Vec::new(), start: Start::default() }
    }
}

impl UntilQuery {
    /// Adds this many items that match a pattern to the goal.
    pub fn goal(mut self, pattern: &str, count: u64) -> Self {
        self.parts.push(Part { quantifier: Quantifier::Any, pattern: pattern.to_owned(), count });
        self
    }

    /// Adds this many of every item that matches a pattern, such as `#warden_set`.
    pub fn each(mut self, pattern: &str, count: u64) -> Self {
        self.parts.push(Part { quantifier: Quantifier::Each, pattern: pattern.to_owned(), count });
        self
    }

    /// Adds a table to play. Such tables take turns, one second apart.
    pub fn play(mut self, table: &str) -> Self {
        self.plays.push(NamedPlay { table: table.to_owned(), rate: None });
        self
    }

    /// Adds a table with this many events an hour, evenly spaced. If one table has a rate, all must have one.
    pub fn play_per_hour(mut self, table: &str, events: f64) -> Self {
        self.plays.push(NamedPlay { table: table.to_owned(), rate: Some(events) });
        self
    }

    /// As [`OddsQuery::input`](crate::OddsQuery::input).
    pub fn input(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.start.set_input(name, value.into());
        self
    }

    /// As [`OddsQuery::status`](crate::OddsQuery::status).
    pub fn status(mut self, id: &str) -> Self {
        self.start.statuses.push(id.to_owned());
        self
    }

    /// As [`OddsQuery::player`](crate::OddsQuery::player).
    pub fn player(mut self, player: &Player) -> Self {
        self.start.player = Some(player.clone());
        self
    }

    /// As [`OddsQuery::at`](crate::OddsQuery::at).
    pub fn at(mut self, time: SystemTime) -> Self {
        self.start.at = Some(to_time(time));
        self
    }

    /// It may take some seconds, and a sample uses all cores.
    pub fn compute(&self) -> Result<Estimate<Completion>, Error> {
        let pack = &self.pack.0;
        let until = Until {
            calculator: pack.calculator(),
            scenario: &self.start.scenario(&pack.model)?,
            goal: &self.resolve_goal()?,
            schedule: &self.resolve_schedule()?,
            effort: Effort::Full,
        };
        let answer = with_enough_stack(|| until.compute(&Allowance::default())).map_err(Error::io)?;
        let answer = answer.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        let caveats = answer.value.caveats.clone();
        Ok(Estimate::new(answer, LazyCaveats::new(move || caveats.clone()), &pack.sources).map(Completion))
    }

    fn resolve_goal(&self) -> Result<Goal, Error> {
        if self.parts.is_empty() || self.parts.iter().any(|part| part.count == 0) {
            return Err(Error::argument("a goal needs at least one of each item that it names".into()));
        }
        let mut goal = Goal::default();
        for part in &self.parts {
            let need = Need { pattern: pattern(&self.pack, &part.pattern)?, count: part.count };
            goal.add(&self.pack.0.model, part.quantifier, need).map_err(Error::argument)?;
        }
        Ok(goal)
    }

    fn resolve_schedule(&self) -> Result<Schedule, Error> {
        let model = &self.pack.0.model;
        let mut plays = Vec::new();
        for NamedPlay { table, rate } in &self.plays {
            plays.push(Play { table: find(&model.tables, "table", table)?, rate: *rate });
        }
        Schedule::new(model, plays).map_err(Error::argument)
    }
}

impl Completion {
    /// The chance that a player ever gets there.
    pub fn reachable(&self) -> f64 {
        self.0.reachable
    }

    /// The events of all the tables together.
    pub fn events(&self) -> Wait {
        Wait(self.0.events)
    }

    /// `None` unless the tables have rates.
    pub fn hours(&self) -> Option<Wait> {
        self.0.hours.map(Wait)
    }

    /// The item, or the pattern of the goal, that most players get last or never.
    pub fn bottleneck(&self) -> Option<&str> {
        self.0.bottleneck.as_ref().map(|bottleneck| bottleneck.name.as_str())
    }

    /// Why players never get there, the most common reason first. The wording may change between releases.
    pub fn obstacles(&self) -> impl Iterator<Item = &str> {
        self.0.shortages.iter().map(|shortage| shortage.reason.as_str())
    }
}

impl Wait {
    /// `None` if too few players ever get there.
    pub fn get(&self, statistic: Statistic) -> Option<f64> {
        self.figure(statistic).value
    }

    /// The 95% interval of a sampled figure. Its end is infinite if the sample is too small to give one.
    pub fn interval(&self, statistic: Statistic) -> Option<RangeInclusive<f64>> {
        self.figure(statistic).interval.map(|interval| interval.low..=interval.high)
    }

    fn figure(&self, statistic: Statistic) -> Figure {
        match statistic {
            Statistic::Mean => self.0.mean,
            Statistic::P50 => self.0.by_share[0],
            Statistic::P90 => self.0.by_share[1],
            Statistic::P99 => self.0.by_share[2],
        }
    }
}
