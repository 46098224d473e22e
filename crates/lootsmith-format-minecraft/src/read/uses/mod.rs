//! The places outside the tables that name a table.

mod commands;
mod json_files;
mod structures;

use std::collections::BTreeSet;

use lootsmith_core::TableId;
use lootsmith_core::model::{Destination, TableUse};
use lootsmith_diagnostics::{Code, Span, quoted};
use lootsmith_format::{Reference, Symbol};

use crate::ids::{is_valid_id, short_id};
use crate::layout::ResourceKind;
use crate::read::reader::Reader;
use crate::versions::V26_3;
use crate::vocabulary::containers;

const KINDS: [ResourceKind; 6] = [
    ResourceKind::Structure,
    ResourceKind::Function,
    ResourceKind::Advancement,
    ResourceKind::ProcessorList,
    ResourceKind::TemplatePool,
    ResourceKind::TrialSpawner,
];

/// People give these ids on purpose, so that nothing drops.
const IDS_FOR_NOTHING: [&str; 3] = ["minecraft:", "minecraft:empty", "minecraft:none"];

impl Reader<'_> {
    pub fn read_uses(&mut self) {
        for kind in KINDS {
            for id in self.resources.ids(kind) {
                let Some(file) = self.resources.in_effect(kind, id) else { continue };
                self.in_file(file, |reader, root| match kind {
                    ResourceKind::Structure => reader.read_structure(file),
                    ResourceKind::Function => reader.read_function(&file.document.text),
                    _ => reader.read_uses_in_json(kind, root),
                });
            }
        }
        let mut seen = BTreeSet::new();
        self.model.table_uses.retain(|found| seen.insert((found.table, found.origin, found.destination)));
    }

    /// `kind` says what names the table, such as "structure".
    pub fn use_table(&mut self, id: &str, span: Span, kind: &'static str, destination: Destination) {
        if let Some(table) = self.named_table(id, span, kind) {
            self.add_use(table, span, kind, destination);
        }
    }

    pub fn add_use(&mut self, table: TableId, origin: Span, kind: &'static str, destination: Destination) {
        self.model.table_uses.push(TableUse { table, origin, kind, destination });
    }

    /// For a condition that only compares the id. It may be about a mod that is not installed.
    pub fn watched_table(&mut self, id: &str, span: Span) -> Option<TableId> {
        if self.resources.has_all_files_for(id) {
            self.named_table(id, span, "condition")
        } else {
            self.model.tables.find(id)
        }
    }

    fn named_table(&mut self, id: &str, span: Span, kind: &str) -> Option<TableId> {
        if let Some(table) = self.model.tables.find(id) {
            self.references.push(Reference { span, symbol: Symbol::Table(table) });
            return Some(table);
        }
        if IDS_FOR_NOTHING.contains(&id) {
            return None;
        }
        if is_valid_id(id) && !self.resources.has_all_files_for(id) {
            self.report_missing_pack("table", id, span);
            return None;
        }
        let is_refused = kind == ResourceKind::Advancement.noun() && self.version.is_at_least(V26_3);
        let message = format!("this {kind} names the table {}, which does not exist", quoted(id));
        let help = self.help_for_missing(ResourceKind::Table, id);
        self.report(is_refused, Code::UnknownTable, span, message, help);
        None
    }
}

/// Whether the text under this key of some NBT is the id of a table. `parent` is the key above it.
fn names_a_table(parent: &str, key: &str) -> bool {
    match key {
        "LootTable" | "DeathLootTable" | "override_loot_table_to_display" | "items_to_drop_when_ominous" => {
            true
        }
        "loot_table" => matches!(short_id(parent), "config" | "equipment" | "container_loot"),
        "data" => parent == "loot_tables_to_eject",
        _ => false,
    }
}

/// `holder` is the id of the block or the entity that has the key.
fn destination(key: &str, holder: Option<&str>) -> Destination {
    // No container of the game holds more than a chest.
    let slots = containers::slots(short_id(holder.unwrap_or("chest"))).filter(|_| key == "LootTable");
    slots.map_or(Destination::Open, |slots| Destination::Container { slots })
}
