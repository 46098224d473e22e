//! Inheritance. An object's parent is its `InheritanceParent`. Without one, it is the child of the same name in the
//! parent of the object that holds it. Its children are its own, and those of its parent whose names it does not use.

use lootsmith_diagnostics::{Code, Diagnostic, Span};

use super::{Database, Guid, ObjectId, ROOT};
use crate::FxIndexMap;
use crate::context::{Context, fatal};

/// The longest chain of parents, and the deepest search for one.
const MOST_ANCESTORS: usize = 100;

#[derive(Clone, Copy)]
pub(super) enum Parent {
    None,
    Object(ObjectId),
    Missing(MissingParent),
}

/// A parent that is not in the given files.
#[derive(Clone, Copy)]
pub(crate) struct MissingParent {
    /// `None` if the object that holds the child has the missing parent.
    pub guid: Option<Guid>,
    pub span: Span,
}

pub(crate) struct Lineage {
    /// The object, its parent, and so on.
    pub objects: Vec<ObjectId>,
    pub missing: Option<MissingParent>,
}

impl<'a> Database<'a> {
    pub fn lineage(&self, id: ObjectId) -> Lineage {
        self.lineage_at(id, 0)
    }

    /// Its own and its inherited ones, by name.
    pub fn children(&self, lineage: &Lineage) -> FxIndexMap<&'a str, ObjectId> {
        let mut children = FxIndexMap::default();
        for child in lineage.objects.iter().flat_map(|id| self.own_children(*id)) {
            children.entry(self.objects[child].name()).or_insert(child);
        }
        children
    }

    fn lineage_at(&self, id: ObjectId, depth: usize) -> Lineage {
        let mut lineage = Lineage { objects: vec![id], missing: None };
        let mut last = id;
        while lineage.objects.len() <= MOST_ANCESTORS {
            match self.parent(last, depth) {
                Parent::Object(parent) if !lineage.objects.contains(&parent) => {
                    lineage.objects.push(parent);
                    last = parent;
                }
                Parent::Missing(missing) => return Lineage { missing: Some(missing), ..lineage },
                Parent::Object(_) | Parent::None => break,
            }
        }
        lineage
    }

    fn parent(&self, id: ObjectId, depth: usize) -> Parent {
        let object = &self.objects[id];
        if let Some(known) = object.parent.get() {
            return known;
        }
        // A search that comes back here finds this.
        object.parent.set(Some(Parent::None));
        let written = object.xml.get("InheritanceParent");
        let parent = match written.and_then(|written| Some((Guid::parse(written.text)?, written.span))) {
            Some((guid, span)) => match self.by_guid.get(&guid) {
                Some(parent) => Parent::Object(*parent),
                None => Parent::Missing(MissingParent { guid: Some(guid), span }),
            },
            None if object.holder == ROOT => Parent::None,
            None if depth > MOST_ANCESTORS => {
                Parent::Missing(MissingParent { guid: None, span: object.origin() })
            }
            None => {
                let of_holder = self.lineage_at(object.holder, depth + 1);
                let namesake =
                    of_holder.objects[1..].iter().find_map(|outer| self.own_child(*outer, object.name()));
                match (namesake, of_holder.missing) {
                    (Some(namesake), _) => Parent::Object(namesake),
                    (None, Some(missing)) => Parent::Missing(MissingParent { guid: None, ..missing }),
                    (None, None) => Parent::None,
                }
            }
        };
        object.parent.set(Some(parent));
        parent
    }

    pub(super) fn check_parents(&self, context: &mut Context) {
        for &id in &self.listed {
            let object = &self.objects[id];
            match object.xml.get("InheritanceParent").filter(|written| !written.text.is_empty()) {
                Some(written) if Guid::parse(written.text).is_none() => {
                    let message = "this is not a GUID, so the game ignores it";
                    let warning = Diagnostic::warning(Code::InvalidParent, written.span, message);
                    context.report(warning.help("copy the parent's Guid, and not its name"));
                }
                Some(written) => context.diagnostics.extend(self.parent_fault(id, written.span, context)),
                None if object.is_written_by_mod && self.has_base => {
                    context.diagnostics.extend(self.member_without_parent(id))
                }
                None => {}
            }
        }
    }

    fn parent_fault(&self, id: ObjectId, span: Span, context: &Context) -> Option<Diagnostic> {
        let object = &self.objects[id];
        let Parent::Object(parent) = self.parent(id, 0) else {
            let fault = context.fatal_unless_newer(
                Code::InvalidParent,
                span,
                "no object has the GUID of this parent",
            );
            return self.has_base.then(|| fault.help("copy the parent's Guid from the game's Database.xml"));
        };
        let parent = &self.objects[parent];
        if self.allows(object.tag(), "AllowedInheritanceParents", parent.tag()) == Some(false) {
            let fault = format!("a {} cannot inherit from {}", object.tag(), parent.describe());
            let allowed = self.types.get(object.tag())?.get("AllowedInheritanceParents")?.text;
            let help = if allowed.is_empty() {
                "remove it".to_owned()
            } else {
                format!("give the GUID of a {}", allowed.replace(',', " or a "))
            };
            return Some(
                fatal(Code::InvalidParent, span, &fault).related(parent.origin(), "that parent").help(help),
            );
        }
        let ancestors = self.lineage(id).objects;
        if ancestors.len() > MOST_ANCESTORS {
            let message = format!("this object has more than {MOST_ANCESTORS} ancestors");
            return Some(
                Diagnostic::error(Code::Limit, span, message).help("use a shorter chain of parents"),
            );
        }
        let is_circle = matches!(self.parent(*ancestors.last()?, 0), Parent::Object(next) if next == id);
        (is_circle && context.is_in_mod(span)).then(|| {
            fatal(Code::InvalidParent, span, &format!("{} inherits from itself", object.describe()))
                .help("give one of the circle another parent")
        })
    }

    /// The game needs a class for each component, and most get theirs from a parent.
    fn member_without_parent(&self, id: ObjectId) -> Option<Diagnostic> {
        let object = &self.objects[id];
        let is_orphan = object.tag() == "MemberComponentTemplate"
            && object.holder != ROOT
            && matches!(self.parent(id, 0), Parent::None);
        (is_orphan && self.own_child(id, "Class").is_none()).then(|| {
            let message = format!("{} inherits from nothing and has no Class, so its entity cannot be created", object.describe());
            Diagnostic::warning(Code::InvalidParent, object.origin(), message)
                .help("give it the GUID of a ComponentTemplate as its InheritanceParent, or the name of an inherited member")
        })
    }
}
