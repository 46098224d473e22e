//! Predicates, item modifiers and number providers that have a file of their own. Each is read once.

use std::sync::Arc;

use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::files::MAX_DEPTH;
use crate::ids::full_id;
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::reader::{FileNotes, Reader, ResourceId, SharedContent, SharedFile};
use crate::vocabulary::numbers::NumberKind;

const KINDS: [ResourceKind; 5] = [
    ResourceKind::Predicate,
    ResourceKind::Modifier,
    ResourceKind::NumberProvider,
    ResourceKind::WholeProvider,
    ResourceKind::RealProvider,
];

/// A file that cannot be used, described for a partial answer. `None` if the game is known to go on without it.
pub(crate) type Unusable = Option<Arc<str>>;

impl Reader<'_> {
    /// Reads all of them, so that those that no table uses are checked too.
    pub fn read_shared_files(&mut self) {
        for kind in KINDS {
            for id in self.resources.ids(kind) {
                // Any problem has been reported, and the content is not needed yet.
                let _ = self.load_shared_file(&ResourceId { kind, id: id.to_owned() }, Span::default());
            }
        }
    }

    /// Follows a reference.
    pub fn shared_file(
        &mut self,
        kind: ResourceKind,
        name: &str,
        span: Span,
    ) -> Result<SharedContent, Unusable> {
        let file = ResourceId { kind, id: full_id(name) };
        self.add_file_reference(&file, span);
        self.load_shared_file(&file, span)
    }

    fn load_shared_file(&mut self, file: &ResourceId, span: Span) -> Result<SharedContent, Unusable> {
        if !self.shared_files.contains_key(file) {
            let shared = self.read_shared_file(file, span)?;
            self.shared_files.insert(file.clone(), shared);
        }
        let SharedFile { content, notes } = self.shared_files[file].clone();
        if notes.depth >= MAX_DEPTH {
            self.report_too_deep(span);
            return Err(None);
        }
        self.inherit_notes(notes, span);
        Ok(content)
    }

    fn read_shared_file(&mut self, file: &ResourceId, span: Span) -> Result<SharedFile, Unusable> {
        let Some(definition) = self.resources.in_effect(file.kind, &file.id) else {
            return Err(self.missing_file(file.kind, &file.id, span));
        };
        if !self.try_open(file, span) {
            return Err(Some(format!("what the game makes of {}, which refers to itself", file.id).into()));
        }
        let (content, notes) = self.in_file(definition, |reader, root| {
            let root = reader.if_loaded(root, Place::OtherFile)?;
            Some(reader.shared_content(file.kind, root))
        });
        self.open_files.pop();
        Ok(SharedFile { content: content.ok_or(None)?, notes })
    }

    fn shared_content(&mut self, kind: ResourceKind, root: JsonValue<'_>) -> SharedContent {
        match kind {
            ResourceKind::Predicate => {
                self.refuse_list_in_26_3(root, "one condition", "use the type \"all_of\"");
                SharedContent::Predicate(self.predicate(root))
            }
            ResourceKind::Modifier => {
                self.refuse_list_in_26_3(root, "one function", "use the type \"sequence\"");
                SharedContent::Modifiers(self.modifier_list(root))
            }
            ResourceKind::WholeProvider => SharedContent::Provider(self.operand(root, NumberKind::Whole)),
            _ => SharedContent::Provider(self.operand(root, NumberKind::Real)),
        }
    }

    /// Adds the notes of the file that is referred to at `span` to those of the current file.
    fn inherit_notes(&mut self, inner: FileNotes, span: Span) {
        self.notes.inputs_read.extend(inner.inputs_read);
        for parameter in inner.first_uses.into_keys() {
            self.notes.first_uses.entry(parameter).or_insert(span);
        }
        self.notes.doubts.extend(inner.doubts);
        self.notes.depth = self.notes.depth.max(inner.depth + 1);
    }
}
