//! Several rolls of a weighted group whose rows leave once they are chosen, because of `distinct` or `once`.
//!
//! Rows with the same weight and chance form a *class*. The shares of the next roll depend on how many rows of each
//! class have left, but not on which. So choosing 10 of 100 equal rows is one *case*, and not trillions of sets.
//!
//! 1. Find the chance of each case: how many picks fall in each class.
//! 2. Find what k picks from a class drop. Every set of k of its rows is equally likely.
//! 3. Sum over the cases: the chance of the case × what its picks drop.
//!
//! For example, take 2 distinct rolls of A and B with weight 1, and C with weight 2. The classes are {A, B} and {C}.
//! Both picks fall in {A, B} with the chance 2/4 × 1/3 = 1/6. Otherwise one falls in each class, and that one is A
//! half of the time. So A drops with the chance 1/6 + 5/6 × 1/2 = 7/12.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{BELOW_ROUNDING, Evaluated, Evaluator};
use crate::model::Mode;
use crate::odds::budget::{Budget, Budgeted, TooLarge};
use crate::odds::distribution::Distribution;
use crate::odds::gated::{EqualRows, average_shares};
use crate::odds::measure::{AmountChances, Measure, Subject};
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{Group, NodeId, Work};

const MOST_ROLLS: u64 = 5000;
const MOST_CASES: usize = 1_000_000;

/// What 0, 1, 2 and more picks from one class drop.
type DropsByPicks<M> = Vec<Rc<Distribution<M>>>;

impl<M: Measure> Evaluator<M> {
    /// All the rolls of a row. `None` if this shortcut does not apply to it.
    pub(super) fn rolls_by_class(
        &self,
        id: NodeId,
        rolls: &AmountChances,
        state: &SlotState,
        live: &SlotSet,
    ) -> Budgeted<Option<Rc<Distribution<M>>>> {
        let node = self.node(id);
        let Work::Group(group) = &node.work else { return Ok(None) };
        let has_state = !self.prepared.touched_by_source(id).is_clear();
        // A hook sees the order of the drops, which a case does not keep.
        if group.mode != Mode::Weighted || !has_state || self.detail.is_before_hook() {
            return Ok(None);
        }
        if self.detail.is_under_with() && !self.prepared.touched_by_with(node).is_clear() {
            return Ok(None);
        }
        let Some(classes) = self.classes(group, state, live) else { return Ok(None) };
        let Some(roll_chances) = chances_of_total_rolls(rolls, node.repeat_chance) else { return Ok(None) };

        if self.detail.is_under_with()
            && self.detail.subject != Subject::Rows
            && let Some(given) = self.rolls_in_order(id, &classes, group.out_of, &roll_chances)?
        {
            return Ok(Some(self.then(&given, |_| Ok(self.nothing(state, live)))?));
        }

        // A roll that chooses no row still draws its count, which may fail. Under `with` it still gives the parent's
        // properties. In both cases such rolls are one more class.
        let no_row = self.after_source(id, self.stateless_nothing())?;
        let finder = CaseFinder {
            classes: &classes,
            out_of: group.out_of,
            counts_no_row: no_row.remainder.total() > 0.0
                || (self.detail.is_under_with() && node.properties.is_some()),
            budget: self.budget(),
        };
        let cases = finder.cases(&roll_chances)?;

        let mut most_picks = vec![0; classes.len() + 1];
        for picks in cases.iter().flat_map(|case| &case.picks) {
            let most = &mut most_picks[picks.class as usize];
            *most = (picks.count as usize).max(*most);
        }
        let mut drops_by_class = Vec::with_capacity(most_picks.len());
        for (class, &most) in classes.iter().zip(&most_picks) {
            drops_by_class.push(self.class_drops(id, class, most)?);
        }
        drops_by_class.push(self.independent_picks(&no_row, most_picks[classes.len()])?);

        let drops = self.sum_cases(&cases, 0, &drops_by_class)?;
        Ok(Some(self.then(&drops, |_| Ok(self.nothing(state, live)))?))
    }

    /// `None` if it matters which rows of a class were chosen.
    fn classes(&self, group: &Group, state: &SlotState, live: &SlotSet) -> Option<Vec<Class>> {
        let mut classes = IndexMap::<ClassKey, Class>::new();
        for &child in &group.children {
            if !self.is_interchangeable(child, live) {
                return None;
            }
            let node = self.node(child);
            let may_be_chosen = node.weight > 0.0 && node.chance > 0.0 && self.may_try(node, state);
            if !may_be_chosen {
                continue;
            }
            let leaves = node.exclusions().any(|slot| self.prepared.is_tracked(slot));
            let key = if leaves || node.chance < 1.0 {
                ClassKey::Equal {
                    weight_bits: node.weight.to_bits(),
                    chance_bits: node.chance.to_bits(),
                    leaves,
                }
            } else {
                ClassKey::AlwaysOpen
            };
            let no_rows = EqualRows { weight: 0.0, chance: node.chance, pity: None, count: 0 };
            let class = classes.entry(key).or_insert(Class { rows: no_rows, leaves, members: Vec::new() });
            class.members.push(child);
            if key == ClassKey::AlwaysOpen {
                class.rows.weight += node.weight;
                class.rows.count = 1;
            } else {
                class.rows.weight = node.weight;
                class.rows.count += 1;
            }
        }
        Some(classes.into_values().collect())
    }

    /// Whether the row's only state is that it has left, and nothing after these rolls reads that.
    fn is_interchangeable(&self, id: NodeId, live: &SlotSet) -> bool {
        let node = self.node(id);
        let is_private = |slot| node.exclusions().any(|own| own == slot) && !live.contains(slot);
        node.pity.is_none()
            && node.once.is_none_or(|slot| self.prepared.copies(slot) == 1)
            && self.prepared.touched_by_source(id).is_clear()
            && self.prepared.touched_by_row(id).ones().all(is_private)
    }

    fn class_drops(&self, parent: NodeId, class: &Class, most_picks: usize) -> Budgeted<DropsByPicks<M>> {
        if most_picks == 0 {
            return Ok(vec![self.stateless_nothing()]);
        }
        let mut members = Vec::with_capacity(class.members.len());
        for &child in &class.members {
            let chosen = self.run(child, &SlotState::default(), &self.prepared.no_slots)?;
            members.push(self.after_source(parent, chosen)?);
        }
        if class.leaves {
            return self.picks_without_replacement(&members, most_picks);
        }
        let total_weight: f64 = class.members.iter().map(|child| self.node(*child).weight).sum();
        let mut one_pick = self.mixture();
        for (&child, drops) in class.members.iter().zip(&members) {
            one_pick.add(drops, self.node(child).weight / total_weight)?;
        }
        self.independent_picks(&Rc::new(one_pick.finish()), most_picks)
    }

    fn independent_picks(
        &self,
        one_pick: &Rc<Distribution<M>>,
        most_picks: usize,
    ) -> Budgeted<DropsByPicks<M>> {
        let mut drops = vec![self.stateless_nothing()];
        for picks in 0..most_picks {
            drops.push(self.then(&drops[picks], |_| Ok(one_pick.clone()))?);
        }
        Ok(drops)
    }

    /// The average over all sets of members of each size. The list is halved, and then:
    ///
    /// ```text
    /// drops(k) = the sum over j of: P(j of the k picks are in the left half) × (left(j) then right(k − j))
    /// ```
    fn picks_without_replacement(
        &self,
        members: &[Rc<Distribution<M>>],
        most_picks: usize,
    ) -> Budgeted<DropsByPicks<M>> {
        if let [member] = members {
            return Ok(vec![self.stateless_nothing(), member.clone()]);
        }
        let (left, right) = members.split_at(members.len() / 2);
        let left_drops = self.picks_without_replacement(left, most_picks)?;
        let right_drops = self.picks_without_replacement(right, most_picks)?;
        let mut drops = Vec::new();
        for picks in 0..=most_picks.min(members.len()) {
            let mut mixture = self.mixture();
            for (from_left, chance) in hypergeometric(left.len(), right.len(), picks) {
                let both =
                    self.then(&left_drops[from_left], |_| Ok(right_drops[picks - from_left].clone()))?;
                mixture.add(&both, chance)?;
            }
            drops.push(Rc::new(mixture.finish()));
        }
        Ok(drops)
    }

    /// Sums sorted cases that agree in their first `shared` entries, and leaves those entries out.
    ///
    /// Cases that also agree in the next entry are summed first, so that its drops are combined only once:
    /// a × b + a × c = a × (b + c).
    fn sum_cases(&self, cases: &[Case], shared: usize, drops_by_class: &[DropsByPicks<M>]) -> Evaluated<M> {
        let mut mixture = self.mixture();
        for similar in cases.chunk_by(|a, b| a.picks.get(shared) == b.picks.get(shared)) {
            let first = &similar[0];
            let Some(picks) = first.picks.get(shared) else {
                mixture.add(&self.stateless_nothing(), first.chance)?;
                continue;
            };
            let drops = &drops_by_class[picks.class as usize][picks.count as usize];
            if similar.len() == 1 && first.picks.len() == shared + 1 {
                mixture.add(drops, first.chance)?;
            } else {
                // The rest comes first because it holds the chances of the cases. They must scale any failure in `drops`.
                let rest = self.sum_cases(similar, shared + 1, drops_by_class)?;
                let all = self.then(&rest, |_| Ok(drops.clone()))?;
                mixture.add(&all, 1.0)?;
            }
        }
        Ok(Rc::new(mixture.finish()))
    }
}

pub(super) struct Class {
    pub rows: EqualRows,
    /// Whether a row leaves once it is chosen.
    pub leaves: bool,
    pub members: Vec<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ClassKey {
    /// Rows that are always open keep their proportions. So they count as one row, whatever their weights are.
    AlwaysOpen,
    Equal {
        weight_bits: u64,
        chance_bits: u64,
        leaves: bool,
    },
}

/// One way in which the picks can fall in the classes.
struct Case {
    picks: Picks,
    chance: f64,
}

/// Sorted by class. A class without picks is left out.
pub(super) type Picks = SmallVec<[ClassPicks; 6]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ClassPicks {
    class: u32,
    count: u32,
}

struct CaseFinder<'a> {
    classes: &'a [Class],
    out_of: Option<f64>,
    /// Whether the rolls that choose no row are counted, as a class after the others.
    counts_no_row: bool,
    budget: &'a Budget,
}

type ChanceByPicks = IndexMap<Picks, f64, FxBuildHasher>;

impl CaseFinder<'_> {
    /// All the cases, sorted by their picks. `roll_chances` has the chance of each number of rolls, from 0.
    fn cases(&self, roll_chances: &[f64]) -> Budgeted<Vec<Case>> {
        let mut finished = BTreeMap::<Picks, f64>::new();
        let mut next = ChanceByPicks::from_iter([(Picks::new(), 1.0)]);
        for (rolls, &chance_to_stop) in roll_chances.iter().enumerate() {
            let after_these_rolls = std::mem::take(&mut next);
            for (picks, chance) in after_these_rolls {
                if rolls + 1 < roll_chances.len() {
                    self.roll_again(&picks, chance, &mut next)?;
                }
                if chance_to_stop > 0.0 {
                    *finished.entry(picks).or_default() += chance * chance_to_stop;
                }
                if next.len() + finished.len() > MOST_CASES {
                    return Err(TooLarge);
                }
            }
        }
        Ok(finished.into_iter().map(|(picks, chance)| Case { picks, chance }).collect())
    }

    /// Adds to `next` all that one more roll can make of `picks`.
    fn roll_again(&self, picks: &Picks, chance: f64, next: &mut ChanceByPicks) -> Budgeted<()> {
        self.budget.spend(60 * self.classes.len() + 30)?;
        let shares = average_shares(&remaining_rows(self.classes, picks), self.out_of, self.budget)?;
        for (class, share) in shares.into_iter().enumerate() {
            if share <= 0.0 {
                continue;
            }
            let mut picks = picks.clone();
            if class < self.classes.len() || self.counts_no_row {
                add_pick(&mut picks, class as u32);
            }
            *next.entry(picks).or_default() += chance * share;
        }
        Ok(())
    }
}

/// The rows of each class that have not left.
pub(super) fn remaining_rows(classes: &[Class], picks: &Picks) -> Vec<EqualRows> {
    let mut remaining: Vec<_> = classes.iter().map(|class| class.rows).collect();
    for picked in picks {
        let class = picked.class as usize;
        if classes.get(class).is_some_and(|class| class.leaves) {
            remaining[class].count -= u64::from(picked.count);
        }
    }
    remaining
}

pub(super) fn add_pick(picks: &mut Picks, class: u32) {
    match picks.binary_search_by_key(&class, |picked| picked.class) {
        Ok(index) => picks[index].count += 1,
        Err(index) => picks.insert(index, ClassPicks { class, count: 1 }),
    }
}

/// The chance of each number of rolls from 0, with repeats included. `None` if there can be too many.
///
/// With p for the chance to repeat:
///
/// ```text
/// may_stop(n) = may_stop(n − 1) × p + P(`rolls` is n)
/// total(n)    = may_stop(n) × (1 − p)
/// ```
fn chances_of_total_rolls(rolls: &AmountChances, repeat_chance: f64) -> Option<Vec<f64>> {
    let most_repeats =
        if repeat_chance > 0.0 { (BELOW_ROUNDING.ln() / repeat_chance.ln()).ceil() as u64 } else { 0 };
    let most_rolls = rolls.iter().last()?.value.saturating_add(most_repeats);
    if most_rolls > MOST_ROLLS {
        return None;
    }
    let mut chances = vec![0.0; most_rolls as usize + 1];
    for amount in rolls.iter() {
        chances[amount.value as usize] = amount.chance;
    }
    let mut may_stop = 0.0;
    for chance in &mut chances {
        may_stop = may_stop * repeat_chance + *chance;
        *chance = may_stop * (1.0 - repeat_chance);
    }
    Some(chances)
}

/// Each number j of picks that can come from the `left` rows and not the `right` rows, with its chance.
///
/// ```text
/// P(j + 1) / P(j) = (left − j) × (picks − j) / ((j + 1) × (right − picks + j + 1))
/// ```
///
/// The ratios are multiplied as logarithms, because their product can be too large for a float.
fn hypergeometric(left: usize, right: usize, picks: usize) -> impl Iterator<Item = (usize, f64)> {
    let least = picks.saturating_sub(right);
    let mut logs = vec![0.0];
    for j in least..picks.min(left) {
        let ratio = ((left - j) * (picks - j)) as f64 / ((j + 1) * (right + j + 1 - picks)) as f64;
        logs.push(logs[j - least] + ratio.ln());
    }
    let largest = logs.iter().copied().fold(0.0, f64::max);
    let sum: f64 = logs.iter().map(|log| (log - largest).exp()).sum();
    (least..).zip(logs.into_iter().map(move |log| (log - largest).exp() / sum))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_match_the_worked_example() {
        let class = |weight, count| Class {
            rows: EqualRows { weight, chance: 1.0, pity: None, count },
            leaves: true,
            members: Vec::new(),
        };
        let classes = [class(1.0, 2), class(2.0, 1)];
        let budget = Budget::full();
        let finder = CaseFinder { classes: &classes, out_of: None, counts_no_row: false, budget: &budget };
        let cases = finder.cases(&[0.0, 0.0, 1.0]).unwrap();
        let [one_in_each, both_in_the_first] = &cases[..] else { panic!("there should be two cases") };
        assert!((one_in_each.chance - 5.0 / 6.0).abs() < 1e-15);
        assert!((both_in_the_first.chance - 1.0 / 6.0).abs() < 1e-15);
    }
}
