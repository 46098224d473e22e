//! Adds a table to the model for each table file.

use std::hash::BuildHasher;
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::minecraft::{Condition, MinecraftRules};
use lootsmith_core::model::{Row, Source, Table};
use lootsmith_diagnostics::Span;
use rustc_hash::FxBuildHasher;

use super::outer_modifiers::OuterModifiers;
use super::rows::plain_row;
use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::conditions::logic::never;
use crate::read::reader::Reader;
use crate::resources::Definition;

impl<'a> Reader<'a> {
    /// Adds every table as an empty one, so that any file can refer to any table. The author's own come first.
    pub fn declare_tables(&mut self) {
        let resources = self.resources;
        let last_file = |id| Some((id, resources.definitions(ResourceKind::Table, id).last()?));
        let files = resources.ids(ResourceKind::Table).filter_map(last_file);
        let (base, own): (Vec<_>, Vec<_>) = files.partition(|(_, file)| resources.is_in_base(file.origin()));
        self.model.own_table_count = Some(own.len());
        for (id, file) in own.into_iter().chain(base) {
            let whole = file.document.root().span();
            let origin = Span { end: whole.end.min(whole.start + 1), ..whole };
            let root = Arc::new(plain_row(origin, Source::Nothing));
            self.model.tables.insert(id, Table { origin, root, timed: Vec::new(), removed: Vec::new() });
        }
    }

    pub fn read_tables(&mut self) {
        for id in self.resources.ids(ResourceKind::Table) {
            let Some(table) = self.model.tables.find(id) else { continue };
            match self.resources.in_effect(ResourceKind::Table, id) {
                Some(file) => self.read_table_file(table, file),
                None => self.close_table(table, "loading the file"),
            }
            if let [.., old, new] = self.resources.definitions(ResourceKind::Table, id) {
                self.report_replaced_table(table, &old.document, &new.document);
            }
        }
    }

    fn read_table_file(&mut self, table: TableId, file: &'a Definition) {
        let (root, notes) = self.in_file(file, |reader, json| {
            let json = reader.if_loaded(json, Place::OtherFile)?;
            let table_type = short_id(json.text_of("type").unwrap_or("generic"));
            reader.notes.table_type = table_type.to_owned();
            let root = reader.table(json, &OuterModifiers::default());
            Some((root, reader.event_context(table_type)))
        });
        let Some((mut root, context)) = root else { return self.close_table(table, "the load condition") };
        if let Some(rules) = root.minecraft_rules_mut() {
            rules.reads = notes.inputs_read.into_iter().collect();
            rules.doubts = notes.doubts.into_iter().collect();
            rules.context = context;
            rules.fingerprint = FxBuildHasher.hash_one(&file.document.text.content);
        }
        self.model.tables[table].root = Arc::new(root);
    }

    /// For a table that the game does not load. A trace says that `cause` fails.
    fn close_table(&mut self, table: TableId, cause: &str) {
        let origin = self.model.tables[table].origin;
        let condition = Condition { origin, name: cause.into(), test: Arc::new(never()) };
        let rules = MinecraftRules { conditions: vec![condition], ..MinecraftRules::default() };
        self.model.tables[table].root = Arc::new(Row::with_minecraft_rules(origin, Source::Nothing, rules));
    }
}
