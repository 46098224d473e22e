//! The state that is kept while the files are read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::model::minecraft::{Modifier, Predicate, Provider};
use lootsmith_core::model::{InputId, Unknown};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, Suggester};
use lootsmith_format::Reference;
use lootsmith_source::Sources;

use crate::layout::ResourceKind;
use crate::resources::Resources;

pub(super) struct Reader<'a> {
    pub resources: &'a Resources,
    pub sources: &'a Sources,
    pub model: Model,
    pub diagnostics: Vec<Diagnostic>,
    pub references: Vec<Reference>,
    pub suggester: Suggester,
    /// About the file that is being read.
    pub notes: FileNotes,
    /// The tags and shared files that are being read, outermost first.
    pub open_files: Vec<ResourceId>,
    pub tags: HashMap<ResourceId, Arc<IdSet>>,
    pub shared_files: HashMap<ResourceId, SharedFile>,
    /// What a furnace turns each item into.
    pub smelting: Arc<BTreeMap<ItemId, ItemId>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ResourceId {
    pub kind: ResourceKind,
    pub id: String,
}

/// What is found in a file and in the files that it refers to.
#[derive(Clone, Default)]
pub(super) struct FileNotes {
    pub inputs_read: BTreeSet<InputId>,
    /// What the game may read differently.
    pub doubts: Vec<Unknown>,
    /// The first condition or function that reads the tool.
    pub first_tool_use: Option<Span>,
    /// The length of the longest chain of shared files that starts here.
    pub depth: usize,
}

/// The members of a tag, or of a list of ids and tags.
#[derive(Default)]
pub(super) struct IdSet {
    pub ids: IndexSet<String>,
    /// What is not known about the members, if anything.
    pub unknown: Option<Arc<str>>,
}

/// A predicate, item modifier or number provider that has a file of its own, which other files refer to.
#[derive(Clone)]
pub(super) struct SharedFile {
    pub content: SharedContent,
    pub notes: FileNotes,
}

#[derive(Clone)]
pub(super) enum SharedContent {
    Predicate(Arc<Predicate>),
    Modifiers(Vec<Modifier>),
    Provider(Provider),
}

impl<'a> Reader<'a> {
    pub fn new(resources: &'a Resources, sources: &'a Sources, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            resources,
            sources,
            model: Model { has_inferred_inputs: true, ..Model::default() },
            diagnostics,
            references: Vec::new(),
            suggester: Suggester::default(),
            notes: FileNotes::default(),
            open_files: Vec::new(),
            tags: HashMap::new(),
            shared_files: HashMap::new(),
            smelting: Arc::default(),
        }
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::error(code, span, message).help(help));
    }

    pub fn warning(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::warning(code, span, message).help(help));
    }

    pub fn add_doubt(&mut self, what: String, span: Span) {
        self.notes.doubts.push(Unknown { what: what.into(), origin: span });
    }
}
