//! Several rolls of a weighted group whose rows leave once chosen, through `distinct` or `once`.
//!
//! Rows of equal weight are interchangeable. So this follows how many of each weight have been chosen, and
//! not which: ten of a hundred equal rows is one case, where subsets would be trillions.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::repeat::BELOW_ROUNDING;
use super::{Evaluated, Evaluator, Live};
use crate::model::Mode;
use crate::odds::budget::{Attempt, TooLarge};
use crate::odds::gated::{Contender, average_shares};
use crate::odds::measure::{Measure, Spread};
use crate::odds::outcome::{Outcome, State};
use crate::plan::{NodeId, Work};

const MOST_ROLLS: u64 = 5000;
const MOST_CASES: usize = 1_000_000;

/// How many rows of each class have been chosen, by class.
type Picks = SmallVec<[(u32, u32); 6]>;

struct Class {
    contender: Contender,
    leaves: bool,
    members: Vec<NodeId>,
}

impl<M: Measure> Evaluator<M> {
    /// `None` when the rows are not interchangeable, so that the general way has to be taken.
    pub(super) fn by_weight_class(
        &self,
        id: NodeId,
        rolls: &Spread,
        state: &State,
        live: &Live,
    ) -> Attempt<Option<Rc<Outcome<M>>>> {
        let Some(classes) = self.classes(id, state, live) else { return Ok(None) };
        let Some(lengths) = run_lengths(rolls, self.stage.plan.nodes[id].repeat_chance) else {
            return Ok(None);
        };
        // A roll that chooses no row still draws its count. If that can fail, such rolls are a last class.
        let idle = self.times_count(id, self.nothing(&State::default(), &self.stage.none))?;
        let cases = self.cases(id, &classes, &lengths, idle.failed + idle.lost > 0.0)?;
        let mut most = vec![0; classes.len() + 1];
        for &(class, count) in cases.iter().flat_map(|(picks, _)| picks) {
            most[class as usize] = most[class as usize].max(count as usize);
        }
        let yields = classes.iter().zip(&most).map(|(class, most)| self.class_yields(id, class, *most));
        let yields = yields.chain([self.in_a_row(&idle, most[classes.len()])]);
        let chosen = self.sum_cases(&cases, 0, &yields.collect::<Attempt<Vec<_>>>()?)?;
        self.then(&chosen, |_| Ok(self.nothing(state, live))).map(Some)
    }

    fn classes(&self, id: NodeId, state: &State, live: &Live) -> Option<Vec<Class>> {
        let stage = &*self.stage;
        let Work::Group(group) = &stage.plan.nodes[id].work else { return None };
        if group.mode != Mode::Weighted || self.lens.ordered || stage.inner(id).is_clear() {
            return None;
        }
        let mut classes = IndexMap::<_, Class>::new();
        for &child in &group.children {
            let node = &stage.plan.nodes[child];
            let private = |slot| node.exclusions().any(|own| own == slot) && !live.contains(slot);
            if node.pity.is_some()
                || !stage.inner(child).is_clear()
                || !stage.touches(child).ones().all(private)
            {
                return None;
            }
            if node.weight > 0.0 && node.chance > 0.0 && self.may_try(node, state) {
                let leaves = node.exclusions().any(|slot| stage.is_tracked(slot));
                // Rows that always stay open keep their proportions, so they make one class.
                let kind = (leaves || node.chance < 1.0)
                    .then(|| (node.weight.to_bits(), node.chance.to_bits(), leaves));
                let contender = Contender { weight: 0.0, chance: node.chance, pity: None, rows: 0 };
                let class = classes.entry(kind).or_insert(Class { contender, leaves, members: Vec::new() });
                class.members.push(child);
                class.contender.weight =
                    node.weight + if kind.is_none() { class.contender.weight } else { 0.0 };
                class.contender.rows = if kind.is_none() { 1 } else { class.members.len() as u64 };
            }
        }
        Some(classes.into_values().collect())
    }

    /// Every way in which the picks can fall over the classes, in order, with its chance.
    fn cases(
        &self,
        id: NodeId,
        classes: &[Class],
        lengths: &[f64],
        counts_idle: bool,
    ) -> Attempt<Vec<(Picks, f64)>> {
        let budget = &self.stage.findings.budget;
        let out_of =
            if let Work::Group(group) = &self.stage.plan.nodes[id].work { group.out_of } else { None };
        let mut finished = BTreeMap::<Picks, f64>::new();
        let mut layer = IndexMap::<Picks, f64, rustc_hash::FxBuildHasher>::from_iter([(Picks::new(), 1.0)]);
        for (rolls, &stops) in lengths.iter().enumerate() {
            for (picks, chance) in std::mem::take(&mut layer) {
                if rolls + 1 < lengths.len() {
                    budget.spend(30 * classes.len() + 30)?;
                    let mut contenders: Vec<_> = classes.iter().map(|class| class.contender).collect();
                    for &(class, count) in picks
                        .iter()
                        .filter(|(class, _)| classes.get(*class as usize).is_some_and(|class| class.leaves))
                    {
                        contenders[class as usize].rows -= u64::from(count);
                    }
                    for (class, share) in (0..).zip(average_shares(&contenders, out_of, budget)?) {
                        let mut next = picks.clone();
                        match picks.binary_search_by_key(&class, |pick| pick.0) {
                            _ if share <= 0.0 => continue,
                            _ if class as usize == classes.len() && !counts_idle => {}
                            Ok(index) => next[index].1 += 1,
                            Err(index) => next.insert(index, (class, 1)),
                        }
                        *layer.entry(next).or_default() += chance * share;
                    }
                }
                if stops > 0.0 {
                    *finished.entry(picks).or_default() += chance * stops;
                }
                if layer.len() + finished.len() > MOST_CASES {
                    return Err(TooLarge);
                }
            }
        }
        Ok(finished.into_iter().collect())
    }

    /// What a class yields for each number of picks, up to `most`.
    fn class_yields(&self, id: NodeId, class: &Class, most: usize) -> Attempt<Vec<Rc<Outcome<M>>>> {
        let (state, none) = (State::default(), &self.stage.none);
        if most == 0 {
            return Ok(vec![self.nothing(&state, none)]);
        }
        let one = |child: &NodeId| self.times_count(id, self.run(*child, &state, none)?);
        let members = class.members.iter().map(one).collect::<Attempt<Vec<_>>>()?;
        if class.leaves {
            return self.subsets(&members, most);
        }
        let weights = class.members.iter().map(|child| self.stage.plan.nodes[*child].weight);
        let (total, mut mixture) = (weights.clone().sum::<f64>(), self.mixture());
        weights.zip(&members).try_for_each(|(weight, member)| mixture.add(member, weight / total))?;
        self.in_a_row(&Rc::new(mixture.finish()), most)
    }

    /// What each number of independent picks yields, up to `most`.
    fn in_a_row(&self, pick: &Rc<Outcome<M>>, most: usize) -> Attempt<Vec<Rc<Outcome<M>>>> {
        let mut yields = vec![self.nothing(&State::default(), &self.stage.none)];
        for picks in 0..most {
            yields.push(self.then(&yields[picks], |_| Ok(pick.clone()))?);
        }
        Ok(yields)
    }

    /// The average yield over all subsets of each size, by halving the list.
    fn subsets(&self, members: &[Rc<Outcome<M>>], most: usize) -> Attempt<Vec<Rc<Outcome<M>>>> {
        if let [member] = members {
            return Ok(vec![self.nothing(&State::default(), &self.stage.none), member.clone()]);
        }
        let (left, right) = members.split_at(members.len() / 2);
        let (lefts, rights) = (self.subsets(left, most)?, self.subsets(right, most)?);
        let of_size = |size: usize| {
            let mut mixture = self.mixture();
            for (from_left, chance) in hypergeometric(left.len(), right.len(), size) {
                mixture
                    .add(&*self.then(&lefts[from_left], |_| Ok(rights[size - from_left].clone()))?, chance)?;
            }
            Ok(Rc::new(mixture.finish()))
        };
        (0..=most.min(members.len())).map(of_size).collect()
    }

    /// Sums cases that agree on their first `depth` picks, multiplying each shared pick in once.
    fn sum_cases(
        &self,
        cases: &[(Picks, f64)],
        depth: usize,
        yields: &[Vec<Rc<Outcome<M>>>],
    ) -> Evaluated<M> {
        let mut mixture = self.mixture();
        for alike in cases.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)) {
            let (picks, chance) = &alike[0];
            let Some(&(class, count)) = picks.get(depth) else {
                mixture.add(&self.nothing(&State::default(), &self.stage.none), *chance)?;
                continue;
            };
            let pick = &yields[class as usize][count as usize];
            if picks.len() == depth + 1 && alike.len() == 1 {
                mixture.add(pick, *chance)?;
            } else {
                // The rest comes first because it carries the chances, which the pick's failures must be scaled by.
                mixture.add(
                    &*self.then(&*self.sum_cases(alike, depth + 1, yields)?, |_| Ok(pick.clone()))?,
                    1.0,
                )?;
            }
        }
        Ok(Rc::new(mixture.finish()))
    }
}

/// The chance of each number of rolls from 0 on, repeats included. `None` if there are too many.
fn run_lengths(rolls: &Spread, repeat: f64) -> Option<Vec<f64>> {
    let extra = if repeat > 0.0 { (BELOW_ROUNDING.ln() / repeat.ln()).ceil() as u64 } else { 0 };
    let longest = rolls.iter().last()?.0.saturating_add(extra);
    if longest > MOST_ROLLS {
        return None;
    }
    let mut lengths = vec![0.0; longest as usize + 1];
    rolls.iter().for_each(|(count, chance)| lengths[count as usize] = chance);
    let mut going = 0.0;
    for length in &mut lengths {
        going = going * repeat + *length;
        *length = going * (1.0 - repeat);
    }
    Some(lengths)
}

/// How many of `size` picks without replacement come from the left, with the chance of each number.
fn hypergeometric(left: usize, right: usize, size: usize) -> impl Iterator<Item = (usize, f64)> {
    let least = size.saturating_sub(right);
    let mut logs = vec![0.0];
    for taken in least..size.min(left) {
        let ratio =
            ((left - taken) * (size - taken)) as f64 / ((taken + 1) * (right + taken + 1 - size)) as f64;
        logs.push(logs[taken - least] + ratio.ln());
    }
    let peak = logs.iter().copied().fold(0.0, f64::max);
    let sum: f64 = logs.iter().map(|log| (log - peak).exp()).sum();
    (least..).zip(logs.into_iter().map(move |log| (log - peak).exp() / sum))
}
