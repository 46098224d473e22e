//! From the files of data packs to the model.

mod conditions;
mod context;
pub mod expected;
mod functions;
mod keys;
mod names;
mod numbers;
mod recipes;
mod spelling;
mod tables;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use lootsmith_core::model::minecraft::{Modifier, Predicate, Provider};
use lootsmith_core::model::{InputId, Item};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Diagnostic, Span, Suggester};
use lootsmith_format::{Checked, Reference, References};
use lootsmith_source::Sources;

use crate::layout::Kind;
use crate::resources::Resources;

struct Reader<'a> {
    resources: &'a Resources,
    sources: &'a Sources,
    model: Model,
    diagnostics: Vec<Diagnostic>,
    references: Vec<Reference>,
    suggester: Suggester,
    /// What has been noted of the file being read.
    notes: Notes,
    /// The named files being read, outermost first.
    open: Vec<(Kind, String)>,
    tags: HashMap<(Kind, String), Arc<names::Tag>>,
    named: HashMap<(Kind, String), (Named, Notes)>,
    smelting: Arc<BTreeMap<ItemId, ItemId>>,
}

#[derive(Clone, Default)]
struct Notes {
    reads: BTreeSet<InputId>,
    doubts: Vec<(Arc<str>, Span)>,
    /// The first condition or function that reads the tool.
    reads_tool: Option<Span>,
    /// How deep named files lie within each other here.
    depth: usize,
}

/// The content of a file that others refer to.
#[derive(Clone)]
enum Named {
    Predicate(Arc<Predicate>),
    Modifiers(Vec<Modifier>),
    Number(Provider),
}

pub(crate) fn read(resources: &Resources, checked: &mut Checked) {
    let mut reader = Reader {
        resources,
        sources: &checked.sources,
        model: Model { shared_files_hash: resources.hash, has_inferred_inputs: true, ..Model::default() },
        diagnostics: std::mem::take(&mut checked.diagnostics),
        references: Vec::new(),
        suggester: Suggester::default(),
        notes: Notes::default(),
        open: Vec::new(),
        tags: HashMap::new(),
        named: HashMap::new(),
        smelting: Arc::default(),
    };
    reader.declare_inputs();
    resources.items.iter().for_each(|id| _ = reader.model.items.insert(id, Item::default()));
    resources.all(Kind::ItemTag).for_each(|(id, _)| _ = reader.tag(Kind::ItemTag, id, Span::default()));
    reader.recipes();
    for kind in [Kind::Predicate, Kind::Modifier, Kind::Number] {
        resources.all(kind).for_each(|(id, _)| _ = reader.named(kind, id, Span::default()));
    }
    reader.tables();
    let Reader { model, diagnostics, references, .. } = reader;
    (checked.model, checked.diagnostics, checked.references) =
        (model.into(), diagnostics, References { groups: vec![references.into()] });
}
