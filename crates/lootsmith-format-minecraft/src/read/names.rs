//! Items, tags and the other files that a file can name.

use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::ItemId;
use lootsmith_core::model::Item;
use lootsmith_diagnostics::{Code, Help, Span, quoted};
use lootsmith_format::{Reference, Symbol};
use lootsmith_source::json::JsonValue;

use super::{Named, Notes, Reader};
use crate::layout::{Kind, full_id, is_valid_id};

/// How deep named files may lie within each other.
const DEEPEST: usize = 32;

#[derive(Default)]
pub(super) struct Tag {
    pub members: IndexSet<String>,
    /// Why it may have more, if it may.
    pub doubt: Option<Arc<str>>,
}

fn noun(kind: Kind) -> (&'static str, Code) {
    match kind {
        Kind::Table => ("table", Code::UnknownTable),
        Kind::Predicate => ("predicate", Code::UnknownName),
        Kind::Modifier => ("item modifier", Code::UnknownName),
        Kind::Number => ("number provider", Code::UnknownName),
        _ => ("tag", Code::UnknownTag),
    }
}

impl Reader<'_> {
    /// An id of a namespace that has no list is taken on trust.
    pub(super) fn item(&mut self, name: &str, span: Span) -> ItemId {
        let id = full_id(name);
        if !is_valid_id(&id)
            || (self.resources.lists(&id) && !self.resources.items.contains(&id) && id != "minecraft:air")
        {
            let near = self.suggester.closest(&id, self.resources.items.iter().map(String::as_str));
            let help = Help::suggest_or(near, "use the id that this game version has, in lower case");
            self.error(Code::UnknownItem, span, format!("no item is called {}", quoted(&id)), help);
        }
        let item = self.trusted_item(&id);
        self.references.push(Reference { span, symbol: Symbol::Item(item) });
        item
    }

    pub(super) fn trusted_item(&mut self, id: &str) -> ItemId {
        self.model.items.find(id).unwrap_or_else(|| self.model.items.insert(id, Item::default()))
    }

    /// Reports a file that would have to be here, and describes it for an answer that needs it.
    pub(super) fn missing(&mut self, kind: Kind, id: &str, span: Span) -> Arc<str> {
        let (noun, code) = noun(kind);
        // A base may hold just the loot, without the tags that only conditions ask about.
        if self.resources.covers(id) && !matches!(kind, Kind::BlockTag | Kind::EntityTag) {
            let near = self.suggester.closest(id, self.resources.all(kind).map(|(id, _)| id));
            let help =
                Help::suggest_or(near, format!("add that {noun}, or pass the pack that has it with --pack"));
            self.error(code, span, format!("no {noun} is called {}", quoted(id)), help);
        }
        format!("the {noun} {id}, whose pack was not given").into()
    }

    fn refer_to_file(&mut self, kind: Kind, id: &str, span: Span) {
        let file = self.resources.versions(kind, id).last().filter(|_| span != Span::default());
        self.references
            .extend(file.map(|(_, document)| Reference { span, symbol: Symbol::File(document.text.number) }));
    }

    /// False, with an error, if the file is already being read or lies too deep.
    fn enter(&mut self, kind: Kind, id: &str, span: Span) -> bool {
        if let Some(start) = self.open.iter().position(|(other, name)| *other == kind && name == id) {
            let circle: Vec<_> =
                self.open[start..].iter().map(|(_, name)| name.as_str()).chain([id]).collect();
            self.error(
                Code::TableCycle,
                span,
                format!("files refer to each other in a circle: {}", circle.join(" → ")),
                "break the circle",
            );
            return false;
        }
        if self.open.len() >= DEEPEST {
            self.too_deep(span);
            return false;
        }
        self.open.push((kind, id.to_owned()));
        true
    }

    fn too_deep(&mut self, span: Span) {
        self.error(
            Code::Limit,
            span,
            format!("files refer to each other more than {DEEPEST} deep"),
            "shorten the chain",
        );
    }

    /// Tags merge over the packs, unless a later one replaces what came before.
    pub(super) fn tag(&mut self, kind: Kind, name: &str, span: Span) -> Arc<Tag> {
        let key = (kind, full_id(name.trim_start_matches('#')));
        let (id, versions) = (&key.1, self.resources.versions(kind, &key.1));
        self.refer_to_file(kind, id, span);
        if let Some(tag) = self.tags.get(&key) {
            return tag.clone();
        }
        if versions.is_empty() {
            return Arc::new(Tag { doubt: Some(self.missing(kind, id, span)), ..Tag::default() });
        }
        if !self.enter(kind, id, span) {
            return Arc::default();
        }
        let lacks_game = id.starts_with("minecraft:") && !self.resources.has_game();
        let mut tag = Tag {
            doubt: lacks_game.then(|| format!("the game's own part of the tag {id}").into()),
            ..Tag::default()
        };
        for root in
            versions.iter().filter(|(_, document)| !document.broken).map(|(_, document)| document.root())
        {
            self.check_keys(root, "a tag", &["values replace remove"]);
            if self.flag(root.get("replace")) == Some(true) {
                tag = Tag::default();
            }
            let values = self.required(root, "values");
            self.list(values).into_iter().for_each(|value| self.add_to_tag(&mut tag, kind, value));
            if root.list("remove").next().is_some() {
                tag.doubt = Some(format!("what a mod loader removes from the tag {id}").into());
            }
        }
        self.open.pop();
        self.tags.entry(key).or_insert(Arc::new(tag)).clone()
    }

    fn add_to_tag(&mut self, tag: &mut Tag, kind: Kind, value: JsonValue<'_>) {
        self.check_keys(value, "a tag's entry", &["id required"]);
        let optional = self.flag(value.get("required")) == Some(false);
        let Some((name, span)) =
            (if value.is_object() { self.required_text(value, "id") } else { self.text(Some(value)) })
        else {
            return;
        };
        let id = full_id(name.trim_start_matches('#'));
        match name.starts_with('#') {
            true if optional && self.resources.versions(kind, &id).is_empty() => {}
            true => {
                let inner = self.tag(kind, &id, span);
                tag.members.extend(inner.members.iter().cloned());
                tag.doubt = tag.doubt.take().or(inner.doubt.clone());
            }
            false if kind != Kind::ItemTag => _ = tag.members.insert(id),
            false if optional && !self.resources.items.contains(&id) => {
                if !self.resources.lists(&id) {
                    tag.doubt = Some(format!("whether the optional item {id} exists").into());
                }
            }
            false => {
                self.item(&id, span);
                tag.members.insert(id);
            }
        }
    }

    /// The ids that a name, a tag or a list of them stands for.
    pub(super) fn members(&mut self, kind: Kind, node: JsonValue<'_>, is_tag: bool) -> Tag {
        let mut all = Tag::default();
        for value in super::keys::one_or_many(node) {
            match self.text(Some(value)) {
                Some((name, span)) if is_tag || name.starts_with('#') => {
                    let tag = self.tag(kind, name, span);
                    all.members.extend(tag.members.iter().cloned());
                    all.doubt = all.doubt.or(tag.doubt.clone());
                }
                Some(_) => self.add_to_tag(&mut all, kind, value),
                None => {}
            }
        }
        all
    }

    /// A predicate, item modifier or number provider of its own file. The error says what is not known.
    pub(super) fn named(&mut self, kind: Kind, name: &str, span: Span) -> Result<Named, Arc<str>> {
        let key = (kind, full_id(name));
        self.refer_to_file(kind, &key.1, span);
        if !self.named.contains_key(&key) {
            let Some((_, document)) = self.resources.versions(kind, &key.1).last() else {
                return Err(self.missing(kind, &key.1, span));
            };
            if document.broken || !self.enter(kind, &key.1, span) {
                return Err(key.1.into());
            }
            let (outer, root) = (std::mem::take(&mut self.notes), document.root());
            let content = match kind {
                Kind::Predicate => Named::Predicate(self.predicate(root)),
                Kind::Modifier => Named::Modifiers(self.modifiers_in(root)),
                _ => Named::Number(self.number(root)),
            };
            self.open.pop();
            let notes = std::mem::replace(&mut self.notes, outer);
            self.named.insert(key.clone(), (content, notes));
        }
        let (content, Notes { reads, doubts, depth, reads_tool }) = self.named[&key].clone();
        if depth >= DEEPEST {
            self.too_deep(span);
            return Err(key.1.into());
        }
        self.notes.reads.extend(reads);
        self.notes.reads_tool = self.notes.reads_tool.or(reads_tool.map(|_| span));
        self.notes.doubts.extend(doubts.into_iter().take(8));
        self.notes.depth = self.notes.depth.max(depth + 1);
        Ok(content)
    }
}
