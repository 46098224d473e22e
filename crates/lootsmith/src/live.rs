//! A pack that can be reloaded while it is rolled.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lootsmith_load::Loader;

use crate::error::Error;
use crate::pack::{Pack, loader};

/// A pack that can be reloaded while other threads roll it. Clones share one current version.
///
/// Data and scripts are swapped together, and only if they have no errors. A roll that has begun
/// finishes on the version that it began with.
#[derive(Clone)]
pub struct LivePack(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    /// `None` if the game loaded the pack by itself.
    pub disk: Option<Arc<Disk>>,
    current: Mutex<Pack>,
    /// Lets a roller see that nothing has changed without taking a lock.
    generation: AtomicU64,
    /// Started by the first call of `poll`.
    #[cfg(feature = "watch")]
    pub poller: Mutex<Option<crate::watch::Poller>>,
}

/// The part of a live pack that a thread needs to load it in the background.
pub(crate) struct Disk {
    /// Held through a whole reload, so that an older load cannot replace a newer one.
    pub loader: Mutex<Loader>,
    /// The latest load from the background, until `poll` takes it. Held while the current version changes.
    pub pending: Mutex<Option<Result<Pack, Error>>>,
}

impl LivePack {
    /// As [`Pack::load`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_layers([path])
    }

    /// As [`Pack::load_layers`].
    pub fn load_layers(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut loader = loader(paths)?;
        let pack = Pack::checked(|| loader.load())?;
        let disk = Disk { loader: Mutex::new(loader), pending: Mutex::new(None) };
        Ok(Self::start(pack, Some(Arc::new(disk))))
    }

    /// Starts from a pack that the game has loaded, such as one from memory. Only [`replace`](Self::replace)
    /// changes it.
    pub fn new(pack: Pack) -> Self {
        Self::start(pack, None)
    }

    /// The current version.
    pub fn current(&self) -> Pack {
        lock(&self.0.current).clone()
    }

    /// Reads the files again, and returns the current version. On an error the last good one stays.
    pub fn reload(&self) -> Result<Pack, Error> {
        if let Some(disk) = &self.0.disk {
            let loader = &mut *lock(&disk.loader);
            let pack = Pack::checked(|| loader.load())?;
            let mut pending = lock(&disk.pending);
            *pending = None;
            self.replace(pack);
        }
        Ok(self.current())
    }

    /// Makes this pack the current version.
    pub fn replace(&self, pack: Pack) {
        if pack.0.layers != self.current().0.layers {
            // The old version is freed after the lock is released, so that no roller waits for that.
            let _replaced = std::mem::replace(&mut *lock(&self.0.current), pack);
            self.0.generation.fetch_add(1, Ordering::Release);
        }
    }

    #[inline]
    pub(crate) fn generation(&self) -> u64 {
        self.0.generation.load(Ordering::Acquire)
    }

    fn start(pack: Pack, disk: Option<Arc<Disk>>) -> Self {
        Self(Arc::new(Shared {
            disk,
            current: Mutex::new(pack),
            generation: AtomicU64::new(0),
            #[cfg(feature = "watch")]
            poller: Mutex::new(None),
        }))
    }
}

/// What these mutexes guard is always replaced whole, so it is still valid after a panic in another thread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Debug for LivePack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("LivePack").field(&self.current()).finish()
    }
}
