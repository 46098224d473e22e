//! The elements at the top of an `.xdb` that change or remove an object, which they find by its GUID alone.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::{Database, Guid, ObjectId, ROOT};
use crate::context::{Api, Context, fatal};
use crate::syntax::{Attribute, Element, Piece};

/// The attributes that the game reads.
const ATTRIBUTES: [&str; 7] =
    ["Value", "Name", "Type", "InheritanceParent", "NestingParent", "Guid", "Description"];

impl<'a> Database<'a> {
    /// Whether the element is done with. Before API 1.9, an edit is merged afterwards like any other element.
    pub(super) fn apply_edit(&mut self, element: &'a Element<'a>, context: &mut Context) -> bool {
        let is_1_9 = context.api == Api::V1_9;
        let removal = element.attribute("Remove");
        if let Some(removal) = removal.filter(|_| !is_1_9) {
            let message = "before API 1.9, the game ignores \"Remove\", so nothing is removed";
            let help = "to silence a loot row, give it new-Value=\"AirBlock;0;0\"";
            context.report(Diagnostic::warning(Code::IgnoredEdit, removal.name.span, message).help(help));
        }
        let removal = removal.filter(|_| is_1_9);
        let mut edits = element.attributes.iter().filter_map(|each| Some((each, each.edited_name(is_1_9)?)));
        let edit = edits.next();
        if removal.is_none() && edit.is_none() {
            return false;
        }
        if let Some((later, _)) = edits.next() {
            let message = "only the first edit of an element counts, so this changes nothing";
            context.report(
                Diagnostic::warning(Code::IgnoredEdit, later.name.span, message)
                    .help("give it an element of its own"),
            );
        }

        let guid = element.get("Guid");
        let Some(target) =
            guid.and_then(|guid| self.with_guid_text(guid.text).find(|id| self.is_inside(*id, ROOT)))
        else {
            self.missed_edits.push(element);
            return self.report_miss(element, guid, context);
        };
        match edit {
            Some((attribute, name)) if removal.is_none() => self.set(target, name, attribute, context),
            _ => self.objects[target].is_removed = true,
        }
        if let Some(child) = element.children.first().filter(|_| is_1_9 && removal.is_none()) {
            let message = "the game ignores what is inside an edit";
            let help = "put it in a second element with the same GUID, and with no edit";
            context.report(Diagnostic::warning(Code::IgnoredEdit, child.tag.span, message).help(help));
        }
        is_1_9
    }

    fn set(&mut self, target: ObjectId, name: &'a str, attribute: &'a Attribute<'a>, context: &mut Context) {
        let object = &mut self.objects[target];
        let value = attribute.value();
        if !ATTRIBUTES.contains(&name) {
            let message = format!("the game reads no attribute {}, so nothing changes", quoted(name));
            let warning = Diagnostic::warning(Code::IgnoredEdit, attribute.name.span, message);
            context.report(match ATTRIBUTES.iter().find(|known| known.eq_ignore_ascii_case(name)) {
                Some(meant) => attribute.name.replace_with(&format!("new-{meant}"), warning),
                None => warning.help("write \"new-Value\""),
            });
        }
        if let Some(earlier) = object.xml.edit_of(name).filter(|earlier| earlier.text != value.text) {
            let message = format!("this replaces an earlier edit of {}", object.describe());
            let warning = Diagnostic::warning(Code::OverriddenDefinition, value.span, message);
            let help = "remove one; if two mods disagree, the game may ask the player";
            context.report(warning.related(earlier.span, "the earlier edit").help(help));
        }
        object.xml.set(name, value);
        if name == "Guid" {
            self.index_guid(target);
        }
    }

    /// Whether the element is done with.
    fn report_miss(&self, element: &Element<'_>, guid: Option<Piece<'_>>, context: &mut Context) -> bool {
        let is_well_formed = guid.is_some_and(|guid| Guid::parse(guid.text).is_some());
        if !self.has_base && is_well_formed {
            return true;
        }
        let span = guid.unwrap_or(element.tag).span;
        let fault = if guid.is_some() { "no object has this GUID" } else { "this edit has no Guid" };
        let is_fatal = context.api < Api::V1_9 && self.may_be_nested(element.tag.text, "Root") == Some(false);
        let diagnostic = match (is_fatal, is_well_formed) {
            (true, true) => context.fatal_unless_newer(Code::UnknownName, span, fault),
            (true, false) => fatal(Code::UnknownName, span, fault),
            (false, true) if context.may_lack_objects() => {
                let message = format!(
                    "{fault} in the given files; unless newer data or another mod has it, this edit does nothing"
                );
                Diagnostic::warning(Code::IgnoredEdit, span, message)
            }
            (false, _) => {
                Diagnostic::warning(Code::IgnoredEdit, span, format!("{fault}, so it does nothing"))
            }
        };
        let tidy = guid.map(|guid| guid.text.trim().trim_matches(['{', '}']).to_ascii_lowercase());
        context.report(
            match guid
                .zip(tidy)
                .filter(|(_, tidy)| self.with_guid_text(tidy).any(|id| self.is_inside(id, ROOT)))
            {
                Some((guid, tidy)) => guid.replace_with(&tidy, diagnostic),
                None => diagnostic.help("copy the object's Guid from the game's Database.xml"),
            },
        );
        context.api == Api::V1_9 || is_fatal
    }
}
