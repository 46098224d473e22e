//! Each row's chance, beside the row.

use std::collections::BTreeMap;

use lootsmith_core::analysis::row_tree::{Branch, RowTree};
use lootsmith_core::odds::Method;
use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::{one_in, percent};
use serde_json::{Value, json};

use crate::positions::Range;
use crate::version::Edited;

/// A pack with errors has no odds, and those of an earlier text could be wrong.
pub(crate) fn hints(file: &Edited, range: Range) -> Option<Value> {
    let (version, meets, mut hints) = (&*file.version, file.meets(range), BTreeMap::new());
    if version.pack.has_errors() {
        return Some(json!([]));
    }
    for (id, name, table) in version.pack.model.tables.iter() {
        let mut is_shown = false;
        table.root_at(version.scenario.at).walk(&mut |row| is_shown |= meets(row.origin));
        if !is_shown {
            continue;
        }
        let rows = version.rows(id)?;
        rows.root.walk(&mut |branch| {
            let is_plain_root =
                std::ptr::eq(branch, &rows.root) && branch.chance.is_some_and(|chance| chance > 1.0 - 1e-12);
            let spot = spot(file, branch.row.origin);
            if meets(spot) && !is_plain_root {
                // The items of an expanded tag all stand at one place.
                hints.entry(spot).or_insert((0, branch, name, rows)).0 += 1;
            }
        });
    }
    let hint = |(spot, (count, branch, table, rows)): (Span, (usize, &Branch, &str, &RowTree))| {
        let each = if count > 1 { " each" } else { "" };
        let doubt = rows
            .fault
            .as_ref()
            .map(|_| "some events fail")
            .or(rows.method.filter(|method| *method != Method::Exact).map(Method::name));
        let doubt = doubt.map_or(String::new(), |doubt| format!(" ({doubt})"));
        let meaning = format!(
            "The chance that one roll of {table} chooses this row at least once, {}.",
            version.assumption()
        );
        let failure = rows
            .fault
            .as_ref()
            .map(|fault| format!("Failed events do not count: {}", version.describe(fault)));
        json!({
            "position": version.range(spot).start, "paddingLeft": true,
            "label": format!("{}{each}{doubt}", label(branch, version.scenario.player.pity.is_empty())),
            "tooltip": branch.blocked.clone().or(failure).unwrap_or(meaning),
        })
    };
    Some(hints.into_iter().map(hint).collect())
}

/// After a row that fits on a line, and after the opening brace of one that does not.
fn spot(file: &Edited, row: Span) -> Span {
    let text = file.version.pack.sources.text(row);
    let offset = if text.line_of(row.start) == text.line_of(row.end) { row.end } else { row.start + 1 };
    Span { start: offset, end: offset, ..row }
}

fn label(branch: &Branch, has_no_misses: bool) -> String {
    let Some(chance) = branch.chance else { return "too large to compute".to_owned() };
    let aside = match branch.blocked.as_ref().and_then(|blocked| blocked.split(':').next()) {
        Some(blocked) => format!(", {blocked}"),
        None if branch.row.rules().pity.is_some() && has_no_misses => " before pity".to_owned(),
        None if chance > 0.0 && chance < 0.01 => format!(", 1 in {}", one_in(chance)),
        None => String::new(),
    };
    format!("{}{aside}", percent(chance))
}
