//! Rolls events, and applies the pack's rules to players.

use std::fmt;
use std::time::SystemTime;

use lootsmith_answers::loot::trace_lines;
use lootsmith_answers::scenario::RememberedInputs;
use lootsmith_core::actions::PlayerAction;
use lootsmith_core::dice::Stream;
use lootsmith_core::model::time::precise_now;
use lootsmith_core::roll::stack_need;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::support::{names, stack};
use lootsmith_core::{Inputs, Patches, TableId, Time};

use crate::change::Change;
use crate::error::Error;
use crate::event::Event;
use crate::live::LivePack;
use crate::pack::{Pack, find};
use crate::player::Player;
use crate::time::to_time;
use crate::trace::TraceLine;
use crate::value::Value;

/// Rolls events and applies the pack's rules to players. Give each thread its own, and keep it: it remembers
/// the tables that it has prepared.
///
/// One that comes from a [`LivePack`] moves to the newest version at the start of each call.
pub struct Roller {
    pub(crate) pack: Pack,
    following: Option<Following>,
    pub(crate) engine: lootsmith_core::Roller,
    pub(crate) seed: u64,
    pub(crate) inputs: RememberedInputs,
    /// `None` until it is set. The system's clock is used until then.
    pub(crate) time: Option<Time>,
    last_table: Option<TableId>,
    last_player: LastPlayer,
    /// What `roll_borrowed` lent. It is of the version in `pack`.
    last_event: Option<Event>,
    /// With fewer bytes of stack left than this, an event is rolled on another thread.
    stack_need: usize,
}

/// The pack whose reloads a roller follows.
struct Following {
    live: LivePack,
    /// The generation that the roller's own `pack` belongs to.
    generation: u64,
}

/// Making a stream from a name is slow, so the last one is kept.
struct LastPlayer {
    name: String,
    stream: Stream,
}

/// What the engine needs to roll an event, besides the player.
#[derive(Clone, Copy)]
struct NextEvent {
    table: TableId,
    stream: Stream,
    now: Time,
}

impl Pack {
    /// A roller for this version. The same seed, player and inputs give the same drops everywhere.
    pub fn roller(&self, seed: u64) -> Roller {
        Roller::new(self.clone(), None, seed)
    }
}

impl LivePack {
    /// A roller that follows this pack's reloads.
    pub fn roller(&self, seed: u64) -> Roller {
        // The generation is read before the pack, so that a reload in between is noticed on the next roll.
        let following = Following { live: self.clone(), generation: self.generation() };
        Roller::new(self.current(), Some(following), seed)
    }
}

impl Roller {
    fn new(pack: Pack, following: Option<Following>, seed: u64) -> Self {
        let engine =
            lootsmith_core::Roller::new(&pack.0.model, Inputs::defaults(&pack.0.model), Patches::FollowClock);
        Self {
            stack_need: stack_need(&pack.0.model),
            pack,
            following,
            engine,
            seed,
            inputs: RememberedInputs::default(),
            time: None,
            last_table: None,
            last_event: None,
            last_player: LastPlayer { name: String::new(), stream: Stream::new(seed, "") },
        }
    }

    /// Sets an input, such as `luck`, for all later calls.
    pub fn set_input(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.follow_reload();
        self.inputs.set(&self.pack.0.model, &mut self.engine, name, value.into().0).map_err(Error::argument)
    }

    /// Sets the time that statuses and timed patches use. Until it is first set, that is the system's clock.
    pub fn set_time(&mut self, time: SystemTime) {
        self.time = Some(to_time(time));
    }

    /// Rolls the player's next event on a table, and applies it to the player.
    #[inline(always)]
    pub fn roll(&mut self, table: &str, player: &mut Player) -> Result<Event, Error> {
        let next = self.prepare(table, player)?;
        // With a return of its own, a simple event is built in its place, and needs no slow copy.
        if let Some(inner) = self.engine.pick(next.table, &mut player.0, next.stream, next.now) {
            return Ok(Event { pack: self.pack.clone(), inner });
        }
        let inner = self.roll_in_full(next, player, None)?;
        Ok(Event { pack: self.pack.clone(), inner })
    }

    /// As [`roll`](Self::roll), but the roller keeps the event. That is quicker, since the pack is not cloned for it.
    #[inline]
    pub fn roll_borrowed(&mut self, table: &str, player: &mut Player) -> Result<&Event, Error> {
        let next = self.prepare(table, player)?;
        let inner = match self.engine.pick(next.table, &mut player.0, next.stream, next.now) {
            Some(inner) => inner,
            None => self.roll_in_full(next, player, None)?,
        };
        match &mut self.last_event {
            Some(last) => {
                last.inner = inner;
                Ok(last)
            }
            none => Ok(none.insert(Event { pack: self.pack.clone(), inner })),
        }
    }

    /// As [`roll`](Self::roll), with the same result, and explains each step. A failed event has its steps too.
    pub fn trace(&mut self, table: &str, player: &mut Player) -> (Result<Event, Error>, Vec<TraceLine>) {
        let mut trace = Trace::default();
        let rolled =
            self.prepare(table, player).and_then(|next| self.roll_in_full(next, player, Some(&mut trace)));
        let event = rolled.map(|inner| Event { pack: self.pack.clone(), inner });
        (event, trace_lines(&trace, &self.pack.0.sources).into_iter().map(TraceLine).collect())
    }

    #[inline(always)]
    fn prepare(&mut self, table: &str, player: &Player) -> Result<NextEvent, Error> {
        self.refresh()?;
        let model = &self.pack.0.model;
        let player = &player.0;
        let table = match self.last_table {
            Some(last) if names::are_equal(model.tables.name(last), table) => last,
            _ => find(&model.tables, "table", table)?,
        };
        self.last_table = Some(table);
        // Reading the clock costs as much as a small roll.
        let ignores_time =
            model.statuses.is_empty() && model.patch_times.is_empty() && player.statuses.is_empty();
        let now = if ignores_time { Time::default() } else { self.now() };
        if !names::are_equal(&self.last_player.name, &player.name) {
            self.last_player.name.clone_from(&player.name);
            self.last_player.stream = Stream::new(self.seed, &player.name);
        }
        Ok(NextEvent { table, stream: self.last_player.stream, now })
    }

    #[inline(never)]
    fn roll_in_full(
        &mut self,
        NextEvent { table, stream, now }: NextEvent,
        player: &mut Player,
        trace: Option<&mut Trace>,
    ) -> Result<lootsmith_core::Event, Error> {
        let engine = &mut self.engine;
        let player = &mut player.0;
        let rolled = with_room(self.stack_need, || match trace {
            Some(trace) => engine.trace(table, player, stream, now, trace),
            None => engine.event_in_full(table, player, stream, now),
        })?;
        rolled.map_err(|fault| Error::fault(&fault, &self.pack.0.sources))
    }

    /// Crafts an item `times` times, or not at all. It uses the first recipe that works, unless `item` is a recipe's id.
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
            .map(|status| (model.statuses.name(status.id).to_owned(), status.stacks))
            .collect())
    }

    fn apply(&mut self, action: &PlayerAction<'_>, player: &mut Player) -> Result<Vec<Change>, Error> {
        self.refresh()?;
        match action.apply(&self.pack.0.model, self.engine.inputs(), &mut player.0, self.now()) {
            Ok(changes) => Ok(Change::list(&changes)),
            Err(refusal) => Err(Error::refusal(&refusal, &self.pack.0)),
        }
    }

    #[inline]
    pub(crate) fn now(&self) -> Time {
        self.time.unwrap_or_else(precise_now)
    }

    /// Moves to the newest version. It fails while that version refuses the value of an input.
    #[inline]
    pub(crate) fn refresh(&mut self) -> Result<(), Error> {
        self.follow_reload();
        match self.inputs.refusal() {
            Some(problem) => Err(Error::argument(problem.to_owned())),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn follow_reload(&mut self) {
        if self
            .following
            .as_ref()
            .is_some_and(|following| following.live.generation() != following.generation)
        {
            self.move_to_newest();
        }
    }

    #[cold]
    fn move_to_newest(&mut self) {
        let Some(following) = &self.following else { return };
        *self = Self { inputs: self.inputs.clone(), time: self.time, ..following.live.roller(self.seed) };
        self.inputs.restore(&self.pack.0.model, &mut self.engine);
    }
}

#[inline]
fn with_room<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    if stack::remaining().is_none_or(|remaining| remaining >= bytes) {
        return Ok(work());
    }
    stack::with_large_stack(work).map_err(Error::io)
}

impl fmt::Debug for Roller {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Roller")
            .field("pack", &self.pack)
            .field("inputs", &self.inputs)
            .finish_non_exhaustive()
    }
}
