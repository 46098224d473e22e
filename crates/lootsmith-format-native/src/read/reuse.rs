//! Tables that the last load read, and that this load would read in the same way.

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
    pub tables: Vec<Option<KeptTable>>,
}

pub(crate) struct KeptTable {
    pub text: Arc<Text>,
    pub root: Arc<Row>,
    pub references: Arc<[Reference]>,
    pub outline: Arc<Outline>,
}

impl KeptTables {
    /// The kept rows refer to items and tables by number, so they are no use once a number has changed.
    pub fn forget_if_ids_differ(&mut self, model: &Model) {
        if !self.model.items.names().eq(model.items.names())
            || !self.model.tables.names().eq(model.tables.names())
        {
            self.tables.clear();
        }
    }

    /// The table, if it was kept and its file has not changed.
    pub fn take(&mut self, table: TableId, text: &Arc<Text>) -> Option<KeptTable> {
        self.tables.get_mut(table.index())?.take().filter(|kept| Arc::ptr_eq(&kept.text, text))
    }
}
