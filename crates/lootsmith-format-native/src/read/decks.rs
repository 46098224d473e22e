//! The ids under which a player keeps the cards that were drawn from a deck.

use std::collections::HashMap;
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::{Deck, Row, Source};

use super::Reader;
use super::drafts::Draft;

impl Reader<'_> {
    pub(super) fn deck(&self, draft: &Draft<'_>, rows: &[Arc<Row>], table: TableId) -> Deck {
        let id = draft.text_of("id").unwrap_or(self.model.tables.name(table));
        let mut uses = HashMap::<&str, usize>::new();
        let mut card_ids = Vec::with_capacity(rows.len());
        for row in rows {
            let name = self.card_name(row);
            let count = uses.entry(name).or_default();
            *count += 1;
            // No id has a "#", so these cannot be the name of another row.
            card_ids.push(if *count == 1 { name.into() } else { format!("{name}#{count}").into() });
        }
        Deck { id: id.into(), card_ids }
    }

    /// It stays the same when rows are reordered.
    fn card_name<'r>(&'r self, row: &'r Row) -> &'r str {
        row.name().unwrap_or(match &row.source {
            Source::Item(item) => self.model.items.name(*item),
            Source::Table(table) => self.model.tables.name(*table),
            Source::Script(call) => &call.name,
            Source::Nothing => "nothing",
            Source::Rows(_) | Source::Properties | Source::Unknown(_) => "rows",
        })
    }
}
