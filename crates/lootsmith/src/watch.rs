//! Reloads a pack whenever its files are saved.

use std::{fmt, thread};

use lootsmith_load::{Saves, Stopper};

use crate::error::Error;
use crate::live::LivePack;
use crate::pack::Pack;

/// Checking a deeply nested pack needs more stack than a thread has by default.
const STACK_SIZE: usize = 16 << 20;

/// Keeps a [`LivePack`] watched until it is dropped.
#[must_use = "watching ends when this is dropped"]
pub struct Watch {
    _stopper: Stopper,
}

impl LivePack {
    /// Reloads on each save, on a thread of its own, and passes the result to `on_reload`.
    pub fn watch(&self, on_reload: impl FnMut(Result<Pack, Error>) + Send + 'static) -> Result<Watch, Error> {
        let saves = Saves::default();
        let stopper = saves.stopper();
        let live = self.clone();
        let thread = thread::Builder::new().name("lootsmith-watch".into()).stack_size(STACK_SIZE);
        thread.spawn(move || reload_until_stopped(&live, saves, on_reload)).map_err(Error::io)?;
        Ok(Watch { _stopper: stopper })
    }
}

fn reload_until_stopped(live: &LivePack, mut saves: Saves, mut on_reload: impl FnMut(Result<Pack, Error>)) {
    // A save that gives the same version or the same error again is not reported.
    let mut last_outcome = Ok(live.current().version().to_owned());
    loop {
        let reload = saves.around(|| live.roots(), || live.reload());
        let outcome = match &reload {
            Ok(pack) => Ok(pack.version().to_owned()),
            Err(error) => Err(error.to_string()),
        };
        if outcome != last_outcome {
            last_outcome = outcome;
            on_reload(reload);
        }
        if !saves.wait() {
            return;
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watch").finish_non_exhaustive()
    }
}
