//! Merges an element of a mod. If one with the same tag and GUID is there, the mod's attributes are ignored and only
//! its children go on. If not, it is appended whole.

use std::cell::Cell;

use lootsmith_diagnostics::{Code, Diagnostic, Span, similar};

use super::{Database, Guid, Object, ObjectId, ROOT};
use crate::context::{Api, Context};
use crate::syntax::{Edited, Element};

/// One GUID twice is fatal, so searching more of them would only be slow.
const MOST_WITH_ONE_GUID: usize = 16;
/// Each file is limited too, but one can be nested in another.
pub(super) const MOST_DEPTH: usize = 200;

impl<'a> Database<'a> {
    pub(super) fn merge_top_element(&mut self, element: &'a Element<'a>, context: &mut Context) {
        if self.apply_edit(element, context) {
            return;
        }
        self.merge(element, ROOT, context);
    }

    pub(super) fn merge(&mut self, element: &'a Element<'a>, holder: ObjectId, context: &mut Context) {
        let is_same =
            |id: &ObjectId| self.objects[*id].tag() == element.tag.text && self.is_inside(*id, holder);
        let Some(existing) =
            element.get("Guid").and_then(|guid| self.with_guid_text(guid.text).find(is_same))
        else {
            report_inner_edits(element, holder == ROOT, context);
            self.append(element, holder, true);
            return;
        };
        self.objects[existing].is_written_by_mod = true;
        context.diagnostics.extend(self.ignored_attribute(element, existing, holder == ROOT, context.api));
        for child in &element.children {
            self.merge(child, existing, context);
        }
    }

    pub(super) fn append(&mut self, element: &'a Element<'a>, holder: ObjectId, is_written_by_mod: bool) {
        let id = self.objects.len();
        self.objects.push(Object {
            xml: Edited::new(element),
            holder,
            children: Vec::with_capacity(element.children.len()),
            is_removed: false,
            is_written_by_mod,
            parent: Cell::new(None),
        });
        if id != ROOT {
            self.objects[holder].children.push(id);
            self.index_guid(id);
        }
        for child in &element.children {
            self.append(child, id, is_written_by_mod);
        }
    }

    pub(super) fn index_guid(&mut self, id: ObjectId) {
        if let Some(guid) = self.objects[id].xml.text_of("Guid") {
            let ids = self.by_guid_text.entry(guid).or_default();
            if ids.len() == MOST_WITH_ONE_GUID {
                ids.remove(1);
            }
            ids.push(id);
        }
    }

    /// Some may have been removed.
    pub(super) fn with_guid_text(&self, text: &str) -> impl Iterator<Item = ObjectId> {
        let ids = self.by_guid_text.get(text).into_iter().flatten().copied();
        ids.filter(move |id| self.objects[*id].xml.text_of("Guid") == Some(text))
    }

    /// At any depth. A removed object is inside nothing.
    pub(super) fn is_inside(&self, mut id: ObjectId, outer: ObjectId) -> bool {
        for _ in 0..MOST_DEPTH {
            if id == ROOT || self.objects[id].is_removed {
                return false;
            }
            id = self.objects[id].holder;
            if id == outer {
                return true;
            }
        }
        false
    }

    /// The first thing that an element means to change, and that merging ignores.
    fn ignored_attribute(
        &self,
        element: &Element<'_>,
        id: ObjectId,
        is_at_top: bool,
        api: Api,
    ) -> Option<Diagnostic> {
        let existing = &self.objects[id];
        let warning = |span, message: String| {
            Diagnostic::warning(Code::IgnoredEdit, span, message)
                .related(existing.origin(), "the object with this GUID")
        };
        let differs =
            |name| element.attribute(name).filter(|own| Some(own.value().text) != existing.xml.text_of(name));
        if let Some(edit) =
            element.attributes.iter().find(|attribute| attribute.edited_name(api == Api::V1_9).is_some())
        {
            return (!is_at_top).then(|| nested_edit(edit.name.span));
        }
        // A folder's name means nothing to the game.
        if let Some(name) = differs("Name").filter(|_| existing.tag() != "Folder") {
            let message = format!(
                "{} has the GUID of {}, so the game merges it into that one and ignores its attributes",
                name.value().quoted(),
                existing.describe()
            );
            return Some(
                warning(element.get("Guid")?.span, message)
                    .help("for a new object, use a new GUID; for one of the game's, copy its own"),
            );
        }
        if let Some(meant) =
            element.attributes.iter().find(|attribute| similar(attribute.name.text, "new-Value"))
        {
            let warning = warning(
                meant.name.span,
                format!("the game ignores {}, so nothing changes", meant.name.quoted()),
            );
            return Some(meant.name.replace_with("new-Value", warning));
        }
        let parent_of_existing = existing.xml.text_of("InheritanceParent").and_then(Guid::parse);
        let other_parent =
            differs("InheritanceParent").filter(|own| Guid::parse(own.value().text) != parent_of_existing);
        let ignored = differs("Value").or(other_parent)?.name;
        let message = format!(
            "{} is there already, so the game ignores this {} and nothing changes",
            existing.describe(),
            ignored.text
        );
        let warning = warning(ignored.span, message);
        // An edit would lose the children.
        Some(if is_at_top && element.children.is_empty() {
            ignored.replace_with(&format!("new-{}", ignored.text), warning)
        } else {
            warning.help(format!(
                "to change it, put an element with this GUID and new-{} directly under the top one",
                ignored.text
            ))
        })
    }
}

/// For an element that is appended whole.
fn report_inner_edits(element: &Element<'_>, is_at_top: bool, context: &mut Context) {
    let edit = element.attributes.iter().find(|attribute| attribute.edited_name(true).is_some());
    if let Some(edit) = edit.filter(|_| !is_at_top) {
        context.report(nested_edit(edit.name.span));
    }
    for child in &element.children {
        report_inner_edits(child, false, context);
    }
}

fn nested_edit(span: Span) -> Diagnostic {
    Diagnostic::warning(
        Code::IgnoredEdit,
        span,
        "an edit counts only directly under the top element, so this changes nothing",
    )
    .help("move this element there; its GUID is enough to find the object")
}
