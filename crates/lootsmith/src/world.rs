//! Saved players and the log of their drops.

use std::fmt;
use std::path::Path;

use lootsmith_core::actions::PlayerAction;
use lootsmith_world::Table;

use crate::change::Change;
use crate::error::{Error, ErrorKind};
use crate::event::Event;
use crate::pack::find;
use crate::player::Player;
use crate::roller::Roller;

/// Saved players and their drop log, in one SQLite file that `lootsmith log`, `replay` and `stats` can read.
///
/// Each call is saved whole before it returns, or fails and saves nothing. Several threads or processes may
/// each open the same file.
pub struct World(lootsmith_world::World);

impl World {
    /// Opens a world, or creates it. A file that is damaged or too new is refused and left untouched.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        lootsmith_world::World::open_or_create(path.as_ref()).map(Self).map_err(world_error)
    }

    /// A player as last saved, or a new one.
    pub fn player(&self, name: &str) -> Result<Player, Error> {
        Ok(self.0.player(name).map_err(world_error)?.map_or_else(|| Player::new(name), Player))
    }

    /// As [`Roller::roll`], for a saved player. It also gives the event's number in the log.
    pub fn roll(&mut self, roller: &mut Roller, table: &str, player: &str) -> Result<(u64, Event), Error> {
        roller.refresh()?;
        let pack = roller.pack.clone();
        let now = roller.now();
        let id = find(&pack.0.model.tables, "table", table)?;
        let mut rolled = None;
        let table = Table { pack: &pack.0, roller: &mut roller.engine, id, seed: roller.seed };
        let saved = self.0.trigger(table, player, now, 1, |number, event| rolled = Some((number, event)));
        saved.map_err(world_error)?.map_err(|fault| Error::fault(&fault, &pack.0.sources))?;
        let (number, inner) =
            rolled.ok_or_else(|| Error::new(ErrorKind::World, "the event was not saved"))?;
        Ok((number, Event { pack, inner }))
    }

    /// As [`Roller::craft`], for a saved player.
    pub fn craft(
        &mut self,
        roller: &mut Roller,
        item: &str,
        times: u64,
        player: &str,
    ) -> Result<Vec<Change>, Error> {
        self.act(roller, player, &PlayerAction::Craft { name: item, times })
    }

    /// As [`Roller::give`], for a saved player.
    pub fn give(
        &mut self,
        roller: &mut Roller,
        item: &str,
        count: u64,
        player: &str,
    ) -> Result<Vec<Change>, Error> {
        self.act(roller, player, &PlayerAction::Give { item, count })
    }

    /// As [`Roller::take`], for a saved player.
    pub fn take(
        &mut self,
        roller: &mut Roller,
        item: &str,
        count: u64,
        player: &str,
    ) -> Result<Vec<Change>, Error> {
        self.act(roller, player, &PlayerAction::Take { item, count })
    }

    /// As [`Roller::grant`], for a saved player.
    pub fn grant(&mut self, roller: &mut Roller, status: &str, player: &str) -> Result<Vec<Change>, Error> {
        self.act(roller, player, &PlayerAction::Grant { status })
    }

    fn act(
        &mut self,
        roller: &mut Roller,
        player: &str,
        action: &PlayerAction<'_>,
    ) -> Result<Vec<Change>, Error> {
        roller.refresh()?;
        let outcome = self
            .0
            .act(&roller.pack.0, roller.engine.inputs(), player, roller.now(), action)
            .map_err(world_error)?;
        match outcome {
            Ok(changes) => Ok(Change::list(&changes)),
            Err(refusal) => Err(Error::refusal(&refusal, &roller.pack.0)),
        }
    }
}

fn world_error(error: lootsmith_world::Error) -> Error {
    Error::new(ErrorKind::World, error)
}

impl fmt::Debug for World {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("World").finish_non_exhaustive()
    }
}
