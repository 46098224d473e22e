//! Draws one card from a deck.

use lootsmith_diagnostics::wording::{percent, plural};

use super::{Chosen, Rolled, Run};
use crate::plan::{Card, Deck, NodeId, PlanNode};
use crate::roll::observer::Observer;
use crate::roll::trace::Kind;

impl<O: Observer> Run<'_, O> {
    /// Tests every row, shuffles if no open card is left, and then chooses among the open cards.
    pub(super) fn draw_card(&mut self, parent: &PlanNode, deck: &Deck) -> Rolled<Option<NodeId>> {
        let mut open = Vec::with_capacity(deck.cards.len());
        for card in &deck.cards {
            let node = &self.plan.nodes[card.node];
            if self.may_try(node)? && self.passes(node, node.chance, None) {
                open.push(card);
            }
        }
        if open.iter().all(|card| self.cards_left(card) == 0) {
            self.shuffle(parent, deck);
        }

        self.state.shares.clear();
        for card in &open {
            self.state.shares.push(self.cards_left(card) as f64);
        }
        let Chosen { outcome, draw } = self.choose_by_shares();
        let chosen = open.get(outcome as usize);
        if O::TRACES {
            self.explain_cards(&open);
            self.explain_choice(parent, chosen.map(|card| card.node), draw);
        }

        let Some(card) = chosen else { return Ok(None) };
        self.state.slots[card.slot] += 1;
        Ok(Some(card.node))
    }

    fn cards_left(&self, card: &Card) -> u64 {
        card.count.saturating_sub(self.state.slots[card.slot])
    }

    fn shuffle(&mut self, parent: &PlanNode, deck: &Deck) {
        self.observer
            .line(Kind::Note, parent.row.origin, || "no open card is left, so the deck is shuffled".into());
        self.state.slots[deck.shuffled] = 1;
        for card in &deck.cards {
            self.state.slots[card.slot] = 0;
        }
    }

    fn explain_cards(&mut self, open: &[&Card]) {
        let plan = self.plan;
        let total = self.state.shares.iter().sum::<f64>().max(1.0);
        for card in open {
            let row = &plan.nodes[card.node].row;
            let left = self.cards_left(card);
            self.observer.line(Kind::Weight, row.origin, || {
                let share = percent(left as f64 / total);
                format!("{}: {left} of {} left, {share}", row.label(plan.model()), plural(card.count, "card"))
            });
        }
    }
}
