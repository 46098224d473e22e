//! Tags, which are named sets of ids. Each is read once.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Help, Span};
use lootsmith_source::json::JsonValue;

use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::read::json::SpannedText;
use crate::read::reader::{IdSet, ItemSet, Reader, ResourceId};
use crate::resources::Definition;
use crate::vocabulary::registries;

/// How the names under a key are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IdSyntax {
    /// A name is a tag if it starts with `#`.
    IdsOrTags,
    /// Every name is a tag, as under the older key `tag`.
    TagsOnly,
}

impl Reader<'_> {
    /// Reads all item tags, so that those that no table uses are checked too.
    pub fn read_item_tags(&mut self) {
        for id in self.resources.ids(ResourceKind::ItemTag) {
            self.load_tag(tag_id(ResourceKind::ItemTag, id), Span::default());
        }
    }

    /// The ids that an id, a tag or a list of them stands for. `kind` is the kind of those tags.
    pub fn id_set(&mut self, kind: ResourceKind, names: JsonValue<'_>, syntax: IdSyntax) -> IdSet {
        let mut set = IdSet::default();
        for value in names.one_or_many() {
            let Some(name) = self.text(Some(value)) else { continue };
            if syntax == IdSyntax::TagsOnly && name.text.starts_with('#') {
                let help = Help::suggest(name.text.trim_start_matches('#'));
                self.error(Code::InvalidId, name.span, "the name of a tag has no \"#\" in this place", help);
            }
            if names.is_array() && name.text.starts_with('#') {
                let help = "write the tag alone, without [ ], or make a tag that has all of them";
                self.error(Code::WrongType, name.span, "a list of ids cannot hold a tag", help);
            }
            if syntax == IdSyntax::TagsOnly || name.text.starts_with('#') {
                self.add_tag(&mut set, tag_id(kind, name.text), name.span);
            } else {
                self.add_id(&mut set, kind, name);
            }
        }
        set
    }

    /// As [`Self::id_set`] for items. Thousands of recipes may name one large tag, so its items are looked up once.
    pub fn item_set(&mut self, names: JsonValue<'_>, syntax: IdSyntax) -> Arc<ItemSet> {
        let is_tag = |name: &&str| name.starts_with('#') == (syntax == IdSyntax::IdsOrTags);
        let tag = names.str().filter(is_tag).map(|name| tag_id(ResourceKind::ItemTag, name));
        if let Some(tag) = &tag
            && let Some(known) = self.item_tags.get(tag).cloned()
        {
            self.add_file_reference(tag, names.span());
            return known;
        }
        let members = self.id_set(ResourceKind::ItemTag, names, syntax);
        let items = members.ids.iter().map(|id| self.unchecked_item(id)).collect();
        let set = Arc::new(ItemSet { items, unknown: members.unknown });
        // A missing tag is reported at each place that names it.
        if let Some(tag) = tag.filter(|tag| self.tags.contains_key(tag)) {
            self.item_tags.insert(tag, set.clone());
        }
        set
    }

    fn add_tag(&mut self, set: &mut IdSet, tag: ResourceId, span: Span) {
        self.add_file_reference(&tag, span);
        let members = self.load_tag(tag, span);
        set.ids.extend(members.ids.iter().cloned());
        set.has_dropped_tag |= members.has_dropped_tag;
        if set.unknown.is_none() {
            set.unknown = members.unknown.clone();
        }
    }

    /// There is no list of blocks or entities, so those are not checked.
    fn add_id(&mut self, set: &mut IdSet, kind: ResourceKind, name: SpannedText<'_>) {
        let id = full_id(name.text);
        match kind {
            ResourceKind::ItemTag => {
                self.item(&id, name.span);
            }
            ResourceKind::EnchantmentTag => self.check_enchantment(name),
            _ => {}
        }
        set.ids.insert(id);
    }

    fn load_tag(&mut self, tag: ResourceId, span: Span) -> Arc<IdSet> {
        if let Some(members) = self.tags.get(&tag) {
            return members.clone();
        }
        if !self.resources.has_file(tag.kind, &tag.id) {
            let what = self.missing_file(tag.kind, &tag.id, span);
            return Arc::new(IdSet { unknown: what, ..IdSet::default() });
        }
        if !self.try_open(&tag, span) {
            return Arc::default();
        }
        let members = Arc::new(self.merge_tag_files(&tag));
        self.open_files.pop();
        self.tags.insert(tag, members.clone());
        members
    }

    /// Each pack adds to a tag, unless it replaces what the earlier ones gave.
    fn merge_tag_files(&mut self, tag: &ResourceId) -> IdSet {
        let id = &tag.id;
        let resources = self.resources;
        let has_unknown_id =
            |file: &Definition| resources.files_with_unknown_ids.contains(&file.origin().file);
        let is_read = |file: &&Definition| resources.is_usable(file) || has_unknown_id(file);
        let files: Vec<_> = resources.definitions(tag.kind, id).iter().filter(is_read).collect();
        let last_replacing = files.iter().rposition(|file| file.replaces_earlier());

        let mut members = IdSet::default();
        if id.starts_with("minecraft:") && !resources.has_game() && last_replacing.is_none() {
            members.unknown = Some(format!("the game's own part of the tag {id}").into());
        }
        for file in &files[last_replacing.unwrap_or(0)..] {
            if has_unknown_id(file) {
                return IdSet::dropped();
            }
            let root = file.document.root();
            self.check_keys(root, "a tag", &["values", "replace", "remove", "fabric:remove"]);
            self.boolean(root.get("replace"));
            for entry in self.required_list(root, "values") {
                self.add_tag_entry(&mut members, tag.kind, entry);
            }
            let mut removed = IdSet::default();
            for entry in root.list("remove").chain(root.list("fabric:remove")) {
                // What is removed need not exist.
                let count = self.diagnostics.len();
                self.add_tag_entry(&mut removed, tag.kind, entry);
                self.diagnostics.truncate(count);
            }
            members.ids.retain(|id| !removed.ids.contains(id));
            members.unknown = members.unknown.or(removed.unknown);
        }
        // One member that does not exist makes the game drop all the tag.
        if members.has_dropped_tag { IdSet::dropped() } else { members }
    }

    /// An entry is a name, or an object with the name and whether it must exist.
    fn add_tag_entry(&mut self, members: &mut IdSet, kind: ResourceKind, entry: JsonValue<'_>) {
        self.check_keys(entry, "a tag's entry", &["id", "required"]);
        let is_optional = self.boolean(entry.get("required")) == Some(false);
        let name = if entry.is_object() { self.required_text(entry, "id") } else { self.text(Some(entry)) };
        let Some(name) = name else { return };

        if name.text.starts_with('#') {
            let inner = tag_id(kind, name.text);
            let exists = self.resources.has_file(kind, &inner.id);
            let had_dropped_tag = members.has_dropped_tag;
            if exists || !is_optional {
                self.add_tag(members, inner, name.span);
            }
            if is_optional {
                members.has_dropped_tag = had_dropped_tag;
            }
            return;
        }
        if is_optional && kind == ResourceKind::ItemTag {
            let id = full_id(name.text);
            let exists = self.resources.has_item(&id);
            if exists.is_err() {
                members.unknown = Some(format!("whether the optional item {id} exists").into());
            }
            if exists != Ok(true) {
                return;
            }
        }
        let is_missing = |kind| !self.resources.has_file(kind, &full_id(name.text));
        let may_be_missing = match kind {
            ResourceKind::EnchantmentTag => is_missing(ResourceKind::Enchantment),
            ResourceKind::TableTag => is_missing(ResourceKind::Table),
            ResourceKind::PotionTag => !registries::POTIONS.names.contains(&short_id(name.text)),
            _ => false,
        };
        if is_optional && may_be_missing {
            if kind == ResourceKind::PotionTag {
                members.unknown = Some(format!("whether the optional potion {} exists", name.text).into());
            }
            return;
        }
        self.add_id(members, kind, name);
    }
}

fn tag_id(kind: ResourceKind, name: &str) -> ResourceId {
    ResourceId { kind, id: full_id(name.trim_start_matches('#')) }
}
