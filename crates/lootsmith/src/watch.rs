//! Reloads a pack whenever its files are saved.

use std::cell::RefCell;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use lootsmith_core::support::stack;
use lootsmith_load::{Saves, Stopper};

use crate::error::Error;
use crate::live::{Disk, LivePack, lock};
use crate::pack::Pack;

/// Keeps a [`LivePack`] watched until it is dropped.
#[must_use = "watching ends when this is dropped"]
pub struct Watch {
    _stopper: Stopper,
}

/// The thread that loads saves for [`LivePack::poll`].
pub(crate) struct Poller {
    stopper: Option<Stopper>,
    thread: Option<JoinHandle<()>>,
}

/// A version, or the text of an error. A save that gives the same one again is not reported.
#[derive(PartialEq)]
struct Outcome(Result<String, String>);

impl LivePack {
    /// Reloads on each save, on a thread of its own, and passes the result to `on_reload`.
    pub fn watch(
        &self,
        mut on_reload: impl FnMut(Result<Pack, Error>) + Send + 'static,
    ) -> Result<Watch, Error> {
        let mut saves = Saves::default();
        let stopper = saves.stopper();
        let live = self.clone();
        let mut last_outcome = Outcome::of(&Ok(self.current()));
        spawn(move || {
            let Some(disk) = &live.0.disk else { return };
            loop {
                let reload = saves.around(|| roots(disk), || live.reload());
                if last_outcome.update(&reload) {
                    on_reload(reload);
                }
                if !saves.wait() {
                    return;
                }
            }
        })?;
        Ok(Watch { _stopper: stopper })
    }

    /// Moves to the newest save, if there was one since the last call. Call it once a frame: it does not wait.
    ///
    /// Saves are loaded on a thread of their own, but the version changes only in this call. If the save has errors,
    /// they are returned once, and the last good version stays.
    pub fn poll(&self) -> Option<Result<Pack, Error>> {
        let disk = self.0.disk.as_ref()?;
        let mut poller = lock(&self.0.poller);
        if poller.is_none() {
            match Poller::start(disk.clone(), self.current()) {
                Ok(started) => *poller = Some(started),
                Err(error) => return Some(Err(error)),
            }
        }
        let mut pending = lock(&disk.pending);
        Some(pending.take()?.inspect(|pack| self.replace(pack.clone())))
    }
}

impl Poller {
    fn start(disk: Arc<Disk>, current: Pack) -> Result<Self, Error> {
        let mut saves = Saves::default();
        let stopper = saves.stopper();
        let last_outcome = RefCell::new(Outcome::of(&Ok(current)));
        let thread = spawn(move || {
            let load = || {
                let loader = &mut *lock(&disk.loader);
                let reload = Pack::checked(|| loader.load());
                if last_outcome.borrow_mut().update(&reload) {
                    *lock(&disk.pending) = Some(reload);
                }
            };
            saves.around(|| roots(&disk), load);
            while saves.wait() {
                saves.around(|| roots(&disk), load);
            }
        })?;
        Ok(Self { stopper: Some(stopper), thread: Some(thread) })
    }
}

/// It waits for the thread, since a game may unload the library next.
impl Drop for Poller {
    fn drop(&mut self) {
        self.stopper = None;
        if let Some(thread) = self.thread.take() {
            // A panic on that thread has been printed already.
            let _ = thread.join();
        }
    }
}

impl Outcome {
    fn of(reload: &Result<Pack, Error>) -> Self {
        Self(reload.as_ref().map(|pack| pack.version().to_owned()).map_err(Error::to_string))
    }

    /// Whether the outcome is a new one.
    fn update(&mut self, reload: &Result<Pack, Error>) -> bool {
        let earlier = std::mem::replace(self, Self::of(reload));
        *self != earlier
    }
}

/// The folders and archives that the last load read.
fn roots(disk: &Disk) -> Vec<PathBuf> {
    lock(&disk.loader).roots().to_vec()
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, Error> {
    thread::Builder::new()
        .name("lootsmith-watch".into())
        .stack_size(stack::LARGE)
        .spawn(work)
        .map_err(Error::io)
}

impl fmt::Debug for Watch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watch").finish_non_exhaustive()
    }
}
