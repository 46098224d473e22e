//! The answer of `history`: each version of the pack that a world has played, and what it changed.

use lootsmith_answers::play::Timestamp;
use lootsmith_core::analysis::diff::{Diff, Side, diff};
use lootsmith_core::odds::Effort;
use lootsmith_core::{Scenario, Time};
use lootsmith_load::Loaded;
use rusqlite::{Connection, Row};
use serde::Serialize;

use crate::error::{Cause, Error};
use crate::packs;
use crate::world::World;

#[derive(Serialize)]
pub struct HistoryAnswer {
    /// The oldest first.
    pub versions: Vec<PackVersion>,
}

#[derive(Serialize)]
pub struct PackVersion {
    /// How it differs from the version before, for a fresh player. It is empty for the first version.
    #[serde(flatten)]
    pub diff: Diff,
    pub version: String,
    /// The number of the last event before it.
    pub after_event: u64,
    pub time: Timestamp,
}

impl HistoryAnswer {
    pub fn new(world: &World) -> Result<Self, Error> {
        let mut versions = Vec::new();
        let mut previous: Option<Loaded> = None;
        // Each pack is read in its own transaction, so that none stays open while odds are computed.
        for load in world.read(read_loads)? {
            let pack = world.read(|connection| packs::restore(connection, load.pack_row))?;
            let diff = match &previous {
                Some(previous) => compare(previous, &pack),
                None => Diff::default(),
            };
            versions.push(PackVersion {
                diff,
                version: pack.version().to_owned(),
                after_event: load.after_event,
                time: Timestamp(load.time),
            });
            previous = Some(pack);
        }
        Ok(Self { versions })
    }
}

/// A change to another version of the pack.
struct Load {
    pack_row: i64,
    time: Time,
    after_event: u64,
}

fn read_loads(connection: &Connection) -> Result<Vec<Load>, Cause> {
    let mut query = connection.prepare(
        "SELECT pack, time, after_event
         FROM loads JOIN packs ON packs.id = pack
         ORDER BY loads.id",
    )?;
    query.query_and_then([], read_load)?.collect()
}

fn read_load(row: &Row<'_>) -> Result<Load, Cause> {
    Ok(Load {
        pack_row: row.get("pack")?,
        time: Time(row.get("time")?),
        after_event: row.get::<_, i64>("after_event")? as u64,
    })
}

fn compare(old: &Loaded, new: &Loaded) -> Diff {
    let old_scenario = Scenario::new(&old.model);
    let new_scenario = Scenario::new(&new.model);
    diff(Side::new(old.calculator(), &old_scenario), Side::new(new.calculator(), &new_scenario), Effort::Full)
}
