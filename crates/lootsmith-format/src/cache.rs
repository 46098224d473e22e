//! What one load of a pack keeps for the next.

use std::any::Any;

/// A format stores a value of its own type here, so that a reload can skip the files that did not change.
#[derive(Default)]
pub struct Cache(Option<Box<dyn Any + Send + Sync>>);

impl Cache {
    /// Gives the default if nothing is stored, or if another format stored it.
    pub fn take<T: Any + Default>(&mut self) -> T {
        match self.0.take().map(|stored| stored.downcast()) {
            Some(Ok(stored)) => *stored,
            Some(Err(_)) | None => T::default(),
        }
    }

    pub fn store(&mut self, value: impl Any + Send + Sync) {
        self.0 = Some(Box::new(value));
    }
}
