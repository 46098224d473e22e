//! The versions of a pack that a live page needs, kept up to date with each save.

use std::io;
use std::sync::Arc;

use lootsmith_core::support::stack;
use lootsmith_load::{Loaded, ReadError, Watcher};
use tokio::sync::watch;

use crate::data::Findings;

#[derive(Clone, Default)]
pub(super) struct Versions {
    /// It changes with each load.
    pub revision: u64,
    /// The last version without errors.
    pub current: Option<Arc<Loaded>>,
    /// The version without errors before `current`.
    pub previous: Option<Arc<Loaded>>,
    /// Why the last save is not in use.
    pub rejected: Option<Arc<Findings>>,
}

impl Versions {
    /// Starts a thread that adds each later load.
    pub fn follow(first_load: Arc<Loaded>, later_loads: Watcher) -> io::Result<watch::Receiver<Self>> {
        // The first revision is random, so that a page which stays open notices a new server.
        let mut versions = Self { revision: rand::random_range(0..1 << 40), ..Self::default() };
        versions.add(Ok(first_load));
        let (sender, receiver) = watch::channel(versions);
        std::thread::Builder::new().stack_size(stack::LARGE).spawn(move || {
            for load in later_loads {
                sender.send_modify(|versions| versions.add(load));
            }
        })?;
        Ok(receiver)
    }

    fn add(&mut self, load: Result<Arc<Loaded>, ReadError>) {
        self.revision += 1;
        match load {
            Ok(pack) if pack.has_errors() => {
                self.rejected = Some(Arc::new(Findings::new(&pack, &pack.diagnostics)));
            }
            Ok(pack) => {
                self.previous = self.current.replace(pack);
                self.rejected = None;
            }
            Err(error) => self.rejected = Some(Arc::new(Findings::of_read_error(&error))),
        }
    }
}
