//! Counts the events of several worlds together.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::stats::Stats;
use crate::world::World;

pub struct Pooled {
    pub stats: Stats,
    /// How many different files were read.
    pub worlds: usize,
    /// Warnings about worlds that may be the same.
    pub notes: Vec<String>,
}

/// Counts the events of `player`, or of all players. A file that is named twice counts once.
///
/// With a `pattern`, its matches are counted as one item, and nothing else is.
pub fn pool(paths: &[PathBuf], player: Option<&str>, pattern: Option<&str>) -> Result<Pooled, Error> {
    let mut stats = Stats::default();
    let mut notes = Vec::new();
    let mut counted: Vec<CountedWorld<'_>> = Vec::new();
    for path in paths {
        let world = World::open(path)?;
        let canonical_path = path.canonicalize().ok();
        if counted.iter().any(|other| other.canonical_path == canonical_path) {
            notes.push(format!("{} is named twice, and counts once", path.display()));
            continue;
        }
        let first_event = first_event_key(&world)?;
        if first_event.is_some()
            && let Some(original) = counted.iter().find(|other| other.first_event == first_event)
        {
            notes.push(format!(
                "{} begins just as {} does; if one is a copy, its events count twice",
                path.display(),
                original.path.display()
            ));
        }
        stats.add(&world, player, pattern)?;
        counted.push(CountedWorld { path, canonical_path, first_event });
    }
    Ok(Pooled { stats, worlds: counted.len(), notes })
}

struct CountedWorld<'a> {
    path: &'a Path,
    canonical_path: Option<PathBuf>,
    first_event: Option<String>,
}

/// The time, seed and player of the first event, as one text. A copy of the world has the same.
fn first_event_key(world: &World) -> Result<Option<String>, Error> {
    // With `max`, an empty log gives one row with NULL.
    let query = "
        SELECT max(format('%d %d %s', time, seed, name))
        FROM events JOIN players ON player = id
        WHERE number = 1";
    world.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
}
