//! Generates decks, and the cards that the first player has drawn.

use super::{Generator, Place};
use crate::catalogue::CARD_COUNTS;
use crate::event::MOST_ROWS;
use crate::spec::{Number, Row, Source};

impl Generator {
    pub(super) fn deck(&mut self, table: usize, depth: usize, id: Option<usize>) -> Source {
        let deck = self.deck_ids.len();
        self.deck_ids.push(id);
        let mut rows = self.rows(table, depth, Place::Deck);
        // The engine merges only plain cards.
        if self.with_percent(40) {
            for row in rows.iter_mut().filter(|row| matches!(row.source, Source::Item(_) | Source::Nothing)) {
                let source = std::mem::take(&mut row.source);
                *row = Row { number: row.number, weight: row.weight, source, ..Row::default() };
            }
        }
        Source::Deck { rows, deck, distinct: self.with_percent(20) }
    }

    pub(super) fn card_count(&mut self) -> Number {
        if self.with_percent(10) {
            Number::Formula(&CARD_COUNTS[self.below(CARD_COUNTS.len())])
        } else {
            Number::Whole(self.pick(&[1, 1, 1, 1, 2, 2, 3, 0]))
        }
    }

    pub(super) fn cards_drawn(&mut self, tables: &[Row]) -> [u64; MOST_ROWS] {
        let mut drawn = [0; MOST_ROWS];
        let mut rows = tables.iter().flat_map(Row::with_inner_rows);
        if let Some(deck) = rows.find(|row| matches!(row.source, Source::Deck { deck: 0, .. }))
            && self.with_percent(40)
        {
            for cards in &mut drawn[..deck.children().len()] {
                *cards = self.pick(&[0, 0, 1, 1, 3]);
            }
        }
        drawn
    }
}
