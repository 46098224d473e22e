//! Gates, pity, and the three ways in which a group chooses among its rows.

use std::sync::Arc;

use lootsmith_diagnostics::wording::{number, percent};

use super::{Rolled, Run, drew};
use crate::dice::{Choice, Weights};
use crate::model::Mode;
use crate::plan::shares::{Candidate, share_out};
use crate::plan::{Gate, Group, NodeId, PlanNode, Work};
use crate::roll::trace::{Kind, Observer, Progress};

/// Testing a row is cheaper than rolling one, but a million rolls over thousands of rows must still end.
const TESTS_PER_ROLL: usize = 32;

impl<'a, O: Observer> Run<'a, O> {
    #[inline]
    pub(super) fn group(&mut self, parent: &PlanNode, group: &'a Group) -> Rolled {
        let nodes = &self.plan.nodes;
        if group.fixed.is_none() {
            self.spend_rolls((group.children.len() / TESTS_PER_ROLL) as u64, parent.row.origin)?;
        }
        let chosen = match (group.mode, &group.fixed) {
            (Mode::Each, _) => {
                return group.children.iter().enumerate().try_for_each(|(index, child)| {
                    self.advance(Progress::NextRow(index));
                    self.test_and_run(&nodes[*child])
                });
            }
            (Mode::First, _) => self.first(group)?,
            (Mode::Weighted, Some(weights)) if !O::TRACES => {
                let outcome = weights.certain().unwrap_or_else(|| {
                    let outcome = weights.outcome(self.dice.draw());
                    self.observer.drew(|| Choice::Weighted(weights.clone()), outcome);
                    outcome
                });
                group.children.get(outcome as usize).copied()
            }
            (Mode::Weighted, _) => self.weighted(parent, group)?,
        };
        let Some(chosen) = chosen else { return Ok(()) };
        self.observer.indent(1);
        self.run(&nodes[chosen])?;
        self.observer.indent(-1);
        Ok(())
    }

    /// Tests every gate of a row outside a weighted group.
    #[inline]
    pub(super) fn test(&mut self, node: &PlanNode) -> Rolled<bool> {
        if !self.may_try(node)? {
            return Ok(false);
        }
        let Some((slot, pity)) = node.pity else { return Ok(self.passes(node, node.chance, None)) };
        let misses = self.miss(slot);
        Ok(self.passes(node, pity.chance(node.chance, misses), Some(misses)))
    }

    /// Counts a failed try, and gives the number before it. Choosing the row starts the count again.
    fn miss(&mut self, slot: usize) -> u64 {
        let misses = self.state.slots[slot];
        self.state.slots[slot] = misses.saturating_add(1);
        misses
    }

    /// Tests the gates that take no draw.
    #[inline]
    fn may_try(&mut self, node: &PlanNode) -> Rolled<bool> {
        let is_set = |slot: Option<usize>| slot.is_some_and(|slot| self.state.slots[slot] > 0);
        let (origin, reason) = match &node.gate {
            Gate::Broken(fault) => return Err(fault.clone()),
            Gate::Closed(closure) => (closure.origin, closure.reason.as_str()),
            Gate::Open if is_set(node.once) => {
                let origin = node.row.rules().once.map_or(node.row.origin, |(_, origin)| origin);
                (origin, "it drops once, and has been chosen before")
            }
            Gate::Open if is_set(node.taken) => {
                (node.row.origin, "the rolls are distinct, and it has been chosen")
            }
            Gate::Open => return Ok(true),
        };
        let model = self.plan.model();
        self.observer.line(Kind::Closed, origin, || format!("{} is closed: {reason}", node.row.label(model)));
        Ok(false)
    }

    #[inline]
    fn passes(&mut self, node: &PlanNode, chance: f64, misses: Option<u64>) -> bool {
        if chance >= 1.0 && !O::TRACES {
            return true;
        }
        let (outcome, draw) = self.choose(&Choice::Chance(chance));
        if O::TRACES && (chance < 1.0 || node.row.chance.is_some()) {
            let (kind, verdict) = if outcome == 0 { (Kind::Open, "open") } else { (Kind::Closed, "closed") };
            let origin = node.row.chance.as_ref().map_or(node.row.origin, |chance| chance.origin);
            let label = node.row.label(self.plan.model());
            self.observer.line(kind, origin, || {
                format!("{label} is {verdict}: chance {}{}{}", percent(chance), on_try(misses), drew(draw))
            });
        }
        outcome == 0
    }

    fn first(&mut self, group: &Group) -> Rolled<Option<NodeId>> {
        let mut chosen = None;
        for &child in &group.children {
            let node = &self.plan.nodes[child];
            if chosen.is_none() {
                chosen = self.test(node)?.then_some(child);
            } else if let Some((slot, _)) = node.pity
                && self.may_try(node)?
            {
                self.miss(slot);
                let model = self.plan.model();
                self.observer.line(Kind::Closed, node.row.origin, || {
                    format!("{} lost to an earlier row, which counts as a failed try", node.row.label(model))
                });
            }
        }
        Ok(chosen)
    }

    fn weighted(&mut self, parent: &PlanNode, group: &Group) -> Rolled<Option<NodeId>> {
        self.state.open.clear();
        self.state.candidates.clear();
        for &child in &group.children {
            let node = &self.plan.nodes[child];
            if self.may_try(node)? && self.passes(node, node.chance, None) {
                let pity = node.pity.map(|(slot, pity)| (pity, self.miss(slot)));
                self.state.open.push(child);
                self.state.candidates.push(Candidate { weight: node.weight, pity });
            }
        }
        share_out(&self.state.candidates, group.out_of, &mut self.state.shares);
        let shares = &self.state.shares;
        let mut possible = shares.iter().enumerate().filter(|(_, share)| **share > 0.0);
        let (outcome, draw) = match (possible.next(), possible.next()) {
            (None, _) => (self.state.open.len(), None),
            (Some((only, _)), None) => (only, None),
            _ => {
                let draw = self.dice.draw();
                let outcome = Weights::scan(shares, draw);
                let weights = || Weights::new(shares.clone()).map(Arc::new);
                self.observer.drew(|| weights().map_or(Choice::Uniform(1), Choice::Weighted), outcome as u64);
                (outcome, Some(draw))
            }
        };
        if O::TRACES {
            self.explain_shares(parent, outcome, draw);
        }
        Ok(self.state.open.get(outcome).copied())
    }

    fn explain_shares(&mut self, parent: &PlanNode, outcome: usize, draw: Option<u64>) {
        let (plan, state) = (self.plan, &*self.state);
        let total = state.shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let is_averaged = parent.row.minecraft_rules().is_some()
            && matches!(&parent.work, Work::Group(group) if group.out_of.is_some());
        for ((&child, candidate), share) in state.open.iter().zip(&state.candidates).zip(&state.shares) {
            let row = &plan.nodes[child].row;
            self.observer.line(Kind::Weight, row.origin, || {
                let factor = (1.0 + row.luck_scale * plan.context.luck).max(0.0);
                let mut notes = String::new();
                if let Some(formula) = &row.weight.formula {
                    notes += &format!(" from \"{}\"", formula.text);
                }
                if factor != 1.0 {
                    notes += &format!(" (× {} for luck)", number(factor));
                }
                if row.rules().patched_by.is_some() {
                    notes += " (patched)";
                }
                let (label, weight) = (row.label(plan.model()), number(candidate.weight));
                let attempt = on_try(candidate.pity.map(|(_, misses)| misses));
                if is_averaged {
                    return format!("{label}: {}, over the pool's random conditions", percent(share / total));
                }
                format!("{label}: weight {weight}{notes}, {}{attempt}", percent(share / total))
            });
        }
        if let Some(rest) = state.shares.last().filter(|rest| **rest > 0.0) {
            self.observer
                .line(Kind::Weight, parent.row.origin, || format!("no row: {}", percent(rest / total)));
        }
        let chosen = state.open.get(outcome).map(|child| &plan.nodes[*child].row);
        self.observer.line(Kind::Draw, chosen.map_or(parent.row.origin, |row| row.origin), || {
            format!(
                "chose {}{}",
                chosen.map_or("no row".to_owned(), |row| row.label(plan.model())),
                drew(draw)
            )
        });
    }
}

fn on_try(misses: Option<u64>) -> String {
    misses.map_or(String::new(), |misses| format!(" with pity on try {}", misses.saturating_add(1)))
}
