//! Tables, in each form that their patches give them over time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::{Id, Period, Removal, RemovalCause, Removed, Row, Source};
use lootsmith_core::{TableId, Time};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::{Definition, Definitions};
use super::patches::Draft;
use super::reuse::{Kept, KeptTables};
use super::rows::Parent;

struct Patch<'a> {
    node: JsonValue<'a>,
    period: Option<Period>,
    optional: bool,
}

/// For each selector, whether it has matched in any form of the table.
type Matches<'a> = BTreeMap<Span, (JsonValue<'a>, bool)>;

impl<'a> Reader<'a> {
    pub(super) fn tables(&mut self, definitions: &Definitions<'a>, kept: &mut KeptTables) {
        let mut patches = BTreeMap::<TableId, Vec<Patch<'a>>>::new();
        for &(layer, node) in &definitions.patches {
            if let Some((table, mut patch)) = self.patch(node) {
                // A pack that replaces a table cannot mend the patches of the packs before it.
                let definition = &definitions.tables[table.index()];
                patch.optional |= !definition.replaces.is_empty() && layer < definition.layer;
                patches.entry(table).or_default().push(patch);
            }
        }
        let mut earlier = std::mem::take(kept);
        earlier.hold_to(&self.model);
        for (table, definition) in self.model.tables.ids().zip(definitions.tables.values()) {
            let patches = patches.remove(&table).unwrap_or_default();
            let stands_alone = patches.is_empty() && definition.replaces.is_empty();
            let known = match earlier.take(table, &definition.node.document().text).filter(|_| stands_alone) {
                Some(known) => {
                    self.model.tables[table].root = known.root.clone();

                    self.facts.outlines.push(known.outline.clone());
                    Some(known)
                }
                None => self.table_anew(table, definition, &patches, stands_alone),
            };
            kept.tables.push(known);
        }
        self.model.patch_times.sort_unstable();
        self.model.patch_times.dedup();
    }

    /// Gives what a later load could reuse, if reading the table left no other trace.
    fn table_anew(
        &mut self,
        table: TableId,
        definition: &Definition<'a>,
        patches: &[Patch<'a>],
        stands_alone: bool,
    ) -> Option<Kept> {
        let (faults, references, allowances) =
            (self.diagnostics.len(), self.references.len(), self.allowances.len());
        let sound = patches
            .iter()
            .map(|patch| patch.node)
            .chain([definition.node])
            .all(|node| self.files.is_sound(node.span()));
        self.table_forms(table, definition, patches, sound);
        if !sound || self.diagnostics[faults..].iter().any(Diagnostic::is_error) {
            self.facts.faulty.insert(table);
        }
        let is_sound = !self.facts.faulty.contains(&table);
        let outline = Arc::new(lootsmith_lint::outline(&self.model, table, &self.facts));
        self.facts.outlines.push(outline.clone());
        let is_quiet = (faults, allowances) == (self.diagnostics.len(), self.allowances.len());
        (stands_alone
            && is_sound
            && is_quiet
            && outline.is_plain()
            && !self.facts.incomplete.contains(&table))
        .then(|| Kept {
            text: definition.node.document().text.clone(),
            root: self.model.tables[table].root.clone(),
            references: self.references.drain(references..).collect(),
            outline,
        })
    }

    fn patch(&mut self, node: JsonValue<'a>) -> Option<(TableId, Patch<'a>)> {
        let optional = node.get("optional").and_then(JsonValue::bool) == Some(true);
        let [from, until] = ["from", "until"].map(|key| node.get(key).and_then(|time| self.time(time)));
        if let Some(end) =
            node.get("until").filter(|_| from.zip(until).is_some_and(|(from, until)| from >= until))
        {
            let diagnostic = Diagnostic::error(
                Code::ReversedRange,
                end.span(),
                "this patch ends before it starts, so it would never apply",
            );
            self.report(
                diagnostic
                    .help("\"until\" must be later than \"from\"; it is the first moment without the patch"),
            );
        }
        if let Some(before) =
            node.member("before").filter(|_| node.get("add").is_none() && self.files.is_sound(node.span()))
        {
            self.report(
                Diagnostic::error(
                    Code::MisplacedKey,
                    before.key.span(),
                    "\"before\" means nothing without \"add\"",
                )
                .help("add the rows, or remove it"),
            );
        }
        if optional && self.model.tables.find(node.text_of("table")?).is_none() {
            return None;
        }
        let period = from.or(until).map(|_| Period { from, until });
        Some((self.named(node, "table", Self::table)?, Patch { node, period, optional }))
    }

    fn table_forms(
        &mut self,
        table: TableId,
        definition: &Definition<'a>,
        patches: &[Patch<'a>],
        sound: bool,
    ) {
        for &old in &definition.replaces {
            self.note_removal(table, &Draft::new(old), RemovalCause::Override, definition.id, None);
        }
        let mut matches = Matches::new();
        self.model.tables[table].root = self.form(table, definition.node, patches, None, &mut matches);
        let times: BTreeSet<_> = patches
            .iter()
            .filter_map(|patch| patch.period)
            .flat_map(|period| [period.from, period.until])
            .flatten()
            .collect();
        let starts = [None].into_iter().chain(times.iter().copied().map(Some));
        for (from, until) in starts.zip(times.iter().copied().map(Some).chain([None])) {
            let at = from.unwrap_or(Time(i64::MIN));
            if patches.iter().any(|patch| patch.period.is_some_and(|period| period.contains(at))) {
                let root = self.form(table, definition.node, patches, Some(at), &mut matches);
                self.model.tables[table].timed.push((Period { from, until }, root));
            }
        }
        self.model.patch_times.extend(times);
        let mut known = None;
        for (selector, _) in matches.into_values().filter(|(_, matched)| !matched && sound) {
            self.unmatched(table, known.get_or_insert_with(|| selectors_of(definition.node)), selector);
        }
    }

    fn form(
        &mut self,
        table: TableId,
        node: JsonValue<'a>,
        patches: &[Patch<'a>],
        at: Option<Time>,
        matches: &mut Matches<'a>,
    ) -> Arc<Row> {
        let mut draft = Draft::new(node);
        for patch in patches
            .iter()
            .filter(|patch| patch.period.is_none_or(|period| at.is_some_and(|at| period.contains(at))))
        {
            let applied = draft.apply(patch.node);
            for (selector, matched) in
                applied.selectors.into_iter().filter(|(selector, _)| selector.str().is_some())
            {
                matches.entry(selector.span()).or_insert((selector, patch.optional)).1 |= matched;
                let item = selector.str().and_then(|name| self.model.items.find(name));
                self.references.extend(item.map(|item| lootsmith_format::Reference {
                    span: selector.span(),
                    symbol: lootsmith_format::Symbol::Item(item),
                }));
            }
            for removed in applied.removed.iter().filter(|_| at.is_none() || patch.period.is_some()) {
                self.note_removal(table, removed, RemovalCause::Patch, patch.node.span(), patch.period);
            }
            if let Some(add) = applied.no_rows.filter(|_| !patch.optional) {
                let diagnostic =
                    Diagnostic::error(Code::MisplacedKey, add, "this table has no \"rows\" to add to");
                self.report(
                    diagnostic
                        .related(node.span(), "the table")
                        .help("give the table \"rows\", or patch the table that it rolls"),
                );
            }
        }
        self.row(&draft, Parent::None, table)
            .unwrap_or_else(|| Arc::new(Row::new(node.span(), Source::Nothing)))
    }

    fn note_removal(
        &mut self,
        table: TableId,
        draft: &Draft<'_>,
        cause: RemovalCause,
        by: Span,
        period: Option<Period>,
    ) {
        draft.walk(&mut |row| {
            let item = row.text_of("item").and_then(|name| self.model.items.find(name)).map(Removed::Item);
            let rolled =
                row.text_of("table").and_then(|name| self.model.tables.find(name)).map(Removed::Table);
            self.model.tables[table].removed.extend(item.or(rolled).map(|yields| Removal {
                yields,
                cause,
                by,
                period,
            }));
        });
    }

    fn unmatched(&mut self, table: TableId, selectors: &BTreeSet<&str>, selector: JsonValue<'_>) {
        let name = selector.str().unwrap_or_default();
        let help = match selectors.contains(name) {
            true => Some("an earlier patch has removed or changed that row; add \"optional\": true if that is expected".into()),
            false => self.suggester.closest(name, selectors.iter().copied()).map(Help::suggest),
        };
        let help = help.unwrap_or_else(|| "a selector is a row's id or item, in this table's own rows; \"optional\": true lets it match nothing".into());
        let message = format!("{} matches no row of {}", quoted(name), quoted(self.model.tables.name(table)));
        self.report(Diagnostic::error(Code::UnmatchedSelector, selector.span(), message).help(help));
    }
}

/// What selects a row of the table before any patch.
fn selectors_of(table: JsonValue<'_>) -> BTreeSet<&str> {
    let mut selectors = BTreeSet::new();
    Draft::new(table)
        .walk(&mut |row| selectors.extend(["id", "item"].into_iter().filter_map(|key| row.text_of(key))));
    selectors
}
