//! The odds of each way in which a group chooses among its rows.

use std::rc::Rc;

use super::{Evaluated, Evaluator, Live};
use crate::model::Mode;
use crate::odds::gated::{Contender, average_shares};
use crate::odds::measure::Measure;
use crate::odds::outcome::State;
use crate::plan::{Gate, Group, NodeId, PlanNode};

impl<M: Measure> Evaluator<M> {
    pub(super) fn group(&self, group: &Group, state: &State, live: &Live) -> Evaluated<M> {
        let children = &group.children;
        match group.mode {
            Mode::First => self.first(children, state, live),
            Mode::Weighted => self.weighted(group, state, live),
            Mode::Each => {
                let touches: Vec<_> = children.iter().map(|child| self.stage.touches(*child)).collect();
                self.sequence(&touches, state, live, &|index, state, live| {
                    self.first(&children[index..=index], state, live)
                })
            }
        }
    }

    /// Whether the gates that take no draw pass.
    pub(super) fn may_try(&self, node: &PlanNode, state: &State) -> bool {
        matches!(node.gate, Gate::Open) && node.exclusions().all(|slot| self.stage.read(state, slot) == 0)
    }

    /// The state after a failed try for each of these rows that has pity.
    fn after_misses(&self, children: &[NodeId], state: &State) -> State {
        let mut missed = state.clone();
        for node in children.iter().map(|child| &self.stage.plan.nodes[*child]) {
            if let Some((slot, pity)) = node.pity.filter(|_| self.may_try(node, state)) {
                let misses = self.stage.read(state, slot).saturating_add(1);
                self.stage.write(&mut missed, slot, misses.min(pity.saturation()));
            }
        }
        missed
    }

    /// The first open row. With one row, this is also how `each`, tables and fallbacks test theirs.
    pub(super) fn first(&self, children: &[NodeId], state: &State, live: &Live) -> Evaluated<M> {
        self.stage.findings.budget.spend(children.len())?;
        let missed = self.after_misses(children, state);
        let (mut mixture, mut rest) = (self.mixture(), 1.0);
        for &child in children {
            let node = &self.stage.plan.nodes[child];
            if let Gate::Broken(fault) = &node.gate {
                mixture.add(&*self.fail(fault)?, rest)?;
                return Ok(Rc::new(mixture.finish()));
            }
            if !self.may_try(node, state) {
                continue;
            }
            let chance = node
                .pity
                .map_or(node.chance, |(slot, pity)| pity.chance(node.chance, self.stage.read(state, slot)));
            if chance >= 1.0 && rest >= 1.0 && mixture.is_untouched() {
                return self.run(child, &missed, live);
            }
            if chance > 0.0 {
                mixture.add(&*self.run(child, &missed, live)?, rest * chance)?;
            }
            rest *= 1.0 - chance;
            if rest <= 0.0 {
                break;
            }
        }
        mixture.add(&self.nothing(&missed, live), rest)?;
        Ok(Rc::new(mixture.finish()))
    }

    fn weighted(&self, group: &Group, state: &State, live: &Live) -> Evaluated<M> {
        let nodes = &self.stage.plan.nodes;
        let (open, shares) = match &group.fixed {
            Some(weights) => (group.children.clone(), weights.chances().to_vec()),
            None => {
                let open: Vec<_> =
                    group.children.iter().copied().filter(|id| self.may_try(&nodes[*id], state)).collect();
                let contender = |id: &NodeId| {
                    let PlanNode { weight, chance, pity, .. } = nodes[*id];
                    let pity = pity.map(|(slot, pity)| (pity, self.stage.read(state, slot)));
                    Contender { weight, chance, pity, rows: 1 }
                };
                let contenders: Vec<_> = open.iter().map(contender).collect();
                let shares = average_shares(&contenders, group.out_of, &self.stage.findings.budget)?;
                (open, shares)
            }
        };
        let missed = self.after_misses(&open, state);
        let mut mixture = self.mixture();
        for (&child, &share) in open.iter().zip(&shares).filter(|(_, share)| **share > 0.0) {
            mixture.add(&*self.run(child, &missed, live)?, share)?;
        }
        mixture.add(&self.nothing(&missed, live), shares[open.len()])?;
        Ok(Rc::new(mixture.finish()))
    }
}
