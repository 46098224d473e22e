//! Rows as JSON, and the patches that rewrite them. Patching comes before reading, so a patched row is checked
//! by the same rules as any other.

use std::cell::OnceCell;

use lootsmith_diagnostics::Span;
use lootsmith_source::json::{JsonValue, Member};

const SOURCES: [&str; 4] = ["item", "table", "script", "rows"];

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub node: JsonValue<'a>,
    pub rows: Vec<Draft<'a>>,
    pub fallback: Option<Box<Draft<'a>>>,
    /// Its `id` and `item`, once a patch has asked. Every selector is held against every row.
    selectors: OnceCell<[Option<&'a str>; 2]>,
    /// Keys that patches have set, oldest first.
    overrides: Vec<Member<'a>>,
    /// The factor that patches have put on its weight or chance.
    pub scale: Option<(f64, Span)>,
    pub patched_by: Option<Span>,
}

/// What applying one patch came to.
#[derive(Default)]
pub(super) struct Applied<'a> {
    /// Each selector, and whether it matched.
    pub selectors: Vec<(JsonValue<'a>, bool)>,
    pub removed: Vec<Draft<'a>>,
    /// Set when rows are to be added to a table that has none.
    pub no_rows: Option<Span>,
}

impl<'a> Draft<'a> {
    pub fn new(node: JsonValue<'a>) -> Self {
        let mut draft = Self {
            node,
            rows: Vec::new(),
            fallback: None,
            selectors: OnceCell::new(),
            overrides: Vec::new(),
            scale: None,
            patched_by: None,
        };
        node.members().for_each(|member| draft.adopt(member));
        draft
    }

    fn adopt(&mut self, member: Member<'a>) {
        match member.name {
            "rows" => self.rows = member.value.elements().map(Self::new).collect(),
            "fallback" => self.fallback = Some(Box::new(Self::new(member.value))),
            _ => {}
        }
    }

    /// The keys in force. Where one comes twice, the later counts.
    pub fn members(&self) -> impl Iterator<Item = Member<'a>> {
        let source =
            self.overrides.iter().rfind(|member| SOURCES.contains(&member.name)).map(|member| member.name);
        let kept = move |member: &Member<'a>| match source {
            None | Some("rows") if !SOURCES.contains(&member.name) => true,
            None => true,
            Some(source) => {
                member.name == source
                    || !(SOURCES.contains(&member.name)
                        || matches!(member.name, "mode" | "out_of" | "distinct"))
            }
        };
        self.node.members().chain(self.overrides.iter().copied()).filter(kept)
    }

    pub fn text_of(&self, key: &str) -> Option<&'a str> {
        self.members().filter(|member| member.name == key).last()?.value.str()
    }

    fn matches(&self, selector: &str) -> bool {
        self.selectors.get_or_init(|| [self.text_of("id"), self.text_of("item")]).contains(&Some(selector))
    }

    /// Visits this row and all under it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.rows.iter().chain(self.fallback.as_deref()).for_each(|row| row.walk(visit));
    }

    /// Children go first, so that rows which a change brings in are not changed again.
    fn change(&mut self, selector: &str, patch: Span, change: &mut impl FnMut(&mut Self)) -> bool {
        let mut matched = false;
        for row in self.rows.iter_mut().chain(self.fallback.as_deref_mut()) {
            matched |= row.change(selector, patch, change);
        }
        if !self.matches(selector) {
            return matched;
        }
        change(self);
        self.patched_by = Some(patch);
        true
    }

    fn remove(&mut self, selector: &str, removed: &mut Vec<Self>) {
        removed.extend(self.rows.extract_if(.., |row| row.matches(selector)));
        removed.extend(self.fallback.take_if(|row| row.matches(selector)).map(|row| *row));
        self.rows
            .iter_mut()
            .chain(self.fallback.as_deref_mut())
            .for_each(|row| row.remove(selector, removed));
    }

    fn insert_before(&mut self, selector: &str, added: &[Self]) -> bool {
        for index in 0..self.rows.len() {
            if self.rows[index].matches(selector) {
                self.rows.splice(index..index, added.iter().cloned());
                return true;
            }
            if self.rows[index].insert_before(selector, added) {
                return true;
            }
        }
        self.fallback.as_mut().is_some_and(|fallback| fallback.insert_before(selector, added))
    }

    fn set(&mut self, keys: JsonValue<'a>, scaled_key: impl Fn(&str) -> bool) {
        self.selectors.take();
        for member in keys.members() {
            if SOURCES.contains(&member.name) {
                self.rows.clear();
            }
            self.scale.take_if(|_| scaled_key(member.name));
            self.adopt(member);
            self.overrides.push(member);
        }
    }

    pub fn apply(&mut self, patch: JsonValue<'a>) -> Applied<'a> {
        let (mut applied, place) = (Applied::default(), patch.span());
        for selector in patch.list("remove") {
            let before = applied.removed.len();
            self.remove(selector.str().unwrap_or_default(), &mut applied.removed);
            applied.selectors.push((selector, applied.removed.len() > before));
        }
        for entry in patch.entries("set") {
            let matched = self.change(entry.name, place, &mut |row| {
                if entry.value.members().any(|member| SOURCES.contains(&member.name)) {
                    applied.removed.push(row.clone());
                }
                // A new weight or chance starts afresh. A chance beside a weight is not what was scaled.
                let has_weight =
                    row.members().chain(entry.value.members()).any(|member| member.name == "weight");
                row.set(entry.value, |key| key == "weight" || (key == "chance" && !has_weight));
            });
            applied.selectors.push((entry.key, matched));
        }
        for entry in patch.entries("scale") {
            let factor = entry.value.number().unwrap_or(1.0);
            let mut scale = |row: &mut Self| {
                row.scale = Some((row.scale.map_or(1.0, |(earlier, _)| earlier) * factor, entry.span()))
            };
            applied.selectors.push((entry.key, self.change(entry.name, place, &mut scale)));
        }
        let added: Vec<_> =
            patch.list("add").map(|row| Self { patched_by: Some(place), ..Self::new(row) }).collect();
        if let Some(before) = patch.get("before") {
            let matched = self.insert_before(before.str().unwrap_or_default(), &added);
            applied.selectors.push((before, matched));
            if matched {
                return applied;
            }
        }
        if self.members().any(|member| member.name == "rows") {
            self.rows.extend(added);
        } else {
            applied.no_rows = patch.member("add").map(|add| add.key.span());
        }
        applied
    }
}
