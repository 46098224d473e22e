//! Tables that replace those of earlier packs, or that are meant to.

use lootsmith_core::TableId;
use lootsmith_core::model::{Removal, RemovalCause, Removed};
use lootsmith_diagnostics::{Code, is_one_typo, quoted};
use lootsmith_format::Symbol;
use lootsmith_source::json::{Document, JsonValue};

use crate::ids::{GAME_NAMESPACE, full_id, short_id};
use crate::layout::ResourceKind;
use crate::read::reader::Reader;

impl Reader<'_> {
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

    /// Also notes what the old table dropped, so that `why` can name the replacement.
    pub(super) fn report_replaced_table(&mut self, table: TableId, old: &Document, new: &Document) {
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
