use std::time::SystemTime;

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Answered, Question, Rate, Summary};
use lootsmith_core::{Scenario, odds};

use crate::pack::find;
use crate::{Diagnostic, Error, ErrorKind, Pack, Player, Value};

/// A question about one table. Unless told otherwise it asks about one event of a fresh player, at the default
/// inputs and with no timed patch. Events in a row are one second apart.
#[derive(Clone, Debug)]
#[must_use]
pub struct OddsQuery {
    pack: Pack,
    table: String,
    inputs: Vec<(String, Value)>,
    statuses: Vec<String>,
    player: Option<Player>,
    at: Option<SystemTime>,
    horizon: Horizon,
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

/// An answer, with how far it can be trusted. It dereferences to the answer.
#[derive(Clone, Debug)]
pub struct Estimate<T> {
    value: T,
    method: Method,
    error: f64,
    failures: Vec<Diagnostic>,
}

/// Every item's odds.
#[derive(Clone, Debug)]
pub struct Odds {
    pack: Pack,
    summary: Summary,
}

impl OddsQuery {
    pub(crate) fn new(pack: Pack, table: &str) -> Self {
        Self {
            pack,
            table: table.to_owned(),
            inputs: Vec::new(),
            statuses: Vec::new(),
            player: None,
            at: None,
            horizon: Horizon::Event,
        }
    }

    /// Sets an input, such as `luck`.
    pub fn input(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.inputs.push((name.to_owned(), value.into()));
        self
    }

    /// Starts with a status just granted. Repeat it to stack.
    pub fn status(mut self, id: &str) -> Self {
        self.statuses.push(id.to_owned());
        self
    }

    /// Starts from this player's inventory, pity and statuses. Unless [`at`](Self::at) says otherwise, the
    /// time is then the system's, as it is for a [`Roller`](crate::Roller).
    pub fn player(self, player: &Player) -> Self {
        Self { player: Some(player.clone()), ..self }
    }

    /// Sets the time, for timed patches and the player's statuses.
    pub fn at(self, time: SystemTime) -> Self {
        Self { at: Some(time), ..self }
    }

    /// Asks about this many events in a row, at least one.
    pub fn within(self, events: u64) -> Self {
        Self { horizon: Horizon::Within(events), ..self }
    }

    /// Asks about one event in the limit, with pity and statuses at work.
    pub fn long_run(self) -> Self {
        Self { horizon: Horizon::LongRun, ..self }
    }

    /// Every item's chance and mean.
    pub fn compute(&self) -> Result<Estimate<Odds>, Error> {
        self.ask(|question| question.odds(), |summary| Odds { pack: self.pack.clone(), summary })
    }

    /// Each count of an item with its chance, in rising order.
    pub fn counts(&self, item: &str) -> Result<Estimate<Vec<(u64, f64)>>, Error> {
        let item = find(&self.pack.0.model.items, "item", item)?;
        self.ask(|question| question.counts(item), |counts| counts)
    }

    /// The chance that one event drops all of these items.
    pub fn all_of(&self, items: &[&str]) -> Result<Estimate<f64>, Error> {
        let items: Vec<_> = items
            .iter()
            .map(|item| find(&self.pack.0.model.items, "item", item))
            .collect::<Result<_, _>>()?;
        if items.is_empty() {
            return Err(Error::argument("no item was named".into()));
        }
        self.ask(|question| question.all_of(&items), |chance| chance)
    }

    /// The fewest events that give the item with at least this chance. `None` if no number of them does.
    pub fn tries(&self, item: &str, chance: f64) -> Result<Estimate<Option<u64>>, Error> {
        let item = find(&self.pack.0.model.items, "item", item)?;
        if !(0.0..=1.0).contains(&chance) {
            return Err(Error::argument(format!("a chance lies between 0 and 1, and {chance} does not")));
        }
        self.ask(|question| question.tries(item, &[chance]), |tries| tries[0])
    }

    fn ask<A: Send, T>(
        &self,
        ask: impl FnOnce(Question<'_>) -> Answered<A> + Send,
        publish: impl FnOnce(A) -> T,
    ) -> Result<Estimate<T>, Error> {
        let (model, sources) = (&self.pack.0.model, &self.pack.0.sources);
        if self.horizon == Horizon::Within(0) {
            return Err(Error::argument("within needs at least one event".into()));
        }
        let at = self.at.or(self.player.as_ref().map(|_| SystemTime::now())).map(crate::roller::to_time);
        let mut scenario = Scenario {
            at,
            player: self.player.clone().map(|player| player.0).unwrap_or_default(),
            ..Scenario::new(model)
        };
        for (name, value) in &self.inputs {
            let (input, value) = value.clone().for_input(model, name)?;
            scenario.inputs.set(input, value);
        }
        for status in &self.statuses {
            scenario.grant(model, find(&model.statuses, "status", status)?);
        }
        let question =
            Question::new(self.pack.0.calculator(), find(&model.tables, "table", &self.table)?, &scenario)
                .over(self.horizon);
        // Deeply nested tables need more stack than the caller's thread may have.
        let thread = std::thread::Builder::new().stack_size(lootsmith_core::support::parallel::STACK_SIZE);
        let joined = std::thread::scope(|scope| {
            thread.spawn_scoped(scope, move || ask(question)).map(|thread| thread.join())
        });
        let answered = joined
            .map_err(|error| Error::new(ErrorKind::Io, error))?
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let answer = answered.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        let method = match answer.method {
            odds::Method::Exact => Method::Exact,
            odds::Method::Bounded => Method::Bounded,
            odds::Method::Sampled => Method::Sampled,
            odds::Method::Partial => Method::Partial,
        };
        let failures = answer.faults.iter().map(|fault| Diagnostic::new(&fault.into(), sources)).collect();
        Ok(Estimate { value: publish(answer.value), method, error: answer.error, failures })
    }
}

impl<T> Estimate<T> {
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
}

impl<T> std::ops::Deref for Estimate<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Odds {
    /// The chance of at least one of an item. An id that the pack does not define is an error.
    pub fn chance(&self, item: &str) -> Result<f64, Error> {
        Ok(self.rate(item)?.chance)
    }

    /// The expected count of an item.
    pub fn mean(&self, item: &str) -> Result<f64, Error> {
        Ok(self.rate(item)?.mean)
    }

    /// The ids of the items that can drop, in load order.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.summary.items.iter().map(|(item, _)| self.pack.0.model.items.name(*item))
    }

    /// The chance that nothing drops, and nothing fails.
    pub fn empty(&self) -> f64 {
        self.summary.empty
    }

    /// The chance that an event fails.
    pub fn failure(&self) -> f64 {
        self.summary.failure
    }

    fn rate(&self, item: &str) -> Result<Rate, Error> {
        Ok(self.summary.rate(find(&self.pack.0.model.items, "item", item)?))
    }
}
