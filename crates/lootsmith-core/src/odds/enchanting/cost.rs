//! The cost that `enchant_with_levels` works with.
//!
//! ```text
//! base = levels + 1 + a + b                    a and b are whole, from 0 to enchantability / 4
//! cost = max(1, round(base × (1 + 0.15 × x)))  x is the sum of two numbers from 0 to 1, minus 1
//! ```

use std::collections::BTreeMap;

use crate::odds::budget::{Budget, Budgeted};
use crate::plan::DrawnLevel;

const NOISE: f64 = 0.15;

/// Each possible cost, with its chance.
pub(super) fn chances(
    levels: &DrawnLevel,
    enchantability: u32,
    budget: &Budget,
) -> Budgeted<BTreeMap<i64, f64>> {
    let most_bonus = i64::from(enchantability / 4);
    budget.spend(20 * levels.values.len() * (2 * most_bonus as usize + 1))?;
    let mut bases = BTreeMap::<i64, f64>::new();
    for (level, chance) in levels.chances() {
        for bonus in 0..=2 * most_bonus {
            let ways = most_bonus + 1 - (bonus - most_bonus).abs();
            let bonus_chance = ways as f64 / (most_bonus + 1).pow(2) as f64;
            *bases.entry(level.saturating_add(1 + bonus).max(1)).or_default() += chance * bonus_chance;
        }
    }

    let mut costs = BTreeMap::new();
    for (base, base_chance) in bases {
        let base = base as f64;
        let spread = base * NOISE;
        budget.spend((40.0 * (spread + 1.0)) as usize)?;
        for cost in (base - spread).round() as i64..=(base + spread).round() as i64 {
            let below = |limit: f64| chance_below((limit - base) / spread);
            let chance = below(cost as f64 + 0.5) - below(cost as f64 - 0.5);
            if chance > 0.0 {
                *costs.entry(cost).or_default() += base_chance * chance;
            }
        }
    }
    Ok(costs)
}

/// The chance that `x` is below the limit. Its density is a triangle from −1 to 1.
fn chance_below(limit: f64) -> f64 {
    let tail = (1.0 - limit.abs()).max(0.0).powi(2) / 2.0;
    if limit < 0.0 { tail } else { 1.0 - tail }
}
