//! Loads a set of packs each time their content changes.

use std::cell::RefCell;
use std::sync::Arc;

use lootsmith_format::ReadError;

use super::saves::Saves;
use crate::loaded::Loaded;
use crate::loader::Loader;

/// Yields the first load, and then one for each change of content.
pub struct Watcher {
    loader: RefCell<Loader>,
    saves: Saves,
    last: Option<LoadResult>,
}

/// An error is kept as its message, so that two can be compared.
type LoadResult = Result<Arc<Loaded>, String>;

impl Watcher {
    pub fn new(loader: Loader) -> Self {
        Self { loader: RefCell::new(loader), saves: Saves::default(), last: None }
    }
}

impl Iterator for Watcher {
    type Item = Result<Arc<Loaded>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.last.is_some() && !self.saves.wait() {
                return None;
            }
            let roots = || self.loader.borrow().roots().to_vec();
            let load = || self.loader.borrow_mut().load();
            let result = self.saves.around(roots, load);

            let current = result.as_ref().map(Arc::clone).map_err(ToString::to_string);
            let is_unchanged = self.last.as_ref().is_some_and(|last| are_same(last, &current));
            self.last = Some(current);
            if !is_unchanged {
                return Some(result);
            }
        }
    }
}

fn are_same(first: &LoadResult, second: &LoadResult) -> bool {
    match (first, second) {
        (Ok(first), Ok(second)) => {
            first.version() == second.version() && first.diagnostics == second.diagnostics
        }
        (Err(first), Err(second)) => first == second,
        _ => false,
    }
}
