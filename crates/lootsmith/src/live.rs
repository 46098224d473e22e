//! A pack that can be reloaded while it is rolled.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lootsmith_load::Loader;

use crate::error::Error;
use crate::pack::{Pack, loader};

/// A pack on disk that can be reloaded while other threads roll it. Clones share one current version.
///
/// Data and scripts are swapped together, and only if they have no errors. A roll that has begun
/// finishes on the version that it began with.
#[derive(Clone)]
pub struct LivePack(Arc<Shared>);

struct Shared {
    /// Held through a whole reload, so that an older load cannot replace a newer one.
    loader: Mutex<Loader>,
    current: Mutex<Pack>,
    /// Lets a roller see that nothing has changed without taking a lock.
    generation: AtomicU64,
}

impl LivePack {
    /// As [`Pack::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_layers([path])
    }

    /// As [`Pack::load_layers`].
    pub fn load_layers(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut loader = loader(paths)?;
        let current = Mutex::new(Pack::from_load(loader.load())?);
        Ok(Self(Arc::new(Shared { loader: Mutex::new(loader), current, generation: AtomicU64::new(0) })))
    }

    /// The current version.
    pub fn current(&self) -> Pack {
        lock(&self.0.current).clone()
    }

    /// Reads the files again, and returns the current version. On an error the last good one stays.
    pub fn reload(&self) -> Result<Pack, Error> {
        let mut loader = lock(&self.0.loader);
        let pack = Pack::from_load(loader.load())?;
        if pack.0.layers != self.current().0.layers {
            // The old version is freed after the lock is released, so that no roller waits for that.
            let _replaced = std::mem::replace(&mut *lock(&self.0.current), pack);
            self.0.generation.fetch_add(1, Ordering::Release);
        }
        Ok(self.current())
    }

    #[inline]
    pub(crate) fn generation(&self) -> u64 {
        self.0.generation.load(Ordering::Acquire)
    }

    /// The folders and archives that the last load read.
    #[cfg(feature = "watch")]
    pub(crate) fn roots(&self) -> Vec<std::path::PathBuf> {
        lock(&self.0.loader).roots().to_vec()
    }
}

/// What these mutexes guard is always replaced whole, so it is still valid after a panic in another thread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Debug for LivePack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("LivePack").field(&self.current()).finish()
    }
}
