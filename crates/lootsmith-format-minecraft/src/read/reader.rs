//! The state that is kept while the files are read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::model::minecraft::{Modifier, Parameter, Predicate, Provider, Smelted};
use lootsmith_core::model::{InputId, Unknown};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, Suggester};
use lootsmith_format::Reference;
use lootsmith_source::Sources;
use lootsmith_source::json::JsonValue;

use super::enchantments::EnchantmentCache;
use crate::layout::ResourceKind;
use crate::load_conditions::{self, Place};
use crate::resources::{Definition, Resources};
use crate::versions::Version;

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
    pub item_tags: HashMap<ResourceId, Arc<ItemSet>>,
    pub shared_files: HashMap<ResourceId, SharedFile>,
    /// What a furnace turns each item into.
    pub smelting: Arc<BTreeMap<ItemId, Smelted>>,
    /// Why a furnace may smelt an item that is not in `smelting`.
    pub smelting_doubt: Option<Arc<str>>,
    pub enchantments: EnchantmentCache,
    /// The namespaces that are known to belong to a pack that was not given.
    pub missing_packs: BTreeSet<String>,
    /// Those for which the advice that only a mod can add items has been given.
    pub namespaces_of_mod_items: BTreeSet<String>,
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
    /// Whether an ingredient may accept more items than are known.
    pub has_unknown_choices: bool,
    /// The length of the longest chain of shared files that starts here.
    pub depth: usize,
    /// The keys that have been read as load conditions.
    pub load_condition_keys: BTreeSet<Span>,
    /// The objects that a mod loader may leave out unread.
    pub maybe_left_out: Vec<Span>,
    /// The `type` of the table. It is empty in any other file.
    pub table_type: String,
}

/// The members of a tag, or of a list of ids and tags.
#[derive(Default)]
pub(super) struct IdSet {
    pub ids: IndexSet<String>,
    /// What is not known about the members, if anything.
    pub unknown: Option<Arc<str>>,
    /// Whether it is or holds a tag that the game drops.
    pub has_dropped_tag: bool,
}

impl IdSet {
    pub fn dropped() -> Self {
        Self { has_dropped_tag: true, ..Self::default() }
    }
}

/// An [`IdSet`] of items, as the model numbers them.
pub(super) struct ItemSet {
    pub items: Vec<ItemId>,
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
            item_tags: HashMap::new(),
            shared_files: HashMap::new(),
            smelting: Arc::default(),
            smelting_doubt: None,
            enchantments: EnchantmentCache::default(),
            missing_packs: BTreeSet::new(),
            namespaces_of_mod_items: BTreeSet::new(),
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
        if let Some(what) = self.resources.doubt_about_overlay(file) {
            self.add_doubt(what.to_owned(), file.origin());
        }
        let count = self.diagnostics.len();
        let result = read(self, file.document.root());
        let maybe_left_out = &self.notes.maybe_left_out;
        for error in self.diagnostics[count..].iter_mut().filter(|found| found.is_error()) {
            if maybe_left_out.iter().any(|object| object.contains(error.span)) {
                make_warning(error, "the game refuses this if its load conditions pass");
            }
        }
        self.version = outer_version;
        (result, std::mem::replace(&mut self.notes, outer_notes))
    }

    /// The content of an object, unless a mod loader leaves it out. Conditions that cannot be known let it in.
    pub fn if_loaded<'j>(&mut self, object: JsonValue<'j>, place: Place) -> Option<JsonValue<'j>> {
        let members = place.keys(self.resources.version).iter().filter_map(|key| object.member(key));
        self.notes.load_condition_keys.extend(members.map(|member| member.key.span()));
        match self.resources.is_loaded(object, place) {
            Ok(false) => return None,
            Ok(true) => {}
            Err(what) => {
                self.add_doubt(what, object.span());
                self.notes.maybe_left_out.push(object.span());
            }
        }
        Some(object.get(load_conditions::CONTENT_KEY).unwrap_or(object))
    }

    /// For a value that the game does not refuse. Errors become warnings that end with `reason`, and give `None`.
    pub fn tolerating<T>(&mut self, reason: &str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let count = self.diagnostics.len();
        let mut result = Some(read(self));
        for error in self.diagnostics[count..].iter_mut().filter(|found| found.is_error()) {
            make_warning(error, reason);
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

fn make_warning(error: &mut Diagnostic, reason: &str) {
    error.severity = Severity::Warning;
    error.message += &format!("; {reason}");
}
