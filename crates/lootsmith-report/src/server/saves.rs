//! Keeps the versions of a pack up to date with each save.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lootsmith_core::support::stack;
use lootsmith_load::{Loaded, Watcher};
use tokio::sync::watch;

use crate::live::{Edit, Versions};

/// Saves that are closer than this are one edit, such as an author's save and then that of a formatter.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Saves {
    /// It changes with each load.
    pub revision: u64,
    pub versions: Versions,
}

impl Saves {
    /// Starts a thread that adds each later load.
    pub fn follow(first_load: Arc<Loaded>, later_loads: Watcher) -> io::Result<watch::Receiver<Self>> {
        // The first revision is random, so that a page which stays open notices a new server.
        let mut saves = Self { revision: fastrand::u64(0..1 << 40), versions: Versions::default() };
        saves.versions.add(Ok(first_load), Edit::New);
        let (sender, receiver) = watch::channel(saves.clone());
        std::thread::Builder::new().stack_size(stack::LARGE).spawn(move || {
            let mut last_good_save: Option<Instant> = None;
            for load in later_loads {
                let is_soon = last_good_save.is_some_and(|time| time.elapsed() < SHORTEST_PAUSE);
                let is_good = saves.versions.add(load, if is_soon { Edit::Continued } else { Edit::New });
                if is_good {
                    last_good_save = Some(Instant::now());
                }
                saves.revision += 1;
                sender.send_replace(saves.clone());
            }
        })?;
        Ok(receiver)
    }
}
