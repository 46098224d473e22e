//! The rules for the merged tree: its tags, its nesting, its GUIDs and its names. Breaking one leaves the game with
//! no database.

use lootsmith_diagnostics::{Code, Diagnostic, Help, closest, quoted};
use rustc_hash::FxHashMap;

use super::merge::MOST_DEPTH;
use super::{Database, Guid, Object, ObjectId, ROOT};
use crate::context::{Context, fatal};
use crate::syntax::Element;

const SAME_GUID_OR_RENAME: &str = "to add to the other one, use its GUID; otherwise rename this one";

pub(super) fn no_objects(base: &Element<'_>) -> Diagnostic {
    fatal(Code::MissingKey, base.tag.span, "this database has no \"DatabaseObjects\"")
        .help("this file replaces the game's whole database; to add to it, use an .xdb")
}

pub(super) fn object_as_top_element(root: &Element<'_>) -> Option<Diagnostic> {
    root.attribute("Guid")?;
    let message = "the game ignores the top element of the file, and merges only its children";
    Some(
        Diagnostic::warning(Code::IgnoredEdit, root.tag.span, message)
            .help("put it inside another element, such as <Mod>"),
    )
}

impl<'a> Database<'a> {
    pub(super) fn check_structure(&mut self, context: &mut Context) {
        self.list_objects(context);
        self.by_guid.reserve(self.listed.len());
        self.by_name.reserve(self.listed.len());
        for index in 0..self.listed.len() {
            self.index_guid_value(self.listed[index], context);
        }
        let mut templates = FxHashMap::default();
        for index in 0..self.listed.len() {
            let id = self.listed[index];
            self.follow_nesting_parent(id);
            self.check_nesting(id, context);
            let is_new_name = self.index_name(id, context);
            let object = &self.objects[id];
            if object.tag() == "EntityTemplate" && is_new_name {
                let first = *templates.entry(object.name()).or_insert(id);
                if first != id {
                    let (earlier, later) = self.in_file_order(first, id);
                    let message = format!(
                        "two entity templates are called {}; the game loses the second, and all after it",
                        quoted(later.name())
                    );
                    let error = Diagnostic::error(Code::DuplicateId, later.origin(), message);
                    context
                        .report(error.related(earlier.origin(), "the other one").help(SAME_GUID_OR_RENAME));
                }
            }
        }
    }

    fn list_objects(&mut self, context: &mut Context) {
        let mut pending = vec![(ROOT, 0)];
        while let Some((id, depth)) = pending.pop() {
            if depth == MOST_DEPTH {
                let message = format!("after merging, objects are nested more than {MOST_DEPTH} deep");
                context.report(
                    Diagnostic::error(Code::Limit, self.objects[id].origin(), message).help("nest fewer"),
                );
                continue;
            }
            if id != ROOT {
                self.listed.push(id);
            }
            pending.extend(self.own_children(id).rev().map(|child| (child, depth + 1)));
        }
    }

    fn index_guid_value(&mut self, id: ObjectId, context: &mut Context) {
        let object = &self.objects[id];
        let Some(written) = object.xml.get("Guid") else { return };
        let Some(guid) = Guid::parse(written.text) else {
            let message = "this is not a GUID, so the game gives the object a random one, and nothing can inherit from it";
            let help = "write 32 digits from 0 to 9 and a to f, in groups of 8, 4, 4, 4 and 12";
            return context.report(Diagnostic::advice(Code::IdStyle, written.span, message).help(help));
        };
        let first = *self.by_guid.entry(guid).or_insert(id);
        if first == id {
            return;
        }
        let (earlier, later) = self.in_file_order(first, id);
        let (Some(own), Some(other)) = (later.xml.get("Guid"), earlier.xml.get("Guid")) else { return };
        let fault = format!("{} has this GUID too", earlier.describe());
        // If what holds them merges into an object that is not here, these two are merged one by one.
        let may_merge = (!self.has_base || context.lacks_dependency)
            && later.tag() == earlier.tag()
            && own.text == other.text;
        let error = if may_merge {
            Diagnostic::warning(
                Code::DuplicateId,
                own.span,
                format!("{fault}; the game merges the two, or no world opens"),
            )
        } else {
            fatal(Code::DuplicateId, own.span, &fault)
        };
        let error = error.related(other.span, "the same GUID");
        let is_meant_to_merge = later.tag() == earlier.tag() && later.name() == earlier.name();
        context.report(if is_meant_to_merge && own.text != other.text {
            own.replace_with(other.text, error)
        } else {
            error.help("give one of them a new GUID")
        });
    }

    /// The attribute moves an object into another.
    fn follow_nesting_parent(&mut self, id: ObjectId) {
        let guid = self.objects[id].xml.text_of("NestingParent").and_then(Guid::parse);
        let Some(&holder) = guid.and_then(|guid| self.by_guid.get(&guid)) else { return };
        if holder != id && holder != self.objects[id].holder && !self.is_inside(holder, id) {
            self.objects[id].holder = holder;
            self.objects[holder].children.push(id);
        }
    }

    /// `None` if one of the types is not known.
    pub(super) fn may_be_nested(&self, tag: &str, holder_tag: &str) -> Option<bool> {
        self.allows(tag, "AllowedNestingParents", holder_tag)
    }

    pub(super) fn allows(&self, tag: &str, rule: &str, other_tag: &str) -> Option<bool> {
        self.types.get(other_tag)?;
        Some(self.types.get(tag)?.get(rule)?.text.split(',').any(|allowed| allowed == other_tag))
    }

    fn check_nesting(&self, id: ObjectId, context: &mut Context) {
        let object = &self.objects[id];
        let tag = object.xml.element.tag;
        if !self.types.contains_key(tag.text) {
            if !self.types.is_empty() {
                let mut known: Vec<_> = self.types.keys().copied().collect();
                known.sort_unstable();
                let help = Help::suggest_or(
                    closest(tag.text, known),
                    "objects go directly under the top element of an .xdb",
                );
                context.report(
                    fatal(Code::UnknownKey, tag.span, &format!("the database has no type {}", tag.quoted()))
                        .help(help),
                );
            } else if object.holder == ROOT && tag.text == "Parameter" && !self.has_base {
                context.diagnostics.extend(value_at_top(object));
            }
            return;
        }
        let holder_tag = if object.holder == ROOT { "Root" } else { self.objects[object.holder].tag() };
        if self.may_be_nested(tag.text, holder_tag) != Some(false) {
            return;
        }
        let diagnostic =
            match object.xml.get("Guid").filter(|_| object.holder == ROOT && object.guid().is_some()) {
                Some(guid) => {
                    let fault = format!("no {} has this GUID, and a new one cannot be at the top", tag.text);
                    context.fatal_unless_newer(Code::MisplacedKey, guid.span, &fault)
                }
                None => fatal(
                    Code::MisplacedKey,
                    tag.span,
                    &format!("a {} cannot be in a {holder_tag}", tag.text),
                ),
            };
        context.report(
            diagnostic.help("put it in the element that should hold it, with that element's own GUID"),
        );
    }

    /// Whether no sibling has its name.
    fn index_name(&mut self, id: ObjectId, context: &mut Context) -> bool {
        let object = &self.objects[id];
        // It has been reported for its GUID, and may well merge into the other one.
        if object.guid().is_some_and(|guid| self.by_guid[&guid] != id) {
            return false;
        }
        let first = *self.by_name.entry((object.holder, object.name())).or_insert(id);
        if first == id {
            return true;
        }
        // Without the objects that they merge into, those at the top are not known to be siblings.
        let is_sure = object.holder != ROOT
            || (self.has_base
                && !context.lacks_dependency
                && self.may_be_nested(object.tag(), "Root") != Some(false));
        let (earlier, later) = self.in_file_order(first, id);
        if is_sure {
            let fault = format!("{} is here already, with another GUID", earlier.describe());
            let help = if later.tag() == "Parameter" {
                "rename this one; to change the other, use new-Value with its GUID"
            } else {
                SAME_GUID_OR_RENAME
            };
            let error = fatal(Code::DuplicateId, later.origin(), &fault);
            context.report(error.related(earlier.origin(), "the other one").help(help));
        }
        false
    }

    fn in_file_order(&self, first: ObjectId, second: ObjectId) -> (&Object<'a>, &Object<'a>) {
        (&self.objects[first.min(second)], &self.objects[first.max(second)])
    }
}

/// Whether the game has its GUID or not, such a parameter is a mistake.
fn value_at_top(parameter: &Object<'_>) -> Option<Diagnostic> {
    let name = parameter.xml.element.attribute("Value")?.name;
    let message = "the game ignores this Value if it has the GUID, and no world opens if it has not";
    Some(name.replace_with("new-Value", Diagnostic::warning(Code::IgnoredEdit, name.span, message)))
}
