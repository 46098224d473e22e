//! What a front end tells the lints besides the model.

use std::collections::{BTreeSet, HashSet};

use lootsmith_core::TableId;
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::Span;

use crate::outline::Outline;

/// What lints need to know beyond the model.
#[derive(Default)]
pub struct Facts {
    /// By table.
    pub outlines: Vec<std::sync::Arc<Outline>>,
    /// Tables that left out an `optional` row.
    pub incomplete: BTreeSet<TableId>,
    /// Tables in which something is already wrong.
    pub faulty: BTreeSet<TableId>,
    /// Every string in the scripts, any of which may become an id.
    pub script_texts: HashSet<String>,
    /// The keys of the scripts' own maps.
    pub map_keys: BTreeSet<String>,
    /// Tests of an input or a property against a text in quotes.
    pub comparisons: Vec<Comparison>,
    /// Each entry of a status's `events`.
    pub status_events: Vec<(TableId, Span)>,
    /// Each `"replace": true` with nothing before it, the kind of its definition, and the id.
    pub idle_replacements: Vec<(Span, String, Option<String>)>,
}
