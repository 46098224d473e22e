//! The odds of the enchantments that a Minecraft stack gets. Only the followed enchantments are kept apart.
//!
//! `cost` gives the level that an enchanting table works with, and `race` the enchantments that it then picks.

mod cost;
mod race;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use self::race::Race;
use super::budget::{Budget, Budgeted};
use super::followed::Followed;
use crate::model::minecraft::Enchantment;
use crate::plan::{DrawnLevel, EnchantStep, EnchantWork, EnchantmentLevels, raise_level, set_level};

/// Each possible set of levels, with its chance.
type Outcomes = BTreeMap<EnchantmentLevels, f64>;

pub(super) struct EnchantingOdds<'a> {
    pub followed: &'a Followed,
    pub budget: &'a Budget,
}

impl EnchantingOdds<'_> {
    /// For a stack that starts without enchantments.
    pub fn after_steps(&self, steps: &[Arc<EnchantStep>]) -> Budgeted<Outcomes> {
        let mut outcomes = Outcomes::from([(EnchantmentLevels::new(), 1.0)]);
        for step in steps {
            if !step.highest_levels().iter().any(|(property, _)| self.followed.contains(*property)) {
                continue;
            }
            let mut after = self.after_work(&outcomes, &step.work)?;
            for chance in after.values_mut() {
                *chance *= step.chance;
            }
            for (levels, chance) in outcomes {
                *after.entry(levels).or_default() += chance * (1.0 - step.chance);
            }
            after.retain(|_, chance| *chance > 0.0);
            outcomes = after;
        }
        Ok(outcomes)
    }

    fn after_work(&self, before: &Outcomes, work: &EnchantWork) -> Budgeted<Outcomes> {
        let picks = match work {
            EnchantWork::Levels { levels, adds } => {
                let mut outcomes = before.clone();
                for (property, level) in
                    levels.iter().filter(|(property, _)| self.followed.contains(*property))
                {
                    let set = |levels: &mut _, level: &i64| set_level(levels, *property, *level, *adds);
                    outcomes = self.combine(&outcomes, &level.chances().collect(), set)?;
                }
                return Ok(outcomes);
            }
            EnchantWork::Randomly(options) => self.one_random_pick(options),
            EnchantWork::WithLevels { options, levels, enchantability } => {
                self.picks_with_levels(options, levels, *enchantability)?
            }
        };
        self.combine(before, &picks, |levels, picked| {
            for (property, level) in picked {
                raise_level(levels, *property, *level);
            }
        })
    }

    /// Applies each result of an independent draw to each outcome.
    fn combine<T>(
        &self,
        before: &Outcomes,
        draw: &BTreeMap<T, f64>,
        apply: impl Fn(&mut EnchantmentLevels, &T),
    ) -> Budgeted<Outcomes> {
        self.budget.spend(60 * before.len() * draw.len())?;
        let mut after = Outcomes::new();
        for (levels, chance) in before {
            for (result, result_chance) in draw {
                let mut changed = levels.clone();
                apply(&mut changed, result);
                *after.entry(changed).or_default() += chance * result_chance;
            }
        }
        Ok(after)
    }

    fn one_random_pick(&self, options: &[Arc<Enchantment>]) -> Outcomes {
        let mut picks = Outcomes::new();
        let share = 1.0 / options.len() as f64;
        for option in options {
            if !self.followed.contains(option.property) {
                *picks.entry(EnchantmentLevels::new()).or_default() += share;
                continue;
            }
            for level in 1..=option.max_level {
                *picks.entry([(option.property, level)].into()).or_default() +=
                    share / option.max_level as f64;
            }
        }
        picks
    }

    fn picks_with_levels(
        &self,
        options: &[Arc<Enchantment>],
        levels: &DrawnLevel,
        enchantability: u32,
    ) -> Budgeted<Outcomes> {
        let mut picks = Outcomes::new();
        // Many costs have the same candidates.
        let mut races = BTreeMap::new();
        for (cost, cost_chance) in cost::chances(levels, enchantability, self.budget)? {
            self.budget.spend(options.iter().map(|option| option.max_level as usize).sum())?;
            let candidates: Vec<_> =
                options.iter().filter(|option| option.level_for(cost).is_some()).map(Arc::as_ref).collect();
            let race =
                match races.entry(Vec::from_iter(candidates.iter().map(|candidate| candidate.property))) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Race::run(&candidates, self.followed, self.budget)?),
                };
            for (picked, chance) in race.picks(cost) {
                let with_level =
                    |index: &usize| Some((candidates[*index].property, candidates[*index].level_for(cost)?));
                *picks.entry(picked.iter().filter_map(with_level).collect()).or_default() +=
                    cost_chance * chance;
            }
        }
        Ok(picks)
    }
}
