//! Several `distinct` rolls under `with`, where the order of the rows may matter: of two texts, the later one wins.
//!
//! A row's *effect* is what it gives of the followed properties. Most of 200 affixes have the same effect, which is
//! none. Rows with the same weight, chance and effect form a class. The rolls are then taken one by one, and the ways
//! that have the same number of picks in each class are merged.
//!
//! For example, take 2 rolls of three rows with equal weights. A sets `maker` to elves, B sets it to dwarves, and C has
//! no effect. Elves win if A comes second, or if A comes first and C second: 1/3 + 1/3 × 1/2 = 1/2.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::distinct::{Class, Picks, add_pick, remaining_rows};
use super::{Evaluated, Evaluator};
use crate::odds::budget::{Budgeted, TooLarge};
use crate::odds::detail::Record;
use crate::odds::distribution::{Distribution, Mixture};
use crate::odds::gated::{EqualRows, average_shares};
use crate::odds::measure::Measure;
use crate::odds::slots::SlotState;
use crate::plan::NodeId;

/// With more classes of weights than this, the cases of `distinct` are too many, even if the order does not matter.
const FEW_CLASSES: usize = 30;
const MOST_PICKS: usize = 200_000;

/// The rows of a group, by weight, chance and effect.
struct Split<M> {
    classes: Vec<Class>,
    /// By class: an index into `effects`. The last entry is for a roll that chooses no row.
    effect_of: Vec<usize>,
    effects: Vec<Rc<Distribution<M>>>,
}

/// Equal for distributions that are the same. The measure must be a mass alone.
#[derive(PartialEq, Eq, Hash)]
struct EffectKey {
    outcomes: Vec<(Record, u64)>,
    remainder_bits: [u64; 2],
}

#[derive(PartialEq, Eq, Hash)]
struct ClassKey {
    weight_bits: u64,
    chance_bits: u64,
    leaves: bool,
    effect: usize,
}

impl<M: Measure> Evaluator<M> {
    /// `roll_chances` has the chance of each number of rolls. `None` if the cases of `distinct` are the better way.
    pub(super) fn rolls_in_order(
        &self,
        id: NodeId,
        classes: &[Class],
        out_of: Option<f64>,
        roll_chances: &[f64],
    ) -> Budgeted<Option<Rc<Distribution<M>>>> {
        let split = self.split_by_effect(id, classes, out_of)?;
        if !order_matters(&split.effects) && classes.len() <= FEW_CLASSES.min(split.classes.len()) {
            return Ok(None);
        }

        let mut finished = self.mixture();
        let mut ways = vec![(Picks::new(), self.stateless_nothing())];
        for (rolls, &chance_to_stop) in roll_chances.iter().enumerate() {
            if chance_to_stop > 0.0 {
                for (_, so_far) in &ways {
                    finished.add(so_far, chance_to_stop)?;
                }
            }
            match roll_chances.len() - 1 - rolls {
                0 => {}
                1 => ways = vec![(Picks::new(), self.last_roll(&ways, &split, out_of)?)],
                _ => ways = self.next_roll(&ways, &split, out_of)?,
            }
        }
        Ok(Some(Rc::new(finished.finish())))
    }

    fn split_by_effect(&self, parent: NodeId, classes: &[Class], out_of: Option<f64>) -> Budgeted<Split<M>> {
        let mut effects = IndexMap::<EffectKey, Rc<Distribution<M>>, FxBuildHasher>::default();
        let mut number_of =
            |effect: Rc<Distribution<M>>| effects.insert_full(EffectKey::of(&effect), effect).0;
        let mut members = Vec::new();
        for class in classes {
            for &child in &class.members {
                let chosen = self.run(child, &SlotState::default(), &self.prepared.no_slots)?;
                let effect = number_of(self.after_source(parent, chosen)?);
                let node = self.node(child);
                members.push(ClassKey {
                    weight_bits: node.weight.to_bits(),
                    chance_bits: node.chance.to_bits(),
                    leaves: class.leaves,
                    effect,
                });
            }
        }
        let effect_of_no_row = number_of(self.after_source(parent, self.stateless_nothing())?);

        // If all the rows do the same and a roll always finds one that is left, their weights change nothing.
        let is_like_the_first = |key: &ClassKey| {
            key.effect == members[0].effect
                && key.leaves == members[0].leaves
                && key.chance_bits == 1_f64.to_bits()
        };
        let ignores_weights = out_of.is_none() && members.iter().all(is_like_the_first);
        let mut counts = IndexMap::<ClassKey, u64, FxBuildHasher>::default();
        for key in members {
            let key = if ignores_weights { ClassKey { weight_bits: 1_f64.to_bits(), ..key } } else { key };
            *counts.entry(key).or_default() += 1;
        }

        let class = |(key, count): (&ClassKey, &u64)| {
            let weight = f64::from_bits(key.weight_bits);
            let rows =
                EqualRows { weight, chance: f64::from_bits(key.chance_bits), pity: None, count: *count };
            Class { rows, leaves: key.leaves, members: Vec::new() }
        };
        Ok(Split {
            classes: counts.iter().map(class).collect(),
            effect_of: counts.keys().map(|key| key.effect).chain([effect_of_no_row]).collect(),
            effects: effects.into_values().collect(),
        })
    }

    fn next_roll(
        &self,
        ways: &[(Picks, Rc<Distribution<M>>)],
        split: &Split<M>,
        out_of: Option<f64>,
    ) -> Budgeted<Vec<(Picks, Rc<Distribution<M>>)>> {
        let mut next = IndexMap::<Picks, Mixture<'_, M>, FxBuildHasher>::default();
        for (picks, so_far) in ways {
            let shares = average_shares(&remaining_rows(&split.classes, picks), out_of, self.budget())?;
            let mut after_effect = BTreeMap::new();
            for (class, share) in shares.into_iter().enumerate().filter(|(_, share)| *share > 0.0) {
                let effect = split.effect_of[class];
                if let Entry::Vacant(entry) = after_effect.entry(effect) {
                    entry.insert(self.then(so_far, |_| Ok(split.effects[effect].clone()))?);
                }
                let mut picks = picks.clone();
                if split.classes.get(class).is_some_and(|class| class.leaves) {
                    add_pick(&mut picks, class as u32);
                }
                self.budget().spend(100)?;
                next.entry(picks).or_insert_with(|| self.mixture()).add(&after_effect[&effect], share)?;
            }
            if next.len() > MOST_PICKS {
                return Err(TooLarge);
            }
        }

        let ways: Vec<_> =
            next.into_iter().map(|(picks, mixture)| (picks, Rc::new(mixture.finish()))).collect();
        self.budget().spend_memory(ways.iter().map(|(_, so_far)| so_far.size()).sum())?;
        Ok(ways)
    }

    /// No roll follows, so only the effect of the chosen row matters, and not its class.
    fn last_roll(
        &self,
        ways: &[(Picks, Rc<Distribution<M>>)],
        split: &Split<M>,
        out_of: Option<f64>,
    ) -> Evaluated<M> {
        let mut before_effect: Vec<_> = split.effects.iter().map(|_| self.mixture()).collect();
        for (picks, so_far) in ways {
            let shares = average_shares(&remaining_rows(&split.classes, picks), out_of, self.budget())?;
            let mut effect_shares = vec![0.0; split.effects.len()];
            for (share, &effect) in shares.iter().zip(&split.effect_of) {
                effect_shares[effect] += share;
            }
            for (before, share) in
                before_effect.iter_mut().zip(effect_shares).filter(|(_, share)| *share > 0.0)
            {
                before.add(so_far, share)?;
            }
        }

        let mut mixture = self.mixture();
        for (before, effect) in before_effect.into_iter().zip(&split.effects) {
            let after = self.then(&before.finish(), |_| Ok(effect.clone()))?;
            mixture.add(&after, 1.0)?;
        }
        Ok(Rc::new(mixture.finish()))
    }
}

impl EffectKey {
    fn of<M: Measure>(effect: &Distribution<M>) -> Self {
        let outcomes = effect.outcomes.iter();
        Self {
            outcomes: outcomes
                .map(|outcome| (outcome.record.clone(), outcome.measure.mass().to_bits()))
                .collect(),
            remainder_bits: [effect.remainder.failed.to_bits(), effect.remainder.unexplored.to_bits()],
        }
    }
}

/// Whether a property that is not a number can get two different values.
fn order_matters<M>(effects: &[Rc<Distribution<M>>]) -> bool {
    let outcomes = effects.iter().flat_map(|effect| &effect.outcomes);
    let properties = outcomes.flat_map(|outcome| outcome.record.properties.iter());
    let mut first_values = BTreeMap::new();
    properties
        .filter(|property| property.value.value().number().is_none())
        .any(|property| *first_values.entry(property.id).or_insert(&property.value) != &property.value)
}
