//! Notices when the pack's files have changed.
//!
//! It checks before each command, and not in the background. So a command sees every save that came before it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lootsmith_load::{Loaded, Loader};

/// If a check takes longer than this, there is a pause before the next one.
const QUICK_CHECK: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A pack, which may have errors, or else why its files cannot be read.
type Load = Result<Arc<Loaded>, String>;

pub struct Reloader {
    loader: Loader,
    /// It is kept so that each save is reported once.
    last_load: Load,
    next_check: Instant,
}

impl Reloader {
    /// `pack` is what the loader gave last.
    pub fn new(loader: Loader, pack: Arc<Loaded>) -> Self {
        Self { loader, last_load: Ok(pack), next_check: Instant::now() }
    }

    /// `None` if nothing has changed, or if it is too early to check again.
    pub fn check(&mut self) -> Option<Load> {
        let started = Instant::now();
        if started < self.next_check {
            return None;
        }
        let load = self.loader.load().map_err(|error| error.to_string());
        if !is_same(&load, &self.last_load) {
            self.last_load = load.clone();
            return Some(load);
        }
        let duration = started.elapsed();
        if duration > QUICK_CHECK {
            self.next_check = started + (duration * 10).min(LONGEST_PAUSE);
        }
        None
    }
}

fn is_same(new: &Load, old: &Load) -> bool {
    match (new, old) {
        (Ok(new), Ok(old)) => Arc::ptr_eq(new, old),
        (Err(new), Err(old)) => new == old,
        _ => false,
    }
}
