//! The forms of a table: its rows without timed patches, and its rows in each period in which timed patches apply.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_core::model::{Period, Removal, RemovalCause, Removed, Row, Source, TimedRoot};
use lootsmith_core::{TableId, Time};
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::Definition;
use super::drafts::Draft;
use super::patches::Patcher;
use super::row_keys::Parent;
use super::selector_uses::SelectorUses;

pub(super) struct Patch<'a> {
    pub json: JsonValue<'a>,
    /// `None` if it always applies.
    pub period: Option<Period>,
    pub is_optional: bool,
}

impl Patch<'_> {
    /// `form` is the period of a timed form. In the other form, no timed patch applies.
    fn applies_in(&self, form: Option<Period>) -> bool {
        let Some(period) = self.period else { return true };
        form.is_some_and(|form| period.contains(form.from.unwrap_or(Time(i64::MIN))))
    }
}

impl<'a> Reader<'a> {
    /// Puts every form of the table in the model. Gives what the selectors of its patches found.
    pub(super) fn read_forms(
        &mut self,
        table: TableId,
        definition: &Definition<'a>,
        patches: &[Patch<'a>],
    ) -> SelectorUses<'a> {
        for &replaced in &definition.replaces {
            self.note_removal(table, &Draft::new(replaced), RemovalCause::Override, definition.id, None);
        }
        let json = definition.json;
        let periods = patches.iter().filter_map(|patch| patch.period);
        let times: BTreeSet<_> = periods.flat_map(|period| [period.from, period.until]).flatten().collect();
        let timed_forms = timed_forms(patches, &times);
        self.model.patch_times.extend(times);

        let patcher = patcher(self.model.tables.name(table), json, patches, &timed_forms);
        let mut uses = SelectorUses::default();
        self.model.tables[table].root = self.read_form(table, json, patches, None, &patcher, &mut uses);
        for period in timed_forms {
            let root = self.read_form(table, json, patches, Some(period), &patcher, &mut uses);
            self.model.tables[table].timed.push(TimedRoot { period, root });
        }
        uses
    }

    fn read_form(
        &mut self,
        table: TableId,
        json: JsonValue<'a>,
        patches: &[Patch<'a>],
        form: Option<Period>,
        patcher: &Patcher,
        uses: &mut SelectorUses<'a>,
    ) -> Arc<Row> {
        let mut draft = Draft::new(json);
        for patch in patches.iter().filter(|patch| patch.applies_in(form)) {
            let result = patcher.apply(patch.json, &mut draft);
            uses.add(&result.selectors, patch);
            // What an untimed patch removes is noted once, with the untimed form.
            if patch.period.is_some() || form.is_none() {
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
            } else if row.has_key("properties") {
                self.facts.incomplete.insert(table);
            }
        });
    }
}

/// The periods between these times in which a timed patch applies.
fn timed_forms(patches: &[Patch<'_>], times: &BTreeSet<Time>) -> Vec<Period> {
    let mut forms = Vec::new();
    let mut from = None;
    for until in times.iter().copied().map(Some).chain([None]) {
        let form = Period { from, until };
        if patches.iter().any(|patch| patch.period.is_some() && patch.applies_in(Some(form))) {
            forms.push(form);
        }
        from = until;
    }
    forms
}

/// A selector that is an `id` or an item in one form is only that in every form. So all forms are tried first.
fn patcher(table_name: &str, json: JsonValue<'_>, patches: &[Patch<'_>], timed_forms: &[Period]) -> Patcher {
    if patches.is_empty() {
        return Patcher::default();
    }
    let trial = Patcher::default();
    let mut uses = SelectorUses::default();
    for form in [None].into_iter().chain(timed_forms.iter().copied().map(Some)) {
        let mut draft = Draft::new(json);
        for patch in patches.iter().filter(|patch| patch.applies_in(form)) {
            uses.add(&trial.apply(patch.json, &mut draft).selectors, patch);
        }
    }
    Patcher { table_name: table_name.to_owned(), by_source: uses.unmatched().map(JsonValue::span).collect() }
}
