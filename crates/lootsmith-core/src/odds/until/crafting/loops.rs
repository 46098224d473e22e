//! Whether a loop of recipes can give a player anything.
//!
//! Nine nuggets make an ingot, and an ingot makes nine nuggets. Going round that loop never helps. It can help if it
//! ends with more than it began with, or if a recipe turns several things into several others and so leaves a rest.

use std::collections::BTreeMap;

use super::network::{Good, GoodId};

const ROUNDING: f64 = 1e-9;

/// `members` are goods that all lead to each other.
pub(super) fn may_gain(goods: &[Good], members: &[GoodId]) -> bool {
    // For each good, the most of it that one of any member can become.
    let mut most: BTreeMap<GoodId, f64> = members.iter().map(|member| (*member, 1.0)).collect();
    // Without a gain, the best way to a good visits no member twice. So these rounds end all change.
    for _ in 0..=members.len() {
        let mut has_changed = false;
        for &output in members {
            for craft in &goods[output].crafts {
                for input in &craft.inputs {
                    let Some(&of_input) = most.get(&input.good) else { continue };
                    if craft.made > 1 && input.amount > 1 {
                        return true;
                    }
                    let made = of_input * craft.made as f64 / input.amount as f64;
                    if made > most[&output] * (1.0 + ROUNDING) {
                        most.insert(output, made);
                        has_changed = true;
                    }
                }
            }
        }
        if !has_changed {
            return false;
        }
    }
    true
}
