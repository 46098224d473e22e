//! Applies one patch to the draft of a table. Patching comes before reading, so a patched row is checked by the same
//! rules as any other.

use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::drafts::{Draft, SOURCE_KEYS, Scale};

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
    pub matched: bool,
}

pub(super) fn apply<'a>(patch: JsonValue<'a>, table: &mut Draft<'a>) -> PatchResult<'a> {
    let mut result = PatchResult::default();
    for selector in patch.list("remove") {
        let count_before = result.removed.len();
        remove(table, selector.str().unwrap_or_default(), &mut result.removed);
        result.selectors.push(SelectorUse { json: selector, matched: result.removed.len() > count_before });
    }
    for entry in patch.entries("set") {
        let sets_source = entry.value.members().any(|member| SOURCE_KEYS.contains(&member.name));
        let matched = change_matching(table, entry.name, patch.span(), &mut |row| {
            if sets_source {
                result.removed.push(row.clone());
            }
            row.set(entry.value);
        });
        result.selectors.push(SelectorUse { json: entry.key, matched });
    }
    for entry in patch.entries("scale") {
        let factor = entry.value.number().unwrap_or(1.0);
        let matched = change_matching(table, entry.name, patch.span(), &mut |row| {
            let earlier = row.scale.map_or(1.0, |scale| scale.factor);
            row.scale = Some(Scale { factor: earlier * factor, origin: entry.span() });
        });
        result.selectors.push(SelectorUse { json: entry.key, matched });
    }
    add(patch, table, &mut result);
    result
}

fn remove<'a>(row: &mut Draft<'a>, selector: &str, removed: &mut Vec<Draft<'a>>) {
    removed.extend(row.rows.extract_if(.., |inner| inner.matches(selector)));
    if let Some(fallback) = row.fallback.take_if(|fallback| fallback.matches(selector)) {
        removed.push(*fallback);
    }
    for inner in row.inner_rows_mut() {
        remove(inner, selector, removed);
    }
}

/// Gives whether any row matched. Inner rows go first, so that rows which a change brings in are not changed again.
fn change_matching<'a>(
    row: &mut Draft<'a>,
    selector: &str,
    patch: Span,
    change: &mut impl FnMut(&mut Draft<'a>),
) -> bool {
    let mut matched = false;
    for inner in row.inner_rows_mut() {
        matched |= change_matching(inner, selector, patch, change);
    }
    if row.matches(selector) {
        change(row);
        row.patched_by = Some(patch);
        matched = true;
    }
    matched
}

fn add<'a>(patch: JsonValue<'a>, table: &mut Draft<'a>, result: &mut PatchResult<'a>) {
    let mut added: Vec<_> = patch.list("add").map(Draft::new).collect();
    for row in &mut added {
        row.patched_by = Some(patch.span());
    }
    if let Some(before) = patch.get("before") {
        let matched = insert_before(table, before.str().unwrap_or_default(), &added);
        result.selectors.push(SelectorUse { json: before, matched });
        if matched {
            return;
        }
    }
    if table.has_key("rows") {
        table.rows.extend(added);
    } else {
        result.add_without_rows = patch.member("add").map(|add| add.key.span());
    }
}

/// Inserts before the first row that matches, and gives whether there was one.
fn insert_before<'a>(row: &mut Draft<'a>, selector: &str, added: &[Draft<'a>]) -> bool {
    for index in 0..row.rows.len() {
        if row.rows[index].matches(selector) {
            row.rows.splice(index..index, added.iter().cloned());
            return true;
        }
        if insert_before(&mut row.rows[index], selector, added) {
            return true;
        }
    }
    match &mut row.fallback {
        Some(fallback) => insert_before(fallback, selector, added),
        None => false,
    }
}
