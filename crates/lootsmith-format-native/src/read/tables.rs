//! Reads each table with its patches, or reuses it from the last load.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::{Id, Period};
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::JsonValue;

use super::definitions::{Definition, Definitions};
use super::forms::Patch;
use super::reuse::{KeptTable, KeptTables};
use super::{Reader, is_set};

impl<'a> Reader<'a> {
    pub(super) fn tables(&mut self, definitions: &Definitions<'a>, kept: &mut KeptTables) {
        let mut patches_by_table = self.patches_by_table(definitions);
        let mut earlier = std::mem::take(kept);
        earlier.forget_if_ids_differ(&self.model);
        kept.tables.reserve(definitions.tables.len());
        for (table, definition) in self.model.tables.ids().zip(definitions.tables.values()) {
            let patches = patches_by_table.remove(&table).unwrap_or_default();
            if stands_alone(definition, &patches)
                && let Some(known) = earlier.take(table, &definition.json.document().text)
            {
                self.model.tables[table].root = known.root.clone();
                self.facts.outlines.push(known.outline.clone());
                kept.tables.push(Some(known));
            } else {
                kept.tables.push(self.read_table(table, definition, &patches));
            }
        }
        self.model.patch_times.sort_unstable();
        self.model.patch_times.dedup();
    }

    /// Gives what a later load can reuse, unless reading the table had effects that reusing it would lose.
    fn read_table(
        &mut self,
        table: TableId,
        definition: &Definition<'a>,
        patches: &[Patch<'a>],
    ) -> Option<KeptTable> {
        let first_diagnostic = self.diagnostics.len();
        let first_reference = self.references.len();
        let first_allowance = self.allowances.len();

        let is_well_formed = self.files.is_well_formed(definition.json.span())
            && patches.iter().all(|patch| self.files.is_well_formed(patch.json.span()));
        let selector_uses = self.read_forms(table, definition, patches);
        self.add_selector_references(&selector_uses);
        // In JSON that has a fault, a selector may fail to match only because of that fault.
        if is_well_formed {
            self.report_selectors(table, definition.json, &selector_uses);
        }
        if !is_well_formed || self.has_errors_since(first_diagnostic) {
            self.facts.faulty.insert(table);
        }
        let outline = Arc::new(lootsmith_lint::outline(&self.model, table, &self.facts));
        self.facts.outlines.push(outline.clone());

        let is_reusable = stands_alone(definition, patches)
            && outline.is_plain()
            && self.diagnostics.len() == first_diagnostic
            && self.allowances.len() == first_allowance
            && !self.facts.faulty.contains(&table)
            && !self.facts.incomplete.contains(&table);
        if !is_reusable {
            return None;
        }
        Some(KeptTable {
            text: definition.json.document().text.clone(),
            root: self.model.tables[table].root.clone(),
            references: self.references.drain(first_reference..).collect(),
            outline,
        })
    }

    fn patches_by_table(&mut self, definitions: &Definitions<'a>) -> BTreeMap<TableId, Vec<Patch<'a>>> {
        let mut patches = BTreeMap::<TableId, Vec<Patch<'a>>>::new();
        for patch in &definitions.patches {
            let json = patch.json;
            let period = self.patch_period(json);
            self.check_before_has_add(json);
            let is_optional = is_set(json, "optional");
            if is_optional && json.text_of("table").is_none_or(|name| self.model.tables.find(name).is_none())
            {
                continue;
            }
            let Some(table) = self.named(json, "table", Self::table) else { continue };
            // A pack that replaces a table cannot fix the patches of the packs before it.
            let definition = &definitions.tables[table.index()];
            let is_replaced_later = !definition.replaces.is_empty() && patch.layer < definition.layer;
            patches.entry(table).or_default().push(Patch {
                json,
                period,
                is_optional: is_optional || is_replaced_later,
            });
        }
        patches
    }

    /// `None` for a patch that always applies.
    fn patch_period(&mut self, patch: JsonValue<'_>) -> Option<Period> {
        let from = patch.get("from").and_then(|time| self.time(time));
        let until = patch.get("until").and_then(|time| self.time(time));
        let is_reversed = from.zip(until).is_some_and(|(from, until)| from >= until);
        if is_reversed && let Some(end) = patch.get("until") {
            let message = "this patch ends before it starts, so it would never apply";
            let help = "\"until\" must be later than \"from\"; it is the first moment without the patch";
            self.report(Diagnostic::error(Code::ReversedRange, end.span(), message).help(help));
        }
        (from.is_some() || until.is_some()).then_some(Period { from, until })
    }

    fn check_before_has_add(&mut self, patch: JsonValue<'_>) {
        if let Some(before) = patch.member("before")
            && patch.get("add").is_none()
            && self.files.is_well_formed(patch.span())
        {
            let message = "\"before\" means nothing without \"add\"";
            let help = "add the rows, or remove it";
            self.report(Diagnostic::error(Code::MisplacedKey, before.key.span(), message).help(help));
        }
    }
}

/// Whether no other definition has a part in the table.
fn stands_alone(definition: &Definition<'_>, patches: &[Patch<'_>]) -> bool {
    patches.is_empty() && definition.replaces.is_empty()
}
