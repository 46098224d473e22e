use std::collections::BTreeMap;
use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

use lootsmith_core::actions::{PlayerAction, Refusal};
use lootsmith_core::dice::Stream;
use lootsmith_core::{Inputs, Patches, TableId, Time};

use crate::pack::find;
use crate::{Change, Error, ErrorKind, LivePack, Pack, Player, Value};

/// Rolls events and applies the pack's rules to players. Give each thread its own, and keep it: it remembers
/// the tables that it has prepared.
///
/// One that comes from a [`LivePack`] moves to the newest version at the start of each call.
pub struct Roller {
    pub(crate) pack: Pack,
    /// With the generation that `pack` is.
    live: Option<(LivePack, u64)>,
    pub(crate) engine: lootsmith_core::Roller,
    pub(crate) seed: u64,
    /// By name, to set them again after a reload.
    inputs: BTreeMap<String, Value>,
    /// An input whose value the reloaded pack no longer allows.
    stale: Option<Error>,
    time: Option<Time>,
    last_table: Option<TableId>,
    /// The last player's name, and the stream that takes some time to work out from it.
    last_player: (String, Stream),
}

/// What one event came to.
#[derive(Clone)]
pub struct Event {
    pub(crate) pack: Pack,
    pub(crate) inner: lootsmith_core::Event,
}

impl Roller {
    pub(crate) fn new(pack: Pack, live: Option<(LivePack, u64)>, seed: u64) -> Self {
        let engine =
            lootsmith_core::Roller::new(&pack.0.model, Inputs::defaults(&pack.0.model), Patches::FollowClock);
        Self {
            pack,
            live,
            engine,
            seed,
            inputs: BTreeMap::new(),
            stale: None,
            time: None,
            last_table: None,
            last_player: (String::new(), Stream::new(seed, "")),
        }
    }

    /// Sets an input, such as `luck`, for all later calls.
    pub fn set_input(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let (value, was_stale) = (value.into(), self.refresh().is_err());
        let (input, accepted) = value.clone().for_input(&self.pack.0.model, name)?;
        self.engine.set(input, accepted);
        match self.inputs.get_mut(name) {
            Some(kept) => *kept = value,
            None => drop(self.inputs.insert(name.to_owned(), value)),
        }
        if was_stale {
            self.restore_inputs();
        }
        Ok(())
    }

    /// Sets the time that statuses and timed patches go by. Until it is first set, that is the system's clock.
    pub fn set_time(&mut self, time: SystemTime) {
        self.time = Some(to_time(time));
    }

    /// Rolls the player's next event on a table, and applies it to the player.
    #[inline]
    pub fn roll(&mut self, table: &str, player: &mut Player) -> Result<Event, Error> {
        self.refresh()?;
        let (model, player) = (&self.pack.0.model, &mut player.0);
        let table = match self.last_table.filter(|last| model.tables.name(*last) == table) {
            Some(table) => table,
            None => *self.last_table.insert(find(&model.tables, "table", table)?),
        };
        // Reading the clock costs as much as a small roll.
        let timeless =
            model.statuses.is_empty() && model.patch_times.is_empty() && player.statuses.is_empty();
        let now = if timeless { Time::default() } else { self.now() };
        if self.last_player.0 != player.name {
            self.last_player.0.clone_from(&player.name);
            self.last_player.1 = Stream::new(self.seed, &player.name);
        }
        match self.engine.event(table, player, self.last_player.1, now) {
            Ok(inner) => Ok(Event { pack: self.pack.clone(), inner }),
            Err(fault) => Err(Error::fault(&fault, &self.pack.0.sources)),
        }
    }

    /// Crafts an item `times` over, all or nothing, with the first recipe that can. A recipe's id picks that recipe.
    pub fn craft(&mut self, item: &str, times: u64, player: &mut Player) -> Result<Vec<Change>, Error> {
        self.apply(&PlayerAction::Craft { name: item, times }, player)
    }

    /// Gives items that did not drop. They count for achievements and `while_held`, but not for `grants`.
    pub fn give(&mut self, item: &str, count: u64, player: &mut Player) -> Result<Vec<Change>, Error> {
        self.apply(&PlayerAction::Give { item, count }, player)
    }

    /// Takes items away, as when they are sold or used up. It fails if the player has fewer.
    pub fn take(&mut self, item: &str, count: u64, player: &mut Player) -> Result<Vec<Change>, Error> {
        self.apply(&PlayerAction::Take { item, count }, player)
    }

    /// Grants a status, or one more stack of it.
    pub fn grant(&mut self, status: &str, player: &mut Player) -> Result<Vec<Change>, Error> {
        self.apply(&PlayerAction::Grant { status }, player)
    }

    /// The ids of the player's active statuses, each with its stacks.
    pub fn statuses(&mut self, player: &Player) -> Result<Vec<(String, u64)>, Error> {
        self.refresh()?;
        let model = &self.pack.0.model;
        let active = player.0.active_statuses(model, self.now());
        Ok(active
            .into_iter()
            .map(|(status, stacks)| (model.statuses.name(status).to_owned(), stacks))
            .collect())
    }

    fn apply(&mut self, deed: &PlayerAction<'_>, player: &mut Player) -> Result<Vec<Change>, Error> {
        self.refresh()?;
        self.publish(deed.apply(&self.pack.0.model, self.engine.inputs(), &mut player.0, self.now()))
    }

    pub(crate) fn publish(
        &self,
        done: Result<Vec<lootsmith_core::player::Change>, Refusal>,
    ) -> Result<Vec<Change>, Error> {
        done.map(|changes| Change::list(&changes)).map_err(|refusal| {
            let kind = match &refusal {
                Refusal::Fault(fault) => return Error::fault(fault, &self.pack.0.sources),
                Refusal::Cannot(_) => ErrorKind::Refused,
                Refusal::UnknownItem(_) | Refusal::UnknownStatus(_) => ErrorKind::InvalidArgument,
            };
            Error::new(kind, lootsmith_core::actions::explain_refusal(&refusal, &self.pack.0.model))
        })
    }

    pub(crate) fn now(&self) -> Time {
        self.time.unwrap_or_else(|| to_time(SystemTime::now()))
    }

    #[inline]
    pub(crate) fn refresh(&mut self) -> Result<(), Error> {
        if self.live.as_ref().is_some_and(|(live, generation)| live.generation() != *generation) {
            self.move_to_newest();
        }
        self.stale.as_ref().map_or(Ok(()), |error| Err(error.clone()))
    }

    #[cold]
    fn move_to_newest(&mut self) {
        if let Some((live, _)) = &self.live {
            *self = Self { inputs: self.inputs.clone(), time: self.time, ..live.roller(self.seed) };
            self.restore_inputs();
        }
    }

    /// An input that is gone is kept in case it returns. A value that is now refused stops rolls until it is
    /// set again, since falling back on the default would change the odds in silence.
    fn restore_inputs(&mut self) {
        self.stale = None;
        let model = &self.pack.0.model;
        for (name, value) in self.inputs.iter().filter(|(name, _)| model.inputs.find(name).is_some()) {
            match value.clone().for_input(model, name) {
                Ok((input, value)) => self.engine.set(input, value),
                Err(error) => self.stale = Some(error),
            }
        }
    }
}

impl Event {
    /// Each item that dropped, with its count, in the order in which they first dropped.
    pub fn drops(&self) -> impl Iterator<Item = (&str, u64)> {
        self.inner.drops.iter().map(|stack| (self.pack.0.model.items.name(stack.item), stack.count))
    }

    /// The luck that was in force, statuses included.
    pub fn luck(&self) -> f64 {
        self.inner.luck
    }

    /// What else happened to the player.
    pub fn changes(&self) -> Vec<Change> {
        Change::list(&self.inner.changes)
    }

    /// The version that the whole event was rolled on.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Event")
            .field("drops", &self.drops().collect::<Vec<_>>())
            .field("luck", &self.luck())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Roller {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Roller")
            .field("pack", &self.pack)
            .field("inputs", &self.inputs)
            .finish_non_exhaustive()
    }
}

pub(crate) fn to_time(time: SystemTime) -> Time {
    let micros = |duration: std::time::Duration| i64::try_from(duration.as_micros()).unwrap_or(i64::MAX);
    Time(time.duration_since(UNIX_EPOCH).map_or_else(|earlier| -micros(earlier.duration()), micros))
}
