//! The odds of the ways in which a group chooses among its rows.

use std::rc::Rc;

use super::{Evaluated, Evaluator};
use crate::model::Mode;
use crate::odds::gated::{EqualRows, average_shares};
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::shares::PityProgress;
use crate::plan::{BoundPity, Gate, Group, NodeId, PlanNode};

impl<M: Measure> Evaluator<M> {
    pub(super) fn group(&self, group: &Group, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        match group.mode {
            Mode::Each => self.each(&group.children, state, live),
            Mode::First => self.first(&group.children, state, live),
            Mode::Weighted | Mode::Deck => match &group.deck {
                Some(deck) => self.draw_card(deck, state, live),
                None => self.weighted(group, state, live),
            },
        }
    }

    /// Tests the gates of one row, and runs the row if it is open.
    pub(super) fn test_and_run(&self, id: NodeId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        self.first(&[id], state, live)
    }

    /// Whether the row passes the gates that take no draw.
    pub(super) fn may_try(&self, node: &PlanNode, state: &SlotState) -> bool {
        matches!(node.gate, Gate::Open) && self.copies_left(node, state) > 0
    }

    fn copies_left(&self, node: &PlanNode, state: &SlotState) -> u64 {
        node.exclusions().map(|slot| self.prepared.copies_left(state, slot)).min().unwrap_or(1)
    }

    fn each(&self, children: &[NodeId], state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let touched: Vec<_> = children.iter().map(|child| self.prepared.touched_by_row(*child)).collect();
        self.sequence(&touched, state, live, &|index, state, live| {
            self.test_and_run(children[index], state, live)
        })
    }

    /// The first open row runs. Row n does so with the chance (1 − c₁) × … × (1 − cₙ₋₁) × cₙ.
    fn first(&self, children: &[NodeId], state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        self.budget().spend(30 + children.len())?;
        let missed = self.after_misses(children, state);
        let mut mixture = self.mixture();
        let mut all_closed = 1.0;
        for &child in children {
            let node = self.node(child);
            if let Gate::Broken(fault) = &node.gate {
                mixture.add(&self.fail(fault), all_closed)?;
                return Ok(Rc::new(mixture.finish()));
            }
            if !self.may_try(node, state) {
                continue;
            }
            let chance = match node.pity {
                Some(BoundPity { slot, pity }) => pity.chance(node.chance, state.get(slot)),
                None => node.chance,
            };
            let is_only_alternative = chance >= 1.0 && all_closed >= 1.0 && mixture.is_empty();
            if is_only_alternative {
                return self.run(child, &missed, live);
            }
            if chance > 0.0 {
                let chosen = self.run(child, &missed, live)?;
                mixture.add(&chosen, all_closed * chance)?;
            }
            all_closed *= 1.0 - chance;
            if all_closed <= 0.0 {
                break;
            }
        }
        mixture.add(&self.nothing(&missed, live), all_closed)?;
        Ok(Rc::new(mixture.finish()))
    }

    fn weighted(&self, group: &Group, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        if let Some(weights) = &group.fixed {
            return self.choose_by_shares(&group.children, weights.chances(), state, live);
        }
        let mut children = Vec::new();
        let mut rows = Vec::new();
        for &child in &group.children {
            let node = self.node(child);
            if self.may_try(node, state) {
                let pity =
                    node.pity.map(|BoundPity { slot, pity }| PityProgress { pity, misses: state.get(slot) });
                children.push(child);
                let count = self.copies_left(node, state);
                rows.push(EqualRows { weight: node.weight, chance: node.chance, pity, count });
            }
        }
        let shares = average_shares(&rows, group.out_of, self.budget())?;
        self.choose_by_shares(&children, &shares, state, live)
    }

    /// `shares` has a chance for each child, and last the chance of no row.
    fn choose_by_shares(
        &self,
        children: &[NodeId],
        shares: &[f64],
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        let missed = self.after_misses(children, state);
        let mut mixture = self.mixture();
        for (&child, &share) in children.iter().zip(shares) {
            if share > 0.0 {
                let chosen = self.run(child, &missed, live)?;
                mixture.add(&chosen, share)?;
            }
        }
        mixture.add(&self.nothing(&missed, live), shares[children.len()])?;
        Ok(Rc::new(mixture.finish()))
    }

    /// The state after a miss for each of these rows that has pity. The row that then runs resets its own counter.
    fn after_misses(&self, children: &[NodeId], state: &SlotState) -> SlotState {
        let mut missed = state.clone();
        for &child in children {
            let node = self.node(child);
            if let Some(BoundPity { slot, pity }) = node.pity
                && self.may_try(node, state)
            {
                let misses = state.get(slot).saturating_add(1);
                self.prepared.write(&mut missed, slot, misses.min(pity.saturation()));
            }
        }
        missed
    }
}
