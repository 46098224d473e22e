//! Applies one patch to the draft of a table. Patching comes before reading, so a patched row is checked by the same
//! rules as any other.

use std::collections::BTreeSet;

use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::drafts::{Draft, SOURCE_KEYS, Scale};
use super::selectors::Selector;

/// Applies the patches of one table.
#[derive(Default)]
pub(super) struct Patcher {
    pub table_name: String,
    /// The selectors that may be the id of a table or the default id of a row.
    pub by_source: BTreeSet<Span>,
}

#[derive(Default)]
pub(super) struct PatchResult<'a> {
    pub selectors: Vec<SelectorUse<'a>>,
    /// The rows that were taken out, or that were given another source.
    pub removed: Vec<Draft<'a>>,
    /// The place of `add`, if the table has no rows to add to.
    pub add_without_rows: Option<Span>,
}

pub(super) struct SelectorUse<'a> {
    pub json: JsonValue<'a>,
    pub found: Found,
}

/// What a selector found, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Found {
    Nothing,
    /// It names the table or the default id of a row, but may not select by those.
    SkippedSource,
    Source,
    IdOrItem,
}

impl Patcher {
    pub fn apply<'a>(&self, patch: JsonValue<'a>, table: &mut Draft<'a>) -> PatchResult<'a> {
        let mut result = PatchResult::default();
        for json in patch.list("remove") {
            let found = self.select(json, table, |table, selector| {
                let count_before = result.removed.len();
                remove(table, selector, &mut result.removed);
                result.removed.len() > count_before
            });
            result.selectors.push(SelectorUse { json, found });
        }
        for entry in patch.entries("set") {
            let sets_source = entry.value.members().any(|member| SOURCE_KEYS.contains(&member.name));
            let found = self.select(entry.key, table, |table, selector| {
                change_matching(table, selector, patch.span(), &mut |row| {
                    if sets_source {
                        result.removed.push(row.clone());
                    }
                    row.set(entry.value);
                })
            });
            result.selectors.push(SelectorUse { json: entry.key, found });
        }
        for entry in patch.entries("scale") {
            let factor = entry.value.number().unwrap_or(1.0);
            let found = self.select(entry.key, table, |table, selector| {
                change_matching(table, selector, patch.span(), &mut |row| {
                    let earlier = row.scale.map_or(1.0, |scale| scale.factor);
                    row.scale = Some(Scale { factor: earlier * factor, origin: entry.span() });
                })
            });
            result.selectors.push(SelectorUse { json: entry.key, found });
        }
        self.add(patch, table, &mut result);
        result
    }

    fn add<'a>(&self, patch: JsonValue<'a>, table: &mut Draft<'a>, result: &mut PatchResult<'a>) {
        let mut added: Vec<_> = patch.list("add").map(Draft::new).collect();
        for row in &mut added {
            row.patched_by = Some(patch.span());
        }
        if let Some(json) = patch.get("before") {
            let found = self.select(json, table, |table, selector| insert_before(table, selector, &added));
            result.selectors.push(SelectorUse { json, found });
            if found >= Found::Source {
                return;
            }
        }
        if table.has_key("rows") {
            table.rows.extend(added);
        } else {
            result.add_without_rows = patch.member("add").map(|add| add.key.span());
        }
    }

    /// Tries each meaning of a selector in turn. `operation` gives whether it found a row.
    fn select<'a>(
        &self,
        json: JsonValue<'_>,
        table: &mut Draft<'a>,
        mut operation: impl FnMut(&mut Draft<'a>, Selector<'_>) -> bool,
    ) -> Found {
        let name = json.str().unwrap_or_default();
        if operation(table, Selector::IdOrItem(name)) {
            return Found::IdOrItem;
        }
        let source = Selector::Source { name, patched_table: &self.table_name };
        let may_select_source = self.by_source.contains(&json.span());
        if may_select_source && operation(table, source) {
            Found::Source
        } else if !may_select_source && source.matches_within(table) {
            Found::SkippedSource
        } else {
            Found::Nothing
        }
    }
}

fn remove<'a>(row: &mut Draft<'a>, selector: Selector<'_>, removed: &mut Vec<Draft<'a>>) {
    removed.extend(row.rows.extract_if(.., |inner| selector.matches(inner)));
    for place in [&mut row.fallback, &mut row.with] {
        removed.extend(place.take_if(|inner| selector.matches(inner)).map(|inner| *inner));
    }
    for inner in row.inner_rows_mut() {
        remove(inner, selector, removed);
    }
}

/// Gives whether any row matched. Inner rows go first, so that rows which a change brings in are not changed again.
fn change_matching<'a>(
    row: &mut Draft<'a>,
    selector: Selector<'_>,
    patch: Span,
    change: &mut impl FnMut(&mut Draft<'a>),
) -> bool {
    let mut matched = false;
    for inner in row.inner_rows_mut() {
        matched |= change_matching(inner, selector, patch, change);
    }
    if selector.matches(row) {
        change(row);
        row.patched_by = Some(patch);
        matched = true;
    }
    matched
}

/// Inserts before the first row that matches, and gives whether there was one.
fn insert_before<'a>(row: &mut Draft<'a>, selector: Selector<'_>, added: &[Draft<'a>]) -> bool {
    for index in 0..row.rows.len() {
        if selector.matches(&row.rows[index]) {
            row.rows.splice(index..index, added.iter().cloned());
            return true;
        }
        if insert_before(&mut row.rows[index], selector, added) {
            return true;
        }
    }
    row.fallback.iter_mut().chain(&mut row.with).any(|inner| insert_before(inner, selector, added))
}
