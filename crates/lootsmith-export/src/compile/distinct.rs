//! All the rolls of a `distinct` group. The game always puts an entry back, so each set of rows is listed.

use lootsmith_core::plan::{Group, NodeId};

use super::outcomes::{Outcomes, Way};
use super::rolls::Amount;
use super::slots::Slots;
use super::{Attempt, CUT, Compiler, Place, Stop, Usage};
use crate::FxIndexMap;
use crate::loot::{LootId, MOST_BRANCHES, NOTHING, width};

/// What some rolls have done.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    chosen: Slots,
    /// Sorted.
    taken: Vec<NodeId>,
    /// Sorted too, if nothing sees their order.
    parts: Vec<LootId>,
}

/// Each with its chance, given the number of rolls so far.
type Possibilities = FxIndexMap<Progress, f64>;

impl Compiler<'_, '_> {
    pub(super) fn distinct_rolls(
        &mut self,
        id: NodeId,
        group: &Group,
        amounts: &[Amount],
        place: &Place,
    ) -> Attempt<Outcomes> {
        self.list_distinct_rolls(id, group, amounts, place).map_err(|stop| {
            stop.explain(
                self.plan.nodes[id].row.origin,
                "these distinct rolls can give too many sets of rows for a data pack",
                "use fewer rolls or rows, split the rows into several groups, or remove \"distinct\"",
            )
        })
    }

    fn list_distinct_rolls(
        &mut self,
        id: NodeId,
        group: &Group,
        amounts: &[Amount],
        place: &Place,
    ) -> Attempt<Outcomes> {
        let repeat_chance = self.plan.nodes[id].repeat_chance;
        let most_rolls = amounts.iter().map(|amount| amount.range.max).max().unwrap_or(0);
        let before_more = place.before(&self.touched(id));
        let start = Progress { chosen: place.chosen.clone(), taken: Vec::new(), parts: Vec::new() };
        let mut possibilities = Possibilities::from_iter([(start, 1.0)]);
        let mut finished = Possibilities::default();
        // The chance that the last roll was an extra one from `repeat_chance`.
        let mut repeating = 0.0;
        for rolls in 0.. {
            let may_stop = repeating + chance_of(amounts, rolls);
            repeating = may_stop * repeat_chance;
            if may_stop > 0.0 {
                for (progress, chance) in &possibilities {
                    *finished.entry(progress.clone()).or_default() += chance * (may_stop - repeating);
                }
            }
            if rolls >= most_rolls && (repeating == 0.0 || (rolls > 0 && repeating < CUT)) {
                break;
            }
            possibilities = self.one_more_roll(id, group, &possibilities, &before_more)?;
        }
        let as_way = |(progress, chance): (Progress, f64)| Way {
            chosen: progress.chosen,
            chance,
            parts: progress.parts,
        };
        self.condense(finished.into_iter().map(as_way).collect(), &place.live)
    }

    fn one_more_roll(
        &mut self,
        id: NodeId,
        group: &Group,
        so_far: &Possibilities,
        place: &Place,
    ) -> Attempt<Possibilities> {
        let mut possibilities = Possibilities::default();
        for (progress, chance) in so_far {
            let place = place.after(&progress.chosen);
            let candidates = self.candidates(group, &progress.taken, &place)?;
            let total: f64 = candidates.iter().map(|candidate| candidate.weight).sum();
            for candidate in candidates {
                for outcome in
                    self.roll(id, &place, |compiler, place| compiler.run_candidate(&candidate, place))?
                {
                    let mut next = Progress { chosen: outcome.chosen, ..progress.clone() };
                    next.taken.extend(candidate.row);
                    next.taken.sort_unstable();
                    if outcome.loot != NOTHING {
                        next.parts.push(outcome.loot);
                    }
                    if place.usage == Usage::Drops {
                        next.parts.sort_unstable();
                    }
                    *possibilities.entry(next).or_default() +=
                        chance * candidate.weight / total * outcome.chance;
                }
            }
            if possibilities.len() > MOST_BRANCHES {
                return Err(Stop::TooMany);
            }
        }
        Ok(possibilities)
    }
}

fn chance_of(amounts: &[Amount], number: u64) -> f64 {
    let fitting = amounts.iter().filter(|amount| (amount.range.min..=amount.range.max).contains(&number));
    fitting.map(|amount| amount.chance / width(amount.range) as f64).sum()
}
