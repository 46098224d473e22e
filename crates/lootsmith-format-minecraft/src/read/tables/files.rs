//! Adds a table to the model for each table file.

use std::hash::BuildHasher;
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::Row;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::minecraft::{Condition, MinecraftRules};
use lootsmith_core::model::minecraft::{EventContext, Parameter};
use lootsmith_core::model::{Removal, RemovalCause, Removed, Source, Table};
use lootsmith_diagnostics::{Code, Span, is_one_typo, quoted};
use lootsmith_format::Symbol;
use lootsmith_source::json::{Document, JsonValue};
use rustc_hash::FxBuildHasher;

use super::outer_modifiers::OuterModifiers;
use super::rows::plain_row;
use crate::ids::GAME_NAMESPACE;
use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::conditions::logic::never;
use crate::read::inputs::names::KILLED_BY_PLAYER;
use crate::read::reader::Reader;
use crate::resources::Definition;
use crate::vocabulary::contexts;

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

    /// Notes that a pool or an entry depends on luck.
    pub(super) fn read_luck(&mut self, user: Span) {
        self.notes.inputs_read.insert(LUCK);
        self.has(Parameter::Luck, user);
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

    /// A table in the game's namespace that replaces nothing, and that no file names, is probably meant to replace one.
    pub fn report_missed_overrides(&mut self) {
        let resources = self.resources;
        let is_of_game = |id: &&str| {
            resources
                .definitions(ResourceKind::Table, id)
                .iter()
                .any(|file| resources.is_in_game(file.origin()))
        };
        let ids = resources.ids_starting_with(ResourceKind::Table, format!("{GAME_NAMESPACE}:"));
        let (of_game, added): (Vec<_>, Vec<_>) = ids.partition(is_of_game);
        for id in added {
            let Some(table) = self.model.tables.find(id) else { continue };
            let Some(meant) = self.suggester.closest(id, of_game.iter().copied()) else { continue };
            let is_named =
                || self.references.iter().any(|reference| reference.symbol == Symbol::Table(table));
            if is_one_typo(id, meant) && !is_named() {
                let message = format!("the game has no table {}, so this replaces nothing", quoted(id));
                let help = format!("did you mean to name the file for {}?", quoted(meant));
                self.warning(Code::StrayFile, self.model.tables[table].origin, message, help);
            }
        }
    }

    /// It also reports what the file asks for and its events never have.
    fn event_context(&mut self, table_type: &str) -> EventContext {
        let lacks = contexts::lacks(table_type, self.version, self.resources.mods.has_forge);
        for &parameter in &lacks {
            let Some(&span) = self.notes.first_uses.get(&parameter) else { continue };
            let message = format!(
                "a table of type \"{table_type}\" is rolled with no {}, so {}",
                parameter.noun(),
                result_without(parameter)
            );
            let code =
                if parameter == Parameter::Tool { Code::IgnoredFunction } else { Code::MissingContext };
            self.warning(code, span, message, help_without(parameter));
        }
        if table_type != "entity" {
            return EventContext { lacks, luck_needs: None };
        }
        // A mob's drops get the luck of the player who killed it.
        if self.notes.inputs_read.contains(&LUCK) {
            self.flag_input(KILLED_BY_PLAYER);
        }
        EventContext { lacks, luck_needs: self.model.inputs.find(KILLED_BY_PLAYER) }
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

fn result_without(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::Luck => "luck changes nothing here",
        Parameter::ExplosionRadius => "this changes nothing",
        Parameter::Tool | Parameter::Attacker => "this finds no enchantment and matches nothing",
        _ => "a test of it fails",
    }
}

fn help_without(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::Tool => {
            "for a mob's killer, use the functions and conditions for Looting; \
             if only a block rolls this table, give it the type \"block\""
        }
        Parameter::Attacker => {
            "for the tool that breaks a block, use \"apply_bonus\", \"table_bonus\" or \"match_tool\""
        }
        Parameter::Luck => {
            "only chests, fishing, archaeology, vaults and a player's kills have luck; Fortune is not luck"
        }
        _ => "remove it, or give the table the type of the event that rolls it",
    }
}
