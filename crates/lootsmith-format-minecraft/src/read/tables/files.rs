//! Adds a table to the model for each table file.

use std::hash::BuildHasher;
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::{Removal, RemovalCause, Removed, Source, Table};
use lootsmith_diagnostics::{Code, Span, quoted};
use lootsmith_source::json::{Document, JsonValue};
use rustc_hash::FxBuildHasher;

use super::outer_modifiers::OuterModifiers;
use super::rows::plain_row;
use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::read::reader::{FileNotes, Reader};
use crate::vocabulary::names::TABLE_TYPES_WITHOUT_TOOL;

struct TableFile<'a> {
    table: TableId,
    document: &'a Document,
    /// The file of an earlier pack with the same id.
    replaced: Option<&'a Document>,
}

impl<'a> Reader<'a> {
    pub fn read_tables(&mut self) {
        for file in self.declare_tables() {
            if !file.document.broken {
                self.read_table_file(file.table, file.document);
            }
            if let Some(old) = file.replaced {
                self.report_replaced_table(file.table, old, file.document);
            }
        }
    }

    /// Adds every table as an empty one, so that any table can refer to any other.
    fn declare_tables(&mut self) -> Vec<TableFile<'a>> {
        let empty = Arc::new(plain_row(Span::default(), Source::Nothing));
        let mut files = Vec::new();
        for id in self.resources.ids(ResourceKind::Table) {
            let definitions = self.resources.definitions(ResourceKind::Table, id);
            let Some((current, earlier)) = definitions.split_last() else { continue };
            let whole = current.document.root().span();
            let opening_brace = Span { end: whole.start + 1, ..whole };
            let table =
                Table { origin: opening_brace, root: empty.clone(), timed: Vec::new(), removed: Vec::new() };
            files.push(TableFile {
                table: self.model.tables.insert(id, table),
                document: &current.document,
                replaced: earlier.last().map(|definition| &definition.document),
            });
        }
        files
    }

    fn read_table_file(&mut self, table: TableId, document: &Document) {
        self.notes = FileNotes::default();
        let mut root = self.table(document.root(), &OuterModifiers::default());
        let notes = std::mem::take(&mut self.notes);

        let table_type = short_id(document.root().text_of("type").unwrap_or_default());
        let lacks_tool = TABLE_TYPES_WITHOUT_TOOL.contains(&table_type);
        if lacks_tool && let Some(span) = notes.first_tool_use {
            let message =
                format!("this reads the tool, but a table of type \"{table_type}\" is rolled without one");
            let help = "for a mob's killer, use the functions and conditions for Looting; \
                        if only a block rolls this table, give it the type \"block\"";
            self.warning(Code::IgnoredFunction, span, message, help);
        }

        if let Some(rules) = root.minecraft_rules_mut() {
            rules.reads = notes.inputs_read.into_iter().collect();
            rules.doubts = notes.doubts;
            rules.lacks_tool = lacks_tool;
            rules.fingerprint = FxBuildHasher.hash_one(&document.text.content);
        }
        self.model.tables[table].root = Arc::new(root);
    }

    /// Also notes what the old table dropped, so that `why` can name the replacement.
    fn report_replaced_table(&mut self, table: TableId, old: &Document, new: &Document) {
        let origin = self.model.tables[table].origin;
        let message = format!(
            "the table {} in {} replaces the one in {}",
            quoted(self.model.tables.name(table)),
            new.text.full_path(),
            old.text.full_path()
        );
        let help = "the game drops the whole earlier table, so keep its pools unless they are meant to go; \
                    lootsmith diff shows what moved";
        self.warning(Code::OverriddenDefinition, origin, message, help);

        for value in old.root().descendants() {
            if let Some(yields) = self.entry_target(value) {
                let removal = Removal { yields, cause: RemovalCause::Override, by: origin, period: None };
                self.model.tables[table].removed.push(removal);
            }
        }
    }

    /// The item or table that a value names, if the value is such an entry.
    fn entry_target(&self, value: JsonValue<'_>) -> Option<Removed> {
        let id = full_id(value.text_of("name").or(value.text_of("value"))?);
        match short_id(value.text_of("type")?) {
            "item" => self.model.items.find(&id).map(Removed::Item),
            "loot_table" => self.model.tables.find(&id).map(Removed::Table),
            _ => None,
        }
    }
}
