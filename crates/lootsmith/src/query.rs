//! Asks for the odds of a table.

use std::time::SystemTime;

use lootsmith_answers::scenario::{Setting, grant_status};
use lootsmith_answers::stack::with_large_stack;
use lootsmith_core::model::Horizon;
use lootsmith_core::odds::caveats::AnswerValue;
use lootsmith_core::odds::{Answered, Question};
use lootsmith_core::{ItemId, Scenario, TableId};

use crate::caveat::LazyCaveats;
use crate::error::{Error, ErrorKind};
use crate::estimate::Estimate;
use crate::odds::Odds;
use crate::pack::{Pack, find};
use crate::player::Player;
use crate::time::to_time;
use crate::value::Value;

/// A question about one table. Unless told otherwise it asks about one event of a fresh player, at the default
/// inputs and with no timed patch. Events in a row are one second apart.
#[derive(Clone, Debug)]
#[must_use]
pub struct OddsQuery {
    pack: Pack,
    table: String,
    inputs: Vec<NamedValue>,
    statuses: Vec<String>,
    player: Option<Player>,
    at: Option<SystemTime>,
    horizon: Horizon,
}

#[derive(Clone, Debug)]
struct NamedValue {
    name: String,
    value: Value,
}

/// A question whose names have been looked up in its pack.
struct ResolvedQuery {
    pack: Pack,
    table: TableId,
    scenario: Scenario,
    horizon: Horizon,
}

impl Pack {
    /// Starts a question about a table's odds.
    pub fn odds(&self, table: &str) -> OddsQuery {
        OddsQuery {
            pack: self.clone(),
            table: table.to_owned(),
            inputs: Vec::new(),
            statuses: Vec::new(),
            player: None,
            at: None,
            horizon: Horizon::Event,
        }
    }
}

impl OddsQuery {
    /// Sets an input, such as `luck`.
    pub fn input(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.inputs.push(NamedValue { name: name.to_owned(), value: value.into() });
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

    /// Asks about an average event of a very long game, with the effects of pity and statuses.
    pub fn long_run(self) -> Self {
        Self { horizon: Horizon::LongRun, ..self }
    }

    /// Every item's chance and mean.
    pub fn compute(&self) -> Result<Estimate<Odds>, Error> {
        let estimate = self.ask(|question| question.odds())?;
        Ok(estimate.map(|summary| Odds { pack: self.pack.clone(), summary }))
    }

    /// Each count of an item with its chance, in rising order.
    pub fn counts(&self, item: &str) -> Result<Estimate<Vec<(u64, f64)>>, Error> {
        let item = self.find_item(item)?;
        self.ask(|question| question.counts(item))
    }

    /// The chance that one event drops all of these items.
    pub fn all_of(&self, items: &[&str]) -> Result<Estimate<f64>, Error> {
        let items: Vec<_> = items.iter().map(|item| self.find_item(item)).collect::<Result<_, _>>()?;
        if items.is_empty() {
            return Err(Error::argument("no item was named".into()));
        }
        self.ask(|question| question.all_of(&items))
    }

    /// The fewest events that give the item with at least this chance. `None` if no number of them does.
    pub fn tries(&self, item: &str, chance: f64) -> Result<Estimate<Option<u64>>, Error> {
        let item = self.find_item(item)?;
        if !(0.0..=1.0).contains(&chance) {
            return Err(Error::argument(format!("a chance lies between 0 and 1, and {chance} does not")));
        }
        let estimate = self.ask(|question| question.tries(item, &[chance]))?;
        Ok(Estimate::of_tries(estimate.map(|waits| waits[0])))
    }

    fn find_item(&self, name: &str) -> Result<ItemId, Error> {
        find(&self.pack.0.model.items, "item", name)
    }

    fn ask<T>(&self, compute: impl FnOnce(Question<'_>) -> Answered<T> + Send) -> Result<Estimate<T>, Error>
    where
        T: AnswerValue + Clone + Send + Sync + 'static,
    {
        let query = self.resolve()?;
        let answered = with_large_stack(|| compute(query.question())).map_err(Error::io)?;
        let answer = answered.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        let answer_copy = answer.clone();
        let caveats = LazyCaveats::new(move || query.question().caveats(&answer_copy));
        Ok(Estimate::new(answer, caveats, &self.pack.0.sources))
    }

    fn resolve(&self) -> Result<ResolvedQuery, Error> {
        if self.horizon == Horizon::Within(0) {
            return Err(Error::argument("within needs at least one event".into()));
        }
        let scenario = self.scenario()?;
        let table = find(&self.pack.0.model.tables, "table", &self.table)?;
        Ok(ResolvedQuery { pack: self.pack.clone(), table, scenario, horizon: self.horizon })
    }

    fn scenario(&self) -> Result<Scenario, Error> {
        let model = &self.pack.0.model;
        let mut scenario = Scenario { at: self.at.map(to_time), ..Scenario::new(model) };
        if let Some(player) = &self.player {
            scenario.player = player.0.clone();
            scenario.at = Some(to_time(self.at.unwrap_or_else(SystemTime::now)));
        }
        for NamedValue { name, value } in &self.inputs {
            let setting = Setting::new(model, name, value.0.clone()).map_err(Error::argument)?;
            scenario.inputs.set(setting.input, setting.value);
        }
        for status in &self.statuses {
            grant_status(&mut scenario, model, status).map_err(Error::argument)?;
        }
        Ok(scenario)
    }
}

impl ResolvedQuery {
    fn question(&self) -> Question<'_> {
        Question::new(self.pack.0.calculator(), self.table, &self.scenario).over(self.horizon)
    }
}
