//! What the selectors of a table's patches found in all its forms, and the diagnostics for those that found no row.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::TableId;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_format::Symbol;
use lootsmith_source::json::JsonValue;

use super::drafts::Draft;
use super::forms::Patch;
use super::patches::{Found, SelectorUse};
use super::{Reader, is_set, selectors};

#[derive(Default)]
pub(super) struct SelectorUses<'a>(BTreeMap<Span, Use<'a>>);

struct Use<'a> {
    json: JsonValue<'a>,
    patch: JsonValue<'a>,
    is_optional: bool,
    /// The most that it found in any form.
    found: Found,
}

impl<'a> SelectorUses<'a> {
    pub fn add(&mut self, selectors: &[SelectorUse<'a>], patch: &Patch<'a>) {
        for &SelectorUse { json, found } in selectors.iter().filter(|selector| selector.json.str().is_some())
        {
            let new = Use { json, patch: patch.json, is_optional: patch.is_optional, found };
            let known = self.0.entry(json.span()).or_insert(new);
            known.found = known.found.max(found);
        }
    }

    /// The selectors that had to select a row, and did not.
    pub fn unmatched(&self) -> impl Iterator<Item = JsonValue<'a>> {
        let unmatched = self.0.values().filter(|used| !used.is_optional && used.found < Found::Source);
        unmatched.map(|used| used.json)
    }
}

impl Reader<'_> {
    pub(super) fn add_selector_references(&mut self, uses: &SelectorUses<'_>) {
        for used in uses.0.values() {
            let name = used.json.str().unwrap_or_default();
            let symbol = match used.found {
                Found::Source => self.model.tables.find(name).map(Symbol::Table),
                _ => self.model.items.find(name).map(Symbol::Item),
            };
            if let Some(symbol) = symbol {
                self.add_reference(used.json.span(), symbol);
            }
        }
    }

    /// `json` is the table before its patches.
    pub(super) fn report_selectors(&mut self, table: TableId, json: JsonValue<'_>, uses: &SelectorUses<'_>) {
        for used in uses.0.values().filter(|used| used.is_optional && used.found == Found::SkippedSource) {
            self.report(skipped_source(used));
        }
        if uses.unmatched().next().is_none() {
            return;
        }
        let table_name = self.model.tables.name(table).to_owned();
        let mut original_names = BTreeSet::new();
        Draft::new(json).walk(&mut |row| original_names.extend(selectors::names_of(row, &table_name)));
        for selector in uses.unmatched() {
            let name = selector.str().unwrap_or_default();
            let help = if original_names.contains(name) {
                "an earlier patch has removed or changed that row; add \"optional\": true if that is expected"
                    .into()
            } else if self.model.properties.find(name).is_some() {
                "a property selects no row; give the row an \"id\", and select it by that".into()
            } else {
                Help::suggest_or(
                    self.suggester.closest(name, original_names.iter().map(String::as_str)),
                    "a selector is the id, item or table of one of this table's own rows; \
                     \"optional\": true lets it match nothing",
                )
            };
            let message = format!("{} matches no row of {}", quoted(name), quoted(&table_name));
            self.report(Diagnostic::error(Code::UnmatchedSelector, selector.span(), message).help(help));
        }
    }
}

fn skipped_source(used: &Use<'_>) -> Diagnostic {
    let (patch, help) = if is_set(used.patch, "optional") {
        ("an optional patch", "move it to a patch without \"optional\", or give the row an \"id\"")
    } else {
        ("a patch of a table that a later pack replaces", "give the row this \"id\" in the later pack")
    };
    let name = quoted(used.json.str().unwrap_or_default());
    let message = format!("{name} selects nothing, since {patch} selects rows only by their \"id\" or item");
    Diagnostic::warning(Code::SkippedSelector, used.json.span(), message).help(help)
}
