//! The versions of a pack that a live page needs.

use std::sync::Arc;

use lootsmith_load::{Loaded, ReadError};

use crate::data::Findings;

#[derive(Clone, Default)]
pub struct Versions {
    /// The last version without errors.
    pub(super) current: Option<Arc<Loaded>>,
    /// The version that `current` is compared with.
    pub(super) previous: Option<Arc<Loaded>>,
    /// Why the last save is not in use.
    pub(super) rejected: Option<Arc<Findings>>,
}

/// How a load relates to the last one without errors.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    New,
    /// Both are compared with the version before them, as one edit.
    Continued,
}

impl Versions {
    /// Returns whether the load is now in use.
    pub fn add(&mut self, load: Result<Arc<Loaded>, ReadError>, edit: Edit) -> bool {
        match load {
            Ok(pack) if pack.has_errors() => self.reject(&pack),
            Ok(pack) => {
                let replaced = self.current.replace(pack);
                if edit == Edit::New || self.previous.is_none() {
                    self.previous = replaced;
                }
                self.rejected = None;
            }
            Err(error) => self.rejected = Some(Arc::new(Findings::of_read_error(&error))),
        }
        self.rejected.is_none()
    }

    /// The last version without errors stays in use.
    pub fn reject(&mut self, pack: &Loaded) {
        self.rejected = Some(Arc::new(Findings::new(pack, &pack.diagnostics)));
    }
}
