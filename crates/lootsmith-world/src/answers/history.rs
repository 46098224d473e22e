//! The answer of `history`: each version of the pack that a world has played, and what it changed.

use lootsmith_answers::loot::diff::{DiffAnswer, PackVersion};
use lootsmith_answers::loot::{CoefficientChange, TableCaveat};
use lootsmith_answers::play::Timestamp;
use lootsmith_core::analysis::diff::{Depth, Diff, Followers};
use lootsmith_core::odds::Allowance;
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
    pub versions: Vec<PlayedVersion>,
}

#[derive(Serialize)]
pub struct PlayedVersion {
    /// How it differs from the version before, for a fresh player. It is empty for the first version.
    #[serde(flatten)]
    pub diff: Diff,
    pub version: String,
    /// The number of the last event before it.
    pub after_event: u64,
    pub time: Timestamp,
    pub coefficients: Vec<CoefficientChange>,
    pub caveats: Vec<TableCaveat>,
}

impl HistoryAnswer {
    /// Each version is compared as `diff` would, with an allowance of its own. `progress` is only charged an equal part
    /// for each.
    pub fn new(world: &World, progress: &Allowance) -> Result<Self, Error> {
        let loads = world.read(read_loads)?;
        let progress_of_one = progress.steps_left() / loads.len().max(1) as u64;
        let mut versions = Vec::new();
        let mut previous: Option<Loaded> = None;
        // Each pack is read in its own transaction, so that none stays open while odds are computed.
        for load in loads {
            let pack = world.read(|connection| packs::restore(connection, load.pack_row))?;
            let DiffAnswer { diff, coefficients, caveats, .. } = match &previous {
                Some(previous) => compare(previous, &pack),
                None => DiffAnswer::default(),
            };
            versions.push(PlayedVersion {
                diff,
                version: pack.version().to_owned(),
                after_event: load.after_event,
                time: Timestamp(load.time),
                coefficients,
                caveats,
            });
            progress.spend(progress_of_one);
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

fn compare(old: &Loaded, new: &Loaded) -> DiffAnswer {
    let old = PackVersion { pack: old, scenario: &Scenario::new(&old.model) };
    let new = PackVersion { pack: new, scenario: &Scenario::new(&new.model) };
    DiffAnswer::compute(old, new, Depth::Full, Followers::Compared, &Allowance::default())
}

#[cfg(test)]
mod tests {
    use lootsmith_source::{File, Layer};

    use super::*;

    fn pack_with_timed_patch(gem_weight: u32) -> Loaded {
        let data = r#"{
            "items": [{"id": "gem"}, {"id": "coal"}],
            "loot_tables": {"chest": {"rows": [{"item": "gem", "weight": WEIGHT}, {"item": "coal"}]}},
            "patches": [{"table": "chest", "scale": {"gem": 3}, "from": "2030-01-01T00:00:00Z"}]
        }"#;
        let file = File::new("data/loot.json", data.replace("WEIGHT", &gem_weight.to_string()));
        Loaded::new(vec![Layer { files: vec![file], ..Layer::default() }])
    }

    #[test]
    fn a_changed_table_has_its_caveats() -> Result<(), Error> {
        let mut world = World::unsaved()?;
        world.save_pack(&pack_with_timed_patch(1), Time(0))?;
        world.save_pack(&pack_with_timed_patch(2), Time(1))?;

        let versions = HistoryAnswer::new(&world, &Allowance::default())?.versions;
        assert!(versions[0].caveats.is_empty());
        let [only] = &versions[1].caveats[..] else { panic!("expected one caveat") };
        assert_eq!(only.table, "chest");
        assert_eq!(only.caveat.kind, "timed_patches_left_out");
        Ok(())
    }
}
