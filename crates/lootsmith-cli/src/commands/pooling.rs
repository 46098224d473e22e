//! Several worlds as one set of figures.

use std::path::PathBuf;

use lootsmith_world::stats::Stats;
use lootsmith_world::{Error, World};

pub struct Pooled {
    pub stats: Stats,
    pub worlds: usize,
    pub notes: Vec<String>,
}

pub fn pool(paths: &[PathBuf], player: Option<&str>) -> Result<Pooled, Error> {
    let (mut stats, mut notes, mut seen) = (Stats::default(), Vec::new(), Vec::new());
    for path in paths {
        let (world, file) = (World::open(path)?, path.canonicalize().ok());
        if seen.iter().any(|(_, other, _)| *other == file) {
            notes.push(format!("{} is named twice, and counts once", path.display()));
            continue;
        }
        let beginning = world.beginning()?;
        let twin = seen.iter().find(|(_, _, other)| beginning.is_some() && *other == beginning);
        notes.extend(twin.map(|(twin, ..): &(&PathBuf, _, _)| {
            format!(
                "{} begins just as {} does; if one is a copy, its events count twice",
                path.display(),
                twin.display()
            )
        }));
        stats.add(&world, player)?;
        seen.push((path, file, beginning));
    }
    Ok(Pooled { stats, worlds: seen.len(), notes })
}
