//! Tables that the last load read, and that this one would read just the same.

use std::sync::Arc;

use lootsmith_core::model::{Id, Row};
use lootsmith_core::{Model, TableId};
use lootsmith_format::Reference;
use lootsmith_lint::Outline;
use lootsmith_source::Text;

/// Only plain tables without faults or patches are kept. They depend on nothing but their text and the ids of names.
#[derive(Default)]
pub(crate) struct KeptTables {
    pub model: Arc<Model>,
    /// By table.
    pub tables: Vec<Option<Kept>>,
}

pub(crate) struct Kept {
    pub text: Arc<Text>,
    pub root: Arc<Row>,
    pub references: Arc<[Reference]>,
    pub outline: Arc<Outline>,
}

impl KeptTables {
    /// Forgets all if an id may have moved.
    pub fn hold_to(&mut self, model: &Model) {
        if !self.model.items.names().eq(model.items.names())
            || !self.model.tables.names().eq(model.tables.names())
        {
            self.tables.clear();
        }
    }

    pub fn take(&mut self, table: TableId, text: &Arc<Text>) -> Option<Kept> {
        self.tables.get_mut(table.index())?.take().filter(|kept| Arc::ptr_eq(&kept.text, text))
    }
}
