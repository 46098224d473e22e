//! Predicates, item modifiers and number providers that have a file of their own. Each is read once.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::files::MAX_DEPTH;
use crate::ids::full_id;
use crate::layout::ResourceKind;
use crate::read::reader::{FileNotes, Reader, ResourceId, SharedContent, SharedFile};

/// How many of a file's doubts pass to a file that refers to it. Without a limit, they could multiply at each step.
const MAX_INHERITED_DOUBTS: usize = 8;

impl Reader<'_> {
    /// Reads all of them, so that those that no table uses are checked too.
    pub fn read_shared_files(&mut self) {
        for kind in [ResourceKind::Predicate, ResourceKind::Modifier, ResourceKind::NumberProvider] {
            for id in self.resources.ids(kind) {
                // Any problem has been reported, and the content is not needed yet.
                let _ = self.load_shared_file(&ResourceId { kind, id: id.to_owned() }, Span::default());
            }
        }
    }

    /// Follows a reference. The error describes what is not known, for a partial answer.
    pub fn shared_file(
        &mut self,
        kind: ResourceKind,
        name: &str,
        span: Span,
    ) -> Result<SharedContent, Arc<str>> {
        let file = ResourceId { kind, id: full_id(name) };
        self.add_file_reference(&file, span);
        self.load_shared_file(&file, span)
    }

    fn load_shared_file(&mut self, file: &ResourceId, span: Span) -> Result<SharedContent, Arc<str>> {
        if !self.shared_files.contains_key(file) {
            let shared = self.read_shared_file(file, span)?;
            self.shared_files.insert(file.clone(), shared);
        }
        let SharedFile { content, notes } = self.shared_files[file].clone();
        if notes.depth >= MAX_DEPTH {
            self.report_too_deep(span);
            return Err(file.id.as_str().into());
        }
        self.inherit_notes(notes, span);
        Ok(content)
    }

    fn read_shared_file(&mut self, file: &ResourceId, span: Span) -> Result<SharedFile, Arc<str>> {
        let Some(definition) = self.resources.definitions(file.kind, &file.id).last() else {
            return Err(self.missing_file(file.kind, &file.id, span));
        };
        if definition.document.broken || !self.try_open(file, span) {
            return Err(file.id.as_str().into());
        }
        let outer_notes = std::mem::take(&mut self.notes);
        let root = definition.document.root();
        let content = match file.kind {
            ResourceKind::Predicate => SharedContent::Predicate(self.predicate(root)),
            ResourceKind::Modifier => SharedContent::Modifiers(self.modifier_list(root)),
            _ => SharedContent::Provider(self.provider(root)),
        };
        self.open_files.pop();
        let notes = std::mem::replace(&mut self.notes, outer_notes);
        Ok(SharedFile { content, notes })
    }

    /// Adds the notes of the file that is referred to at `span` to those of the current file.
    fn inherit_notes(&mut self, inner: FileNotes, span: Span) {
        self.notes.inputs_read.extend(inner.inputs_read);
        if inner.first_tool_use.is_some() {
            self.notes.first_tool_use.get_or_insert(span);
        }
        self.notes.doubts.extend(inner.doubts.into_iter().take(MAX_INHERITED_DOUBTS));
        self.notes.depth = self.notes.depth.max(inner.depth + 1);
    }
}
