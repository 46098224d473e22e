//! The state that is kept while the files are read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::model::minecraft::{Modifier, Parameter, Predicate, Provider, Smelted};
use lootsmith_core::model::{InputId, Unknown};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, Suggester};
use lootsmith_format::Reference;
use lootsmith_source::Sources;

use super::enchantments::EnchantmentCache;
use crate::layout::ResourceKind;
use crate::resources::{Definition, Resources};
use crate::versions::Version;
use lootsmith_diagnostics::Severity;
use lootsmith_source::json::JsonValue;

pub(super) struct Reader<'a> {
    pub resources: &'a Resources,
    pub sources: &'a Sources,
    /// That of the file that is being read.
    pub version: Version,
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
    pub smelting: Arc<BTreeMap<ItemId, Smelted>>,
    pub enchantments: EnchantmentCache,
    /// The namespaces that are known to belong to a pack that was not given.
    pub missing_packs: BTreeSet<String>,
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
    pub doubts: BTreeSet<Unknown>,
    /// The first condition or function that needs each parameter of the event.
    pub first_uses: BTreeMap<Parameter, Span>,
    /// The first ingredient of a recipe whose items are not known, described for a person.
    pub unknown_ingredient: Option<Arc<str>>,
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
    pub fn new(resources: &'a Resources, sources: &'a Sources) -> Self {
        Self {
            resources,
            sources,
            model: Model { has_inferred_inputs: true, ..Model::default() },
            diagnostics: Vec::new(),
            version: resources.version,
            references: Vec::new(),
            suggester: Suggester::default(),
            notes: FileNotes::default(),
            open_files: Vec::new(),
            tags: HashMap::new(),
            shared_files: HashMap::new(),
            smelting: Arc::default(),
            enchantments: EnchantmentCache::default(),
            missing_packs: BTreeSet::new(),
        }
    }

    /// Reads a file with its own version and its own notes, which are returned too.
    pub fn in_file<T>(
        &mut self,
        file: &'a Definition,
        read: impl FnOnce(&mut Self, JsonValue<'a>) -> T,
    ) -> (T, FileNotes) {
        let outer_version = std::mem::replace(&mut self.version, self.resources.version_at(file.origin()));
        let outer_notes = std::mem::take(&mut self.notes);
        let result = read(self, file.document.root());
        self.version = outer_version;
        (result, std::mem::replace(&mut self.notes, outer_notes))
    }

    /// For a value that the game replaces by its default if it is faulty. Errors become warnings, and give `None`.
    pub fn tolerating<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let count = self.diagnostics.len();
        let mut result = Some(read(self));
        for error in self.diagnostics[count..].iter_mut().filter(|found| found.is_error()) {
            error.severity = Severity::Warning;
            error.message += "; this game version takes the default instead";
            result = None;
        }
        result
    }

    /// An error if the game refuses the file for it, and otherwise a warning.
    pub fn report(
        &mut self,
        is_refused: bool,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) {
        let severity = if is_refused { Severity::Error } else { Severity::Warning };
        self.diagnostics.push(Diagnostic::new(severity, code, span, message).help(help));
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::error(code, span, message).help(help));
    }

    pub fn warning(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::warning(code, span, message).help(help));
    }

    pub fn add_doubt(&mut self, what: String, span: Span) {
        self.notes.doubts.insert(Unknown { what: what.into(), origin: span });
    }
}
