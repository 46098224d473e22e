//! What a format tells the lints besides the model.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::Id;
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::Span;

use crate::shared::outline::{Outline, PlainTable};

/// Every field is optional: a format that knows none of this passes `Facts::default()`.
#[derive(Default)]
pub struct Facts {
    /// By table. They only save work, and the lints read the rows of a table that has none.
    pub outlines: Vec<Arc<Outline>>,
    /// Tables that left out an `optional` row, or lost a row of properties to a patch or a later pack.
    pub incomplete: BTreeSet<TableId>,
    /// Tables in which the format found an error, or that are not the user's to change.
    pub faulty: BTreeSet<TableId>,
    /// Every string in the scripts, any of which may become an id.
    pub script_texts: HashSet<String>,
    /// The keys of the scripts' own maps.
    pub map_keys: BTreeSet<String>,
    /// Tests of an input or a property against a text in quotes.
    pub comparisons: Vec<Comparison>,
    /// By hook: where it makes a stack from the item of another, and gives it no properties.
    pub plain_copies: BTreeMap<String, Vec<Span>>,
    pub status_events: Vec<StatusEvent>,
    pub idle_replacements: Vec<IdleReplacement>,
    pub containers: Vec<FilledContainer>,
}

/// The smallest container that a Minecraft table fills.
pub struct FilledContainer {
    pub table: TableId,
    pub slots: usize,
    /// `None` if only the table's type tells.
    pub origin: Option<Span>,
}

/// One entry of a status's `events`.
pub struct StatusEvent {
    pub table: TableId,
    pub span: Span,
}

/// A `"replace": true` on a definition that no earlier pack has.
pub struct IdleReplacement {
    pub span: Span,
    /// The kind of definition, such as "item".
    pub noun: &'static str,
    pub id: Option<String>,
}

impl Facts {
    pub(crate) fn outline(&self, table: TableId) -> Option<&Outline> {
        self.outlines.get(table.index()).map(Arc::as_ref)
    }

    /// `None` if the table is not plain, or has no outline.
    pub(crate) fn plain_table(&self, table: TableId) -> Option<&PlainTable> {
        self.outline(table)?.plain.as_ref()
    }
}
