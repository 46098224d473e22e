//! The database: a tree of templates and parameters, which inherit from each other.
//!
//! - `merge` adds the mods' elements to the game's, and `edits` applies their `new-` and `Remove` attributes.
//! - `structure` and `values` find what makes the merged tree fatal.
//! - `inheritance` finds the parents and the children of an object.

mod edits;
mod guid;
mod inheritance;
mod merge;
mod structure;
mod values;

use std::cell::Cell;
use std::collections::BTreeSet;

use lootsmith_diagnostics::{Span, quoted};
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::syntax::{Documents, Edited, Element};
pub(crate) use guid::Guid;
pub(crate) use inheritance::Lineage;
use inheritance::Parent;

pub(crate) type ObjectId = usize;

const ROOT: ObjectId = 0;

pub(crate) struct Object<'a> {
    pub xml: Edited<'a>,
    /// The object that it is nested in.
    pub holder: ObjectId,
    children: Vec<ObjectId>,
    is_removed: bool,
    /// Whether a mod added it, or wrote an element that merged into it.
    pub is_written_by_mod: bool,
    /// `None` until it is asked for.
    parent: Cell<Option<Parent>>,
}

impl<'a> Object<'a> {
    pub fn tag(&self) -> &'a str {
        self.xml.element.tag.text
    }

    pub fn name(&self) -> &'a str {
        self.xml.text_of("Name").unwrap_or_default()
    }

    /// Its name, or else its tag.
    pub fn origin(&self) -> Span {
        self.xml.get("Name").unwrap_or(self.xml.element.tag).span
    }

    pub fn is_added_by_mod(&self, context: &Context) -> bool {
        context.is_in_mod(self.xml.element.tag.span)
    }

    /// Such as `the Parameter "Speed"`.
    pub fn describe(&self) -> String {
        format!("the {} {}", self.tag(), quoted(self.name()))
    }

    pub fn guid(&self) -> Option<Guid> {
        Guid::parse(self.xml.text_of("Guid")?)
    }
}

pub(crate) struct Database<'a> {
    objects: Vec<Object<'a>>,
    pub has_base: bool,
    /// What may be nested in what. It is empty without the game's data.
    types: FxHashMap<&'a str, &'a Element<'a>>,
    /// Merging compares GUIDs as text.
    by_guid_text: FxHashMap<&'a str, Vec<ObjectId>>,
    /// The elements of mods that edit an object which is not here.
    pub missed_edits: Vec<&'a Element<'a>>,
    /// These three are filled after merging. The list has the objects that are left, in the order of the tree.
    pub listed: Vec<ObjectId>,
    by_guid: FxHashMap<Guid, ObjectId>,
    by_name: FxHashMap<(ObjectId, &'a str), ObjectId>,
}

impl<'a> Database<'a> {
    /// `empty_root` stands in if there is no base.
    pub fn new(files: &'a Documents<'a>, empty_root: &'a Element<'a>, context: &mut Context) -> Self {
        let section = |tag| files.base.as_ref().and_then(|base| base.child(tag));
        let types = section("DatabaseObjectTypes").into_iter().flat_map(|types| &types.children);
        let mut database = Self {
            objects: Vec::new(),
            has_base: section("DatabaseObjects").is_some(),
            types: types.filter_map(|each| Some((each.get("Name")?.text, each))).collect(),
            by_guid_text: FxHashMap::default(),
            missed_edits: Vec::new(),
            listed: Vec::new(),
            by_guid: FxHashMap::default(),
            by_name: FxHashMap::default(),
        };
        if let Some(base) = files.base.as_ref().filter(|_| !database.has_base) {
            context.report(structure::no_objects(base));
        }
        database.append(section("DatabaseObjects").unwrap_or(empty_root), ROOT, false);
        for root in &files.of_mods {
            context.diagnostics.extend(structure::object_as_top_element(root));
            for element in &root.children {
                database.merge_top_element(element, context);
            }
        }
        database.check_structure(context);
        database.check_parents(context);
        for id in &database.listed {
            values::check(&database.objects[*id], context);
        }
        database
    }

    pub fn get(&self, id: ObjectId) -> &Object<'a> {
        &self.objects[id]
    }

    /// Those that it holds itself.
    pub fn own_children(&self, id: ObjectId) -> impl DoubleEndedIterator<Item = ObjectId> {
        self.objects[id]
            .children
            .iter()
            .copied()
            .filter(move |child| !self.objects[*child].is_removed && self.objects[*child].holder == id)
    }

    pub fn own_child(&self, id: ObjectId, name: &str) -> Option<ObjectId> {
        self.by_name.get(&(id, name)).copied()
    }

    /// The names that a block's `Behaviors` may have. `None` without the game's data.
    pub fn subsystem_names(&self) -> Option<BTreeSet<&'a str>> {
        let objects = self.listed.iter().map(|id| self.get(*id));
        let subsystems = objects.filter(|object| object.tag() == "MemberSubsystemTemplate");
        self.has_base.then(|| subsystems.map(Object::name).collect())
    }
}
