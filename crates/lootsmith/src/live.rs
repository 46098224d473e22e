use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lootsmith_load::Loader;

use crate::pack::loader;
use crate::{Error, Pack, Roller};

/// A pack on disk that can be reloaded while other threads roll it. Clones share one current version.
///
/// Data and scripts are swapped together, and only if they have no errors. A roll in flight finishes on the
/// version that it began with.
#[derive(Clone)]
pub struct LivePack(Arc<Shared>);

struct Shared {
    /// Held through a whole reload, so that an older load cannot overtake a newer one.
    loader: Mutex<Loader>,
    current: Mutex<Pack>,
    /// Lets a roller see that nothing has changed without taking a lock.
    generation: AtomicU64,
}

/// What these mutexes guard is only ever replaced whole, so a panic elsewhere cannot have left it torn.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LivePack {
    /// As [`Pack::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_layers([path])
    }

    /// As [`Pack::load_layers`].
    pub fn load_layers(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut loader = loader(paths)?;
        let current = Mutex::new(Pack::accept(loader.load())?);
        Ok(Self(Arc::new(Shared { loader: Mutex::new(loader), current, generation: AtomicU64::new(0) })))
    }

    /// The version in force.
    pub fn current(&self) -> Pack {
        lock(&self.0.current).clone()
    }

    /// Reads the files again, and gives the version then in force. On an error the last good one stays.
    pub fn reload(&self) -> Result<Pack, Error> {
        let mut loader = lock(&self.0.loader);
        let pack = Pack::accept(loader.load())?;
        if pack.0.layers != self.current().0.layers {
            let _replaced = std::mem::replace(&mut *lock(&self.0.current), pack);
            self.0.generation.fetch_add(1, Ordering::Release);
        }
        Ok(self.current())
    }

    /// A roller that follows this pack's reloads.
    pub fn roller(&self, seed: u64) -> Roller {
        // Read first, so that a reload in between is noticed on the next roll.
        let generation = self.generation();
        Roller::new(self.current(), Some((self.clone(), generation)), seed)
    }

    #[inline]
    pub(crate) fn generation(&self) -> u64 {
        self.0.generation.load(Ordering::Acquire)
    }

    /// Reloads on each save, on a thread of its own, and tells `on_reload` how it went.
    #[cfg(feature = "watch")]
    pub fn watch(
        &self,
        mut on_reload: impl FnMut(Result<Pack, Error>) + Send + 'static,
    ) -> Result<Watch, Error> {
        let mut saves = lootsmith_load::Saves::default();
        let (stopper, live) = (saves.stopper(), self.clone());
        let work = move || {
            let mut last = Ok(live.current().version().to_owned());
            loop {
                let result = saves.around(|| lock(&live.0.loader).roots().to_vec(), || live.reload());
                let now = result.as_ref().map(|pack| pack.version().to_owned()).map_err(Error::to_string);
                if std::mem::replace(&mut last, now) != last {
                    on_reload(result);
                }
                if !saves.wait() {
                    return;
                }
            }
        };
        let thread = std::thread::Builder::new().name("lootsmith-watch".into()).stack_size(16 << 20);
        thread.spawn(work).map_err(|error| Error::new(crate::ErrorKind::Io, error))?;
        Ok(Watch { _stopper: stopper })
    }
}

/// Keeps a [`LivePack`] watched until it is dropped.
#[cfg(feature = "watch")]
#[must_use = "watching ends when this is dropped"]
pub struct Watch {
    _stopper: lootsmith_load::Stopper,
}

#[cfg(feature = "watch")]
impl fmt::Debug for Watch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Watch").finish_non_exhaustive()
    }
}

impl fmt::Debug for LivePack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("LivePack").field(&self.current()).finish()
    }
}
