//! One roll of a group of rows.

use lootsmith_core::model::Mode;
use lootsmith_core::plan::{Group, NodeId};

use super::outcomes::{Mixture, Outcomes};
use super::{Attempt, Compiler, Place, Stop};
use crate::loot::NOTHING;

/// What one roll of a weighted group may choose.
pub(super) struct Candidate {
    /// `None` for no row.
    pub row: Option<NodeId>,
    pub weight: f64,
}

impl Compiler<'_, '_> {
    pub(super) fn group(&mut self, group: &Group, place: &Place) -> Attempt<Outcomes> {
        let rows = &group.children;
        match group.mode {
            Mode::Each => {
                let touched: Vec<_> = rows.iter().map(|row| self.touched(*row)).collect();
                let places = place.for_steps(&touched);
                self.chain(place, &places, |compiler, index, place| {
                    compiler.first_open(&[rows[index]], place)
                })
            }
            Mode::First => self.first_open(rows, place),
            // A deck has been refused before.
            Mode::Weighted | Mode::Deck => {
                let mut mixture = Mixture::default();
                for candidate in self.candidates(group, &[], place)? {
                    mixture.add(candidate.weight, self.run_candidate(&candidate, place)?);
                }
                mixture.finish(self.store)
            }
        }
    }

    /// Only those with a positive weight. `taken` has the rows that `distinct` keeps out.
    pub(super) fn candidates(
        &mut self,
        group: &Group,
        taken: &[NodeId],
        place: &Place,
    ) -> Attempt<Vec<Candidate>> {
        self.spend(group.children.len())?;
        let mut open = Vec::new();
        for &row in &group.children {
            if self.may_try(row, place)? && self.plan.nodes[row].chance > 0.0 && !taken.contains(&row) {
                open.push(row);
            }
        }
        let nodes: Vec<_> = open.iter().map(|row| &self.plan.nodes[*row]).collect();
        let weights = self.branches.of_weighted_rows(&nodes, group.out_of).ok_or(Stop::TooMany)?;
        let rows = open.into_iter().map(Some).chain([None]);
        let candidates = rows.zip(weights).map(|(row, weight)| Candidate { row, weight });
        Ok(candidates.filter(|candidate| candidate.weight > 0.0).collect())
    }

    pub(super) fn run_candidate(&mut self, candidate: &Candidate, place: &Place) -> Attempt<Outcomes> {
        match candidate.row {
            Some(row) => self.run(row, place),
            None => Ok(place.certainly(NOTHING)),
        }
    }
}
