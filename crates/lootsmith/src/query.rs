//! Asks for the odds of a table.

use std::sync::Arc;
use std::time::SystemTime;

use lootsmith_core::model::{GroupBy, Horizon, Pattern};
use lootsmith_core::odds::caveats::AnswerValue;
use lootsmith_core::odds::{Answer, Answered, GroupRate, Question};
use lootsmith_core::support::stack::with_enough_stack;
use lootsmith_core::{Scenario, TableId};

use crate::caveat::LazyCaveats;
use crate::error::{Error, ErrorKind};
use crate::estimate::Estimate;
use crate::odds::{Odds, Rate};
use crate::pack::{Pack, find};
use crate::player::Player;
use crate::roller::Roller;
use crate::start::Start;
use crate::time::to_time;
use crate::value::Value;

/// A question about one table. Unless told otherwise it asks about one event of a fresh player, at the default
/// inputs and with no timed patch. Events in a row are one second apart.
#[derive(Clone, Debug)]
#[must_use]
pub struct OddsQuery {
    pack: Pack,
    table: String,
    start: Start,
    horizon: Horizon,
}

/// A question whose names have been looked up in its pack.
pub(crate) struct ResolvedQuery {
    pub pack: Pack,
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
            start: Start::default(),
            horizon: Horizon::Event,
        }
    }
}

impl Roller {
    /// Starts a question about this player's next event, at this roller's inputs and time.
    pub fn odds(&mut self, table: &str, player: &Player) -> OddsQuery {
        self.follow_reload();
        let mut query = self.pack.odds(table).player(player);
        query.start.at = self.time;
        for (name, value) in self.inputs.values(&self.pack.0.model) {
            query = query.input(name, Value(value.clone()));
        }
        query
    }
}

impl OddsQuery {
    /// Sets an input, such as `luck`.
    pub fn input(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.start.set_input(name, value.into());
        self
    }

    /// Starts with a status just granted. Repeat it to stack.
    pub fn status(mut self, id: &str) -> Self {
        self.start.statuses.push(id.to_owned());
        self
    }

    /// Starts from this player's inventory, pity and statuses. Unless [`at`](Self::at) says otherwise, the
    /// time is then the system's, as it is for a [`Roller`].
    pub fn player(mut self, player: &Player) -> Self {
        self.start.player = Some(player.clone());
        self
    }

    /// Sets the time, for timed patches and the player's statuses.
    pub fn at(mut self, time: SystemTime) -> Self {
        self.start.at = Some(to_time(time));
        self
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
        let query = Arc::new(self.resolve()?);
        let answer = query.answer(|question| question.odds())?;
        let error = answer.error;
        Ok(query.estimate(answer, Vec::new(), None).map(|summary| Odds { query, summary, error }))
    }

    /// The chance and mean of the stacks that match a pattern, such as `#weapon[damage>=14]`.
    pub fn rate(&self, pattern: &str) -> Result<Estimate<Rate>, Error> {
        let pattern = self::pattern(&self.pack, pattern)?;
        let estimate = self.ask(vec![pattern.clone()], None, |question| question.rate(&pattern))?;
        Ok(estimate.map(Rate))
    }

    /// The stacks that match a pattern, in groups by `rarity`, `type`, `tag` or a property. `*` matches all.
    ///
    /// Each group that can drop is listed with its value, in rising order.
    pub fn groups(&self, pattern: &str, by: &str) -> Result<Estimate<Vec<(Value, Rate)>>, Error> {
        let pattern = self::pattern(&self.pack, pattern)?;
        let by = GroupBy::parse(&self.pack.0.model, by).map_err(Error::argument)?;
        let estimate = self.ask(vec![pattern.clone()], Some(by), |question| question.groups(by, &pattern))?;
        let convert = |group: GroupRate| (Value(group.value.value().clone()), Rate(group.rate));
        Ok(estimate.map(|groups| groups.into_iter().map(convert).collect()))
    }

    /// Each count of an item or a pattern with its chance, in rising order.
    pub fn counts(&self, item: &str) -> Result<Estimate<Vec<(u64, f64)>>, Error> {
        let pattern = pattern(&self.pack, item)?;
        self.ask(vec![pattern.clone()], None, |question| question.counts(&pattern))
    }

    /// The chance that one event drops all of these items or patterns. One stack may match several.
    pub fn all_of(&self, items: &[&str]) -> Result<Estimate<f64>, Error> {
        let patterns: Vec<_> =
            items.iter().map(|item| pattern(&self.pack, item)).collect::<Result<_, _>>()?;
        if patterns.is_empty() {
            return Err(Error::argument("no item was named".into()));
        }
        self.ask(patterns.clone(), None, |question| question.all_matching(&patterns))
    }

    /// The fewest events that give the item or a pattern with at least this chance. `None` if no number of them does.
    pub fn tries(&self, item: &str, chance: f64) -> Result<Estimate<Option<u64>>, Error> {
        let pattern = pattern(&self.pack, item)?;
        if !(0.0..=1.0).contains(&chance) {
            return Err(Error::argument(format!("a chance lies between 0 and 1, and {chance} does not")));
        }
        let estimate =
            self.ask(vec![pattern.clone()], None, |question| question.tries(&pattern, &[chance]))?;
        Ok(Estimate::of_tries(estimate.map(|waits| waits[0])))
    }

    /// `patterns` and `by` say what the answer is about, for its caveats.
    fn ask<T>(
        &self,
        patterns: Vec<Pattern>,
        by: Option<GroupBy>,
        compute: impl FnOnce(Question<'_>) -> Answered<T> + Send,
    ) -> Result<Estimate<T>, Error>
    where
        T: AnswerValue + Clone + Send + Sync + 'static,
    {
        let query = Arc::new(self.resolve()?);
        Ok(query.estimate(query.answer(compute)?, patterns, by))
    }

    pub(crate) fn resolve(&self) -> Result<ResolvedQuery, Error> {
        if self.horizon == Horizon::Within(0) {
            return Err(Error::argument("within needs at least one event".into()));
        }
        let scenario = self.start.scenario(&self.pack.0.model)?;
        let table = find(&self.pack.0.model.tables, "table", &self.table)?;
        Ok(ResolvedQuery { pack: self.pack.clone(), table, scenario, horizon: self.horizon })
    }
}

impl ResolvedQuery {
    pub(crate) fn answer<T: Send>(
        &self,
        compute: impl FnOnce(Question<'_>) -> Answered<T> + Send,
    ) -> Result<Answer<T>, Error> {
        let answered = with_enough_stack(|| compute(self.question())).map_err(Error::io)?;
        answered.map_err(|error| Error::new(ErrorKind::TooLarge, error))
    }

    fn estimate<T>(
        self: &Arc<Self>,
        answer: Answer<T>,
        patterns: Vec<Pattern>,
        by: Option<GroupBy>,
    ) -> Estimate<T>
    where
        T: AnswerValue + Clone + Send + Sync + 'static,
    {
        let query = self.clone();
        let answer_copy = answer.clone();
        let caveats =
            LazyCaveats::new(move || query.question().caveats_about_all(&patterns, by, &answer_copy));
        Estimate::new(answer, caveats, &self.pack.0.sources)
    }

    pub(crate) fn question(&self) -> Question<'_> {
        Question::new(self.pack.0.calculator(), self.table, &self.scenario).over(self.horizon)
    }
}

pub(crate) fn pattern(pack: &Pack, text: &str) -> Result<Pattern, Error> {
    Pattern::parse(&pack.0.model, text).map_err(|error| Error::argument(error.to_string()))
}
