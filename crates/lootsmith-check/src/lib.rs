//! The front end of the pack format, and the lints over the model that it builds.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod allow;
pub mod catalogue;
pub mod combat;
mod files;
pub mod layout;
pub mod outline;
mod read;
pub mod rules;
pub mod time;

use std::sync::Arc;

use lootsmith_core::{ItemId, Model, StatusId, TableId};
use lootsmith_source::{Diagnostic, Layer, Sources, Span};

pub use files::{Cache, DATA_SCHEMA, PACK_SCHEMA, dependencies};
pub use read::fits_id;

/// A pack as far as it could be read, with everything that is wrong with it.
#[derive(Default)]
pub struct Checked {
    pub name: Option<String>,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// With errors it serves only to look names up, and must not be rolled.
    pub model: Arc<Model>,
    /// Every place where a name is used.
    pub references: References,
    pub functions: Vec<FunctionInfo>,
    /// The last pack's combat model, if it has no errors.
    pub combat: Option<lootsmith_combat::Solution>,
}

/// In runs, so that the next load can share those of a table that did not change.
#[derive(Default)]
pub struct References(pub Vec<Arc<[(Span, Symbol)]>>);

impl References {
    pub fn iter(&self) -> impl Iterator<Item = &(Span, Symbol)> {
        self.0.iter().flat_map(|run| run.iter())
    }
}

impl Checked {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Item(ItemId),
    Table(TableId),
    Status(StatusId),
    /// An input or a value.
    Name(Arc<str>),
    Function(Arc<str>),
    /// A Minecraft tag, predicate or modifier, by the number of its file.
    File(u32),
}

#[derive(Clone, Debug)]
pub struct FunctionInfo {
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
    /// Whether a row, a status or a formula leads to it.
    pub used: bool,
}

/// Reads the layers in order, as one pack.
pub fn check(layers: &[Layer], cache: &mut Cache) -> Checked {
    let mut checked = Checked::default();
    let files = files::Files::parse(layers, cache, &mut checked);
    let mut extras = read::read(&files, &mut cache.tables, &mut checked);
    extras.allowances.extend(combat::read(&files.combat, &mut checked));
    rules::run(&mut checked, &extras);
    extras.allowances.extend(files.scripts.iter().flat_map(|(_, text)| allow::in_script(text)));
    allow::apply(&extras.allowances, &mut checked);
    lootsmith_source::sort(&mut checked.diagnostics);
    checked
}
