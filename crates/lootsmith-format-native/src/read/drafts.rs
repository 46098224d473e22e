//! A draft is a row as JSON, with the changes that patches have made to it.

use std::cell::OnceCell;

use lootsmith_diagnostics::Span;
use lootsmith_source::json::{JsonValue, Member};

/// A row has exactly one of these keys.
pub(super) const SOURCE_KEYS: [&str; 4] = ["item", "table", "script", "rows"];
const GROUP_KEYS: [&str; 3] = ["mode", "out_of", "distinct"];

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub json: JsonValue<'a>,
    pub rows: Vec<Draft<'a>>,
    pub fallback: Option<Box<Draft<'a>>>,
    pub with: Option<Box<Draft<'a>>>,
    pub scale: Option<Scale>,
    pub patched_by: Option<Span>,
    /// The keys that patches have set, oldest first.
    overrides: Vec<Member<'a>>,
    /// Where `properties` stood in place of a source, until a patch gave the row one.
    replaced_properties: Vec<Span>,
    /// They are remembered because every selector is compared with every row.
    names: OnceCell<Names<'a>>,
}

/// The keys by which a patch can select a row.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub id: Option<&'a str>,
    pub item: Option<&'a str>,
    pub table: Option<&'a str>,
    script: Option<&'a str>,
}

impl<'a> Names<'a> {
    /// `None` for a group.
    pub fn source(self) -> Option<&'a str> {
        self.item.or(self.table).or(self.script)
    }
}

/// What patches have multiplied a row's weight or chance by.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub factor: f64,
    pub origin: Span,
}

impl<'a> Draft<'a> {
    pub fn new(json: JsonValue<'a>) -> Self {
        let mut draft = Self {
            json,
            rows: Vec::new(),
            fallback: None,
            with: None,
            scale: None,
            patched_by: None,
            overrides: Vec::new(),
            replaced_properties: Vec::new(),
            names: OnceCell::new(),
        };
        for member in json.members() {
            draft.read_inner_rows(member);
        }
        draft
    }

    /// The keys that apply. If one is there twice, the later one is used.
    pub fn members(&self) -> impl Iterator<Item = Member<'a>> {
        let new_source =
            self.overrides.iter().map(|member| member.name).rfind(|name| SOURCE_KEYS.contains(name));
        let all = self.json.members().chain(self.overrides.iter().copied());
        all.filter(move |member| {
            new_source.is_none_or(|source| {
                fits_source(member.name, source) && !self.replaced_properties.contains(&member.key.span())
            })
        })
    }

    pub fn text_of(&self, key: &str) -> Option<&'a str> {
        self.members().filter(|member| member.name == key).last()?.value.str()
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.members().any(|member| member.name == key)
    }

    pub fn names(&self) -> &Names<'a> {
        self.names.get_or_init(|| Names {
            id: self.text_of("id"),
            item: self.text_of("item"),
            table: self.text_of("table"),
            script: self.text_of("script"),
        })
    }

    /// Visits this row and all under it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        for row in self.rows.iter().chain(self.fallback.as_deref()).chain(self.with.as_deref()) {
            row.walk(visit);
        }
    }

    /// Its rows, its fallback and its `with`.
    pub fn inner_rows_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.rows.iter_mut().chain(self.fallback.as_deref_mut()).chain(self.with.as_deref_mut())
    }

    /// Sets each key of this object on the row.
    pub fn set(&mut self, keys: JsonValue<'a>) {
        let has_weight = self.has_key("weight") || keys.members().any(|member| member.name == "weight");
        // A chance beside a weight is not what was scaled.
        let scaled_key = if has_weight { "weight" } else { "chance" };
        self.names = OnceCell::new();
        let is_source = |member: Member<'_>| SOURCE_KEYS.contains(&member.name);
        if keys.members().any(is_source) && !self.members().any(is_source) {
            let properties = self.members().filter(|member| member.name == "properties");
            self.replaced_properties = properties.map(|member| member.key.span()).collect();
        }
        for member in keys.members() {
            if is_source(member) {
                self.rows.clear();
            }
            if member.name == scaled_key {
                self.scale = None;
            }
            self.read_inner_rows(member);
            self.overrides.push(member);
        }
    }

    fn read_inner_rows(&mut self, member: Member<'a>) {
        match member.name {
            "rows" => self.rows = member.value.elements().map(Self::new).collect(),
            "with" => self.with = Some(Box::new(Self::new(member.value))),
            "fallback" => self.fallback = Some(Box::new(Self::new(member.value))),
            _ => {}
        }
    }
}

/// Whether a key still applies after a patch has given the row this source.
fn fits_source(key: &str, source: &str) -> bool {
    if SOURCE_KEYS.contains(&key) { key == source } else { source == "rows" || !GROUP_KEYS.contains(&key) }
}
