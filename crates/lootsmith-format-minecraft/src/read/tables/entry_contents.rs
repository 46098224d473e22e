//! What an entry without children drops: an item, the items of a tag, or other tables.

use lootsmith_core::ItemId;
use lootsmith_core::model::minecraft::MinecraftRules;
use lootsmith_core::model::{Row, Source};
use lootsmith_diagnostics::{Span, quoted};
use lootsmith_format::{Reference, Symbol};
use lootsmith_source::json::JsonValue;

use super::outer_modifiers::OuterModifiers;
use super::rows::plain_row;
use crate::ids::{AIR, full_id};
use crate::layout::ResourceKind;
use crate::read::json::{SpannedText, TypeName};
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::versions::{V1_20_5, V1_21_2, V26_3};
use crate::vocabulary::changes;

impl Reader<'_> {
    /// A row for each item or table.
    pub(super) fn entry_contents(
        &mut self,
        entry_type: &TypeName,
        entry: JsonValue<'_>,
        outer: &OuterModifiers<'_>,
    ) -> Vec<Row> {
        let origin = entry.span();
        match entry_type {
            TypeName::Known("item") => self.item_entry(entry, outer),
            TypeName::Known("tag") => self.tag_entry(entry, outer),
            TypeName::Known("loot_table") => self.table_entry(entry, outer),
            TypeName::Known("empty") => vec![plain_row(origin, Source::Nothing)],
            // That leaves `dynamic` and `slots`.
            TypeName::Known(type_name) => {
                if *type_name == "dynamic" {
                    self.required_text(entry, "name");
                }
                let name = quoted(entry.text_of("name").unwrap_or(type_name));
                let what =
                    format!("the {type_name} entry {name}, which comes from the block or an inventory");
                vec![plain_row(origin, Source::Unknown(what.into()))]
            }
            TypeName::Unknown(what) => vec![plain_row(origin, Source::Unknown(what.clone()))],
        }
    }

    fn item_entry(&mut self, entry: JsonValue<'_>, outer: &OuterModifiers<'_>) -> Vec<Row> {
        let Some(name) = self.required_text(entry, "name") else { return Vec::new() };
        let item = self.item(name.text, name.span);
        vec![self.item_row(item, entry.span(), outer)]
    }

    fn tag_entry(&mut self, entry: JsonValue<'_>, outer: &OuterModifiers<'_>) -> Vec<Row> {
        self.check_key_versions(entry, changes::TAG_ENTRY_KEYS);
        let Some(names) = self.required_current(entry, &["name", "items"], changes::TAG_ENTRY_KEYS) else {
            return Vec::new();
        };
        let is_name = entry.get("name").is_some_and(|name| name.span() == names.span());
        let members = self.id_set(
            ResourceKind::ItemTag,
            names,
            if is_name { IdSyntax::TagsOnly } else { IdSyntax::IdsOrTags },
        );

        let mut rows = Vec::new();
        for id in &members.ids {
            let item = self.unchecked_item(id);
            rows.push(self.item_row(item, entry.span(), outer));
        }
        if let Some(what) = members.unknown {
            rows.push(plain_row(entry.span(), Source::Unknown(what)));
        }
        rows
    }

    fn item_row(&self, item: ItemId, origin: Span, outer: &OuterModifiers<'_>) -> Row {
        if self.model.items.name(item) == AIR {
            return plain_row(origin, Source::Nothing);
        }
        let rules = MinecraftRules { becomes: outer.products_of(item), ..MinecraftRules::default() };
        Row::with_minecraft_rules(origin, Source::Item(item), rules)
    }

    /// Each table is given by its id, or is written in place.
    fn table_entry(&mut self, entry: JsonValue<'_>, outer: &OuterModifiers<'_>) -> Vec<Row> {
        self.check_key_versions(entry, changes::TABLE_ENTRY_KEYS);
        let Some(tables) = self.required_current(entry, &["value", "name"], changes::TABLE_ENTRY_KEYS) else {
            return Vec::new();
        };
        let is_too_new = (tables.is_array() && self.version.is_before(V26_3))
            || (tables.is_object() && self.version.is_before(V1_20_5));
        if is_too_new {
            self.text(Some(tables));
        }
        let transforms = outer.may_change_items();
        let mut rows = Vec::new();
        for table in tables.one_or_many() {
            if !table.is_object()
                && let Some(name) = self.text(Some(table))
            {
                for source in self.table_sources(table, name) {
                    let rules = MinecraftRules { transforms, ..MinecraftRules::default() };
                    rows.push(Row::with_minecraft_rules(name.span, source, rules));
                }
            } else {
                rows.push(self.table(table, outer));
            }
        }
        rows
    }

    /// One table, or from 26.3 those of a tag.
    fn table_sources(&mut self, value: JsonValue<'_>, name: SpannedText<'_>) -> Vec<Source> {
        if !name.text.starts_with('#') || self.version.is_before(V26_3) {
            return vec![self.table_reference(&full_id(name.text), name.span)];
        }
        let members = self.id_set(ResourceKind::TableTag, value, IdSyntax::IdsOrTags);
        let known: Vec<_> = members.ids.iter().map(|id| self.table_reference(id, name.span)).collect();
        known.into_iter().chain(members.unknown.map(Source::Unknown)).collect()
    }

    pub(super) fn table_reference(&mut self, id: &str, span: Span) -> Source {
        if let Some(table) = self.model.tables.find(id) {
            self.references.push(Reference { span, symbol: Symbol::Table(table) });
            return Source::Table(table);
        }
        if id == "minecraft:empty" && !self.version.is_at_least(V1_21_2) {
            return Source::Nothing;
        }
        self.missing_file(ResourceKind::Table, id, span).map_or(Source::Nothing, Source::Unknown)
    }
}
