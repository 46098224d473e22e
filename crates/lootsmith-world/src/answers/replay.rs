//! The answer of `replay`: a past event, rolled again with the pack and the player that it had.

use lootsmith_answers::loot::{TraceLine, dropped_items, dropped_stacks, trace_lines};
use lootsmith_core::dice::Stream;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::{Roller, Scenario, TableId};
use lootsmith_load::Loaded;
use rusqlite::{Connection, Row};
use serde::Serialize;

use super::log::LoggedEvent;
use crate::error::{Cause, Error};
use crate::situation::Situation;
use crate::world::World;
use crate::{events, packs};

#[derive(Serialize)]
pub struct ReplayAnswer {
    #[serde(flatten)]
    pub logged: LoggedEvent,
    /// Whether it dropped exactly what the log says.
    pub matches: bool,
    #[serde(rename = "trace")]
    pub trace_lines: Vec<TraceLine>,
    #[serde(skip)]
    pub trace: Trace,
    #[serde(skip)]
    pub pack: Loaded,
    #[serde(skip)]
    pub table: TableId,
    /// It has only what the table could read of the player.
    #[serde(skip)]
    pub scenario: Scenario,
}

impl ReplayAnswer {
    pub fn new(world: &World, number: u64) -> Result<Self, Error> {
        world.read(|connection| {
            let mut query =
                connection.prepare(&format!("{} WHERE number = ?", events::select(connection)?))?;
            let mut rows = query.query([number as i64])?;
            let row = rows.next()?.ok_or(Cause::NoSuchEvent(number))?;
            Self::roll_again(connection, row)
        })
    }

    fn roll_again(connection: &Connection, row: &Row<'_>) -> Result<Self, Cause> {
        let logged = LoggedEvent::read(row)?;
        let pack = packs::restore(connection, row.get("pack")?)?;
        let record: String = row.get("scenario")?;
        let Situation { table, scenario } = Situation::restore(&pack.model, &logged.event, &record)?;
        let seed = row.get::<_, i64>("seed")? as u64;
        let turn = row.get::<_, i64>("turn")? as u64;

        let mut player = scenario.player.clone();
        player.events = turn.wrapping_sub(1);
        let stream = Stream::new(seed, &logged.player);
        let mut trace = Trace::default();
        let mut roller = Roller::for_scenario(&pack.model, &scenario);
        let event = roller.trace(table, &mut player, stream, logged.time.0, &mut trace);
        // The first release gave Minecraft's stacks no properties, so its worlds have only the drops.
        let has_only_drops = pack.model.minecraft.is_some() && logged.stacks.is_empty();
        let matches = event.is_ok_and(|event| {
            dropped_items(&pack.model, &event.drops) == logged.drops
                && (has_only_drops || dropped_stacks(&pack.model, &event) == logged.stacks)
        });
        let trace_lines = trace_lines(&trace, &pack.sources);
        Ok(Self { logged, matches, trace_lines, trace, pack, table, scenario })
    }
}
