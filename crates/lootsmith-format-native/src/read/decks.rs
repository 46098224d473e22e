//! Decks: the keys that their rows cannot have, and the ids under which a player keeps the drawn cards.

use std::collections::HashMap;
use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::{Deck, Row, Source, limits};
use lootsmith_diagnostics::wording::{grouped, significant};
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};

use super::Reader;
use super::drafts::{Draft, Scale};
use super::row_keys::RowKeys;

/// The rows of a deck that have one name.
struct Namesakes {
    first: Span,
    count: usize,
}

impl Reader<'_> {
    pub(super) fn deck(&mut self, draft: &Draft<'_>, rows: &[Arc<Row>], table: TableId) -> Deck {
        // Rows that a patch adds come last, so that they never take the id of a card that players have drawn.
        let rank = |row: &Row| (row.name().is_none(), !draft.json.span().contains(row.origin), row.origin);
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by_key(|index| rank(&rows[*index]));

        let mut by_name = HashMap::<Arc<str>, Namesakes>::new();
        let mut card_ids = vec![Arc::<str>::from(""); rows.len()];
        for index in order {
            let row = &rows[index];
            let name: Arc<str> = self.card_name(row).into();
            let namesakes = by_name.entry(name.clone()).or_insert(Namesakes { first: row.origin, count: 0 });
            namesakes.count += 1;
            if namesakes.count == 1 {
                card_ids[index] = name;
                continue;
            }
            // No id has a "#", so this cannot be the name of another row.
            card_ids[index] = format!("{name}#{}", namesakes.count).into();
            // A source with a fault is read as "nothing", and two equal ids are an error of their own.
            if row.name().is_none() && !self.facts.faulty.contains(&table) {
                self.report(ambiguous_card(&name, namesakes.first, row.origin));
            }
        }
        let id = draft.text_of("id").unwrap_or(self.model.tables.name(table));
        Deck { id: id.into(), card_ids }
    }

    pub(super) fn check_card_keys(&mut self, keys: &RowKeys<'_>) {
        if let Some(pity) = keys.pity {
            let message = "a row of a deck cannot have pity";
            let help =
                "remove it: every card comes before the deck is shuffled, which already limits bad luck";
            self.report(Diagnostic::error(Code::InvalidPity, pity.key.span(), message).help(help));
        }
        if let Some(luck_scale) = keys.luck_scale {
            let help = "for more cards with more luck, write a \"weight\" such as \"1 + floor(luck)\"";
            self.report_misplaced(luck_scale, "in a deck", help);
        }
        if let Some(chance) = keys.chance
            && keys.weight.is_none()
            && keys.pity.is_none()
            && !keys.has_unknown_key
        {
            let message = "in a deck this chance only lets the row compete, with one card";
            let help = "write its number of cards as \"weight\"; to keep both steps, write both";
            self.report(
                Diagnostic::error(Code::ChanceWithoutWeight, chance.value.span(), message).help(help),
            );
        }
    }

    /// The result of a formula is checked when the table is bound.
    pub(super) fn check_card_count(&mut self, row: &Row, scale: Option<Scale>) {
        let Some(count) = row.weight.literal() else { return };
        let span = scale.map_or(row.weight.origin, |scale| scale.origin);
        let mut diagnostic = if count.round() > limits::CARDS as f64 {
            let message = format!("a row of a deck may have at most {} cards", grouped(limits::CARDS));
            Diagnostic::error(Code::Limit, span, message).help("lower its weight")
        } else if (count - count.round()).abs() > 1e-9 {
            let count = significant(count, 12);
            let message =
                format!("in a deck the weight is the number of cards, so it must be whole, not {count}");
            let help = match scale {
                Some(_) => "use \"set\" to give the row a whole \"weight\"",
                None => "multiply all the weights until they are whole; that makes the deck larger",
            };
            Diagnostic::error(Code::WrongType, span, message).help(help)
        } else {
            return;
        };
        if scale.is_some() {
            diagnostic = diagnostic.related(row.weight.origin, "this is scaled");
        }
        self.report(diagnostic);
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

fn ambiguous_card(name: &str, first: Span, later: Span) -> Diagnostic {
    let message = format!(
        "another row of this deck is also saved as {}, so an edit can mix up their drawn cards",
        quoted(name)
    );
    Diagnostic::warning(Code::AmbiguousCard, later, message)
        .related(first, "the other")
        .help("give this row an \"id\"; for equal cards, write one row with a larger \"weight\"")
}
