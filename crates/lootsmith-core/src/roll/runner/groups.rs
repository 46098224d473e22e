//! The ways in which a group chooses among its rows: `each`, `first` and `weighted`.

use lootsmith_diagnostics::wording::{number, percent};

use super::gates::describe_pity;
use super::{Chosen, Rolled, Run};
use crate::dice::{Choice, Weights};
use crate::model::{Mode, Row};
use crate::plan::shares::{Candidate, PityProgress, share_out};
use crate::plan::{BoundPity, Group, NodeId, PlanNode};
use crate::roll::observer::{Observer, Progress};
use crate::roll::trace::{Kind, describe_draw};

/// This many tests count as one roll. A test is cheaper than a roll, but a million rolls that each test
/// thousands of rows must still reach the limit.
pub(super) const TESTS_PER_ROLL: usize = 32;

impl<'a, O: Observer> Run<'a, O> {
    /// One roll of a group.
    #[inline]
    pub(super) fn group(&mut self, parent: &PlanNode, group: &'a Group) -> Rolled {
        let nodes = &self.plan.nodes;
        if group.fixed.is_none() {
            self.spend_rolls((group.children.len() / TESTS_PER_ROLL) as u64, parent.row.origin)?;
            // The first test counts as part of the roll.
            self.state.effort += group.children.len().saturating_sub(1) as u64;
        }
        let chosen = match (group.mode, &group.fixed) {
            (Mode::Each, _) => {
                for (index, &child) in group.children.iter().enumerate() {
                    self.advance(Progress::NextRow(index));
                    self.test_and_run(&nodes[child])?;
                }
                return Ok(());
            }
            (Mode::First, _) => self.choose_first(group)?,
            (Mode::Weighted, Some(weights)) if !O::TRACES => {
                let outcome = match weights.certain() {
                    Some(outcome) => outcome,
                    None => {
                        let outcome = weights.outcome(self.dice.draw());
                        self.observer.record_draw(|| Choice::Weighted(weights.clone()), outcome);
                        outcome
                    }
                };
                group.children.get(outcome as usize).copied()
            }
            (Mode::Weighted | Mode::Deck, _) => match &group.deck {
                Some(deck) => self.draw_card(parent, deck)?,
                None => self.choose_by_weight(parent, group)?,
            },
        };
        let Some(chosen) = chosen else { return Ok(()) };
        self.observer.indent();
        self.run(&nodes[chosen])?;
        self.observer.unindent();
        Ok(())
    }

    fn choose_first(&mut self, group: &Group) -> Rolled<Option<NodeId>> {
        let mut chosen = None;
        for &child in &group.children {
            let node = &self.plan.nodes[child];
            if chosen.is_none() {
                if self.test(node)? {
                    chosen = Some(child);
                }
            } else if let Some(BoundPity { slot, .. }) = node.pity
                && self.may_try(node)?
            {
                self.count_miss(slot);
                let model = self.plan.model();
                self.observer.line(Kind::Closed, node.row.origin, || {
                    format!("{} lost to an earlier row, which counts as a failed try", node.row.label(model))
                });
            }
        }
        Ok(chosen)
    }

    /// Tests every row, and then chooses among the open ones.
    fn choose_by_weight(&mut self, parent: &PlanNode, group: &Group) -> Rolled<Option<NodeId>> {
        self.state.candidate_nodes.clear();
        self.state.candidates.clear();
        for &child in &group.children {
            let node = &self.plan.nodes[child];
            if self.may_try(node)? && self.passes(node, node.chance, None) {
                let mut candidate = Candidate { weight: node.weight, pity: None };
                if let Some(BoundPity { slot, pity }) = node.pity {
                    candidate.pity = Some(PityProgress { pity, misses: self.count_miss(slot) });
                }
                self.state.candidate_nodes.push(child);
                self.state.candidates.push(candidate);
            }
        }
        share_out(&self.state.candidates, group.out_of, &mut self.state.shares);

        let Chosen { outcome, draw } = self.choose_by_shares();
        let chosen = self.state.candidate_nodes.get(outcome as usize).copied();
        if O::TRACES {
            self.explain_shares(parent, group);
            self.explain_choice(parent, chosen, draw);
        }
        Ok(chosen)
    }

    /// An index into the state's shares. It lies past their end if none is positive.
    #[inline]
    pub(super) fn choose_by_shares(&mut self) -> Chosen {
        let shares = &self.state.shares;
        let mut possible = shares.iter().enumerate().filter(|(_, share)| **share > 0.0);
        match (possible.next(), possible.next()) {
            (None, _) => Chosen { outcome: shares.len() as u64, draw: None },
            (Some((only, _)), None) => Chosen { outcome: only as u64, draw: None },
            (Some(_), Some(_)) => {
                let draw = self.dice.draw();
                let outcome = Weights::scan(shares, draw) as u64;
                self.observer.record_draw(|| Choice::by_weight(shares.clone()), outcome);
                Chosen { outcome, draw: Some(draw) }
            }
        }
    }

    fn explain_shares(&mut self, parent: &PlanNode, group: &Group) {
        let plan = self.plan;
        let state = &*self.state;
        let total = state.shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        // In a pool with random conditions, binding has replaced the weights by chances.
        let is_averaged = parent.row.minecraft_rules().is_some() && group.out_of.is_some();
        for (index, candidate) in state.candidates.iter().enumerate() {
            let row = &plan.nodes[state.candidate_nodes[index]].row;
            self.observer.line(Kind::Weight, row.origin, || {
                let label = row.label(plan.model());
                let share = percent(state.shares[index] / total);
                if is_averaged {
                    return format!("{label}: {share}, over the pool's random conditions");
                }
                let weight = number(candidate.weight);
                let notes = weight_notes(row, plan.context.luck);
                let pity = describe_pity(candidate.pity.map(|pity| pity.misses));
                format!("{label}: weight {weight}{notes}, {share}{pity}")
            });
        }
        if let Some(&no_row) = state.shares.last()
            && no_row > 0.0
        {
            self.observer
                .line(Kind::Weight, parent.row.origin, || format!("no row: {}", percent(no_row / total)));
        }
    }

    pub(super) fn explain_choice(&mut self, parent: &PlanNode, chosen: Option<NodeId>, draw: Option<u64>) {
        let plan = self.plan;
        match chosen {
            Some(child) => {
                let row = &plan.nodes[child].row;
                self.observer.line(Kind::Draw, row.origin, || {
                    format!("chose {}{}", row.label(plan.model()), describe_draw(draw))
                });
            }
            None => self
                .observer
                .line(Kind::Draw, parent.row.origin, || format!("chose no row{}", describe_draw(draw))),
        }
    }
}

/// Where a row's weight comes from, if it is not just a literal.
fn weight_notes(row: &Row, luck: f64) -> String {
    let mut notes = String::new();
    if let Some(formula) = &row.weight.formula {
        notes += &format!(" from \"{}\"", formula.text);
    }
    let luck_factor = (1.0 + row.luck_scale * luck).max(0.0);
    if luck_factor != 1.0 {
        notes += &format!(" (× {} for luck)", number(luck_factor));
    }
    if row.rules().patched_by.is_some() {
        notes += " (patched)";
    }
    notes
}
