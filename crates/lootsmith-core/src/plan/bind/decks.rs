//! Binds the cards of a deck.

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::{grouped, number};

use super::Binder;
use crate::model::{self, Fault, limits};
use crate::plan::node::{Card, Deck, NodeId, PlanNode};
use crate::plan::slot::SlotKind;

impl Binder<'_> {
    /// A closed row gets a slot too, since a shuffle puts its cards back.
    pub(super) fn deck(&mut self, source: &model::Deck, children: &[NodeId]) -> Result<Deck, Box<Fault>> {
        let shuffled = self.add_slot(SlotKind::Shuffled, &source.id);
        let mut cards = Vec::with_capacity(children.len());
        for (&node, card_id) in children.iter().zip(&source.card_ids) {
            let count = card_count(&self.plan.nodes[node])?;
            let slot = self.add_slot(SlotKind::Card, &source.id);
            self.plan.slots[slot].card_id = Some(card_id.clone());
            cards.push(Card { node, slot, count });
        }
        Ok(Deck { cards, shuffled })
    }
}

/// Rounding here would change the odds silently.
fn card_count(node: &PlanNode) -> Result<u64, Box<Fault>> {
    let origin = node.row.weight.origin;
    let count = node.weight.round();
    if count > limits::CARDS as f64 {
        let message = format!("a row of a deck may have at most {} cards", grouped(limits::CARDS));
        return Err(Fault::new(Code::Limit, origin, message).help("lower its weight"));
    }
    if (node.weight - count).abs() > 1e-9 {
        let weight = number(node.weight);
        let message =
            format!("in a deck the weight is the number of cards, so it must be whole, not {weight}");
        return Err(Fault::new(Code::FormulaResult, origin, message).help(
            "wrap a formula in floor(…), ceiling(…) or round(…), and let a patch scale it to a whole number",
        ));
    }
    Ok(count as u64)
}
