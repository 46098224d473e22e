//! Each row's chance, beside the row.

use std::collections::BTreeMap;

use gen_lsp_types::{InlayHint, Range};
use lootsmith_core::analysis::row_tree::Branch;
use lootsmith_core::odds::Method;
use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::{one_in, percent};
use lootsmith_format_native::layout::{Role, role_of_loaded};

use crate::snapshot::{Document, Snapshot, TableRows, touches};

/// Unknown content comes last among the caveats, and a table can have a lot of it.
const MAX_CAVEATS: usize = 10;

struct RowHint<'a> {
    table: &'a str,
    rows: &'a TableRows,
    placed: Placed<'a>,
    /// How many rows are at this place. All the items of an expanded tag are at one place.
    row_count: usize,
}

/// A row, and what the rows above it mean for its chance.
#[derive(Clone, Copy)]
struct Placed<'a> {
    branch: &'a Branch,
    /// Whether it is a whole table or a whole `with`.
    is_top: bool,
    is_per_stack: bool,
    is_in_deck: bool,
}

impl<'a> Placed<'a> {
    fn at_top(branch: &'a Branch, is_per_stack: bool) -> Self {
        Self { branch, is_top: true, is_per_stack, is_in_deck: false }
    }

    fn inner_rows(self) -> impl DoubleEndedIterator<Item = Self> {
        let is_in_deck = self.is_in_deck || self.branch.row.deck().is_some();
        let child = move |branch| Self { branch, is_top: false, is_in_deck, ..self };
        let with = self.branch.with.as_deref().map(|with| Self::at_top(with, true));
        self.branch.children.iter().map(child).chain(with)
    }
}

/// `None` if the pack has changed since the request was made.
pub(crate) fn hints(document: &Document, range: Range) -> Option<Vec<InlayHint>> {
    let snapshot = &*document.snapshot;
    // The odds of an earlier text could be wrong, so none are shown.
    if snapshot.pack.has_errors() {
        return Some(Vec::new());
    }
    let visible = document.span(range);
    let mut hints = BTreeMap::new();
    for (id, name, table) in snapshot.pack.model.tables.iter() {
        let mut is_visible = false;
        table.root_at(snapshot.scenario.at).walk(&mut |row| is_visible |= touches(row.origin, visible));
        if !is_visible {
            continue;
        }
        let rows = snapshot.rows(id)?;
        let mut pending = vec![Placed::at_top(&rows.tree.root, rows.tree.is_per_stack)];
        while let Some(placed) = pending.pop() {
            let is_certain = placed.branch.chance.is_some_and(|chance| chance > 1.0 - 1e-12);
            let anchor = anchor(snapshot, placed.branch.row.origin);
            if touches(anchor, visible) && !(placed.is_top && is_certain) {
                hints
                    .entry(anchor)
                    .or_insert(RowHint { table: name, rows, placed, row_count: 0 })
                    .row_count += 1;
            }
            pending.extend(placed.inner_rows().rev());
        }
    }
    Some(hints.into_iter().map(|(anchor, hint)| hint.to_lsp(snapshot, anchor)).collect())
}

/// A hint goes after a row that fits on one line, and after the opening brace of a longer row. A sheet has no braces.
fn anchor(snapshot: &Snapshot, row: Span) -> Span {
    let text = snapshot.pack.sources.text(row);
    let is_sheet = role_of_loaded(&text.path) == Some(Role::Sheet);
    let is_long = text.line_of(row.start) != text.line_of(row.end);
    let offset = if is_long && !is_sheet { row.start + 1 } else { row.end };
    Span { start: offset, end: offset, ..row }
}

impl RowHint<'_> {
    fn to_lsp(&self, snapshot: &Snapshot, anchor: Span) -> InlayHint {
        InlayHint {
            position: snapshot.range(anchor).start,
            label: self.label(snapshot).into(),
            tooltip: Some(self.tooltip(snapshot).into()),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        }
    }

    fn label(&self, snapshot: &Snapshot) -> String {
        let mut label = self.chance(snapshot);
        if self.row_count > 1 {
            label += " each";
        }
        if self.placed.is_per_stack && self.placed.branch.blocked.is_none() {
            label += " per stack";
        }
        label += &self.rows.tree.method.map(Method::suffix).unwrap_or_default();
        if self.rows.tree.fault.is_some() {
            label += " (some events fail)";
        }
        label
    }

    fn chance(&self, snapshot: &Snapshot) -> String {
        let Some(chance) = self.placed.branch.chance else { return "too large to compute".to_owned() };
        let text = percent(chance);
        if let Some(blocked) = &self.placed.branch.blocked {
            format!("{text}, {}", blocked.verdict())
        } else if self.placed.branch.row.rules().pity.is_some() && snapshot.scenario.player.pity.is_empty() {
            format!("{text} before pity")
        } else if self.placed.is_in_deck && snapshot.scenario.player.decks.is_empty() {
            format!("{text} from a full deck")
        } else if chance > 0.0 && chance < 0.01 {
            format!("{text}, 1 in {}", one_in(chance))
        } else {
            text
        }
    }

    fn tooltip(&self, snapshot: &Snapshot) -> String {
        let mut tooltip = if let Some(blocked) = &self.placed.branch.blocked {
            blocked.to_string()
        } else if let Some(fault) = &self.rows.tree.fault {
            format!("Failed events do not count: {}", snapshot.describe_fault(fault))
        } else if self.placed.is_per_stack {
            let assumption = snapshot.assumption();
            format!("The chance that \"with\" chooses this row at least once for one stack, {assumption}.")
        } else {
            let assumption = snapshot.assumption();
            format!(
                "The chance that one roll of {} chooses this row at least once, {assumption}.",
                self.table
            )
        };
        let caveats = &self.rows.caveats;
        for caveat in caveats.iter().take(MAX_CAVEATS) {
            tooltip += &format!("\nNote: {}", snapshot.describe_caveat(caveat));
        }
        if caveats.len() > MAX_CAVEATS {
            tooltip += &format!("\nand {} more", caveats.len() - MAX_CAVEATS);
        }
        tooltip
    }
}
