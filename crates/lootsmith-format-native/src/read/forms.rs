//! The forms of a table: its rows without timed patches, and its rows in each period in which timed patches apply.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::{Period, Removal, RemovalCause, Removed, Row, Source, TimedRoot};
use lootsmith_core::{TableId, Time};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_format::Symbol;
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::Definition;
use super::drafts::Draft;
use super::patches::{self, SelectorUse};
use super::row_keys::Parent;

pub(super) struct Patch<'a> {
    pub json: JsonValue<'a>,
    /// `None` if it always applies.
    pub period: Option<Period>,
    pub is_optional: bool,
}

/// Each selector of a table's patches, and whether it has matched in any form. An optional one counts as matched.
type Selectors<'a> = BTreeMap<Span, SelectorUse<'a>>;

impl Patch<'_> {
    fn is_timed_for(&self, time: Time) -> bool {
        self.period.is_some_and(|period| period.contains(time))
    }
}

impl<'a> Reader<'a> {
    /// Puts every form of the table in the model. Gives the selectors that matched in none of them.
    pub(super) fn read_forms(
        &mut self,
        table: TableId,
        definition: &Definition<'a>,
        patches: &[Patch<'a>],
    ) -> Vec<JsonValue<'a>> {
        for &replaced in &definition.replaces {
            self.note_removal(table, &Draft::new(replaced), RemovalCause::Override, definition.id, None);
        }
        let mut selectors = Selectors::new();
        self.model.tables[table].root = self.read_form(table, definition.json, patches, None, &mut selectors);

        let periods = patches.iter().filter_map(|patch| patch.period);
        let times: BTreeSet<_> = periods.flat_map(|period| [period.from, period.until]).flatten().collect();
        let mut from = None;
        for until in times.iter().copied().map(Some).chain([None]) {
            let time = from.unwrap_or(Time(i64::MIN));
            if patches.iter().any(|patch| patch.is_timed_for(time)) {
                let root = self.read_form(table, definition.json, patches, Some(time), &mut selectors);
                self.model.tables[table].timed.push(TimedRoot { period: Period { from, until }, root });
            }
            from = until;
        }
        self.model.patch_times.extend(times);
        selectors.into_values().filter(|selector| !selector.matched).map(|selector| selector.json).collect()
    }

    pub(super) fn report_unmatched(
        &mut self,
        table: TableId,
        definition: &Definition<'_>,
        unmatched: &[JsonValue<'_>],
    ) {
        if unmatched.is_empty() {
            return;
        }
        let mut original_selectors = BTreeSet::new();
        Draft::new(definition.json).walk(&mut |row| original_selectors.extend(row.selectors()));
        for selector in unmatched {
            let name = selector.str().unwrap_or_default();
            let help = if original_selectors.contains(name) {
                "an earlier patch has removed or changed that row; add \"optional\": true if that is expected"
                    .into()
            } else {
                Help::suggest_or(
                    self.suggester.closest(name, original_selectors.iter().copied()),
                    "a selector is a row's id or item, in this table's own rows; \"optional\": true lets it match nothing",
                )
            };
            let message =
                format!("{} matches no row of {}", quoted(name), quoted(self.model.tables.name(table)));
            self.report(Diagnostic::error(Code::UnmatchedSelector, selector.span(), message).help(help));
        }
    }

    /// Without a `time`, no timed patch applies.
    fn read_form(
        &mut self,
        table: TableId,
        json: JsonValue<'a>,
        patches: &[Patch<'a>],
        time: Option<Time>,
        selectors: &mut Selectors<'a>,
    ) -> Arc<Row> {
        let mut draft = Draft::new(json);
        for patch in patches {
            let is_timed = patch.period.is_some();
            if is_timed && !time.is_some_and(|time| patch.is_timed_for(time)) {
                continue;
            }
            let result = patches::apply(patch.json, &mut draft);
            for selector in result.selectors {
                self.note_selector(selector, patch, selectors);
            }
            // What an untimed patch removes is noted once, with the untimed form.
            if is_timed || time.is_none() {
                for removed in &result.removed {
                    self.note_removal(table, removed, RemovalCause::Patch, patch.json.span(), patch.period);
                }
            }
            if let Some(add) = result.add_without_rows
                && !patch.is_optional
            {
                let diagnostic =
                    Diagnostic::error(Code::MisplacedKey, add, "this table has no \"rows\" to add to")
                        .related(json.span(), "the table")
                        .help("give the table \"rows\", or patch the table that it rolls");
                self.report(diagnostic);
            }
        }
        self.row(&draft, Parent::None, table)
            .unwrap_or_else(|| Arc::new(Row::new(json.span(), Source::Nothing)))
    }

    fn note_selector(&mut self, selector: SelectorUse<'a>, patch: &Patch<'_>, selectors: &mut Selectors<'a>) {
        let json = selector.json;
        let Some(name) = json.str() else { return };
        let known = selectors.entry(json.span()).or_insert(SelectorUse { json, matched: patch.is_optional });
        known.matched |= selector.matched;
        if let Some(item) = self.model.items.find(name) {
            self.add_reference(json.span(), Symbol::Item(item));
        }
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
            let item = row.text_of("item").and_then(|name| self.model.items.find(name));
            let rolled = row.text_of("table").and_then(|name| self.model.tables.find(name));
            if let Some(yields) = item.map(Removed::Item).or(rolled.map(Removed::Table)) {
                self.model.tables[table].removed.push(Removal { yields, cause, by, period });
            }
        });
    }
}
