//! Draws the properties of a Minecraft stack. Enchanting follows the game's steps, one draw at a time.

use std::sync::Arc;

use crate::dice::{Choice, Dice, fraction};
use crate::model::Properties;
use crate::model::minecraft::Enchantment;
use crate::plan::{DrawnLevel, EnchantWork, EnchantmentLevels, StackVariants, raise_level, set_level};

/// `dice` is the stream for properties.
pub(super) fn draw_properties(variants: &StackVariants, dice: &mut Dice) -> Properties {
    let variant = &variants.list[choose(&variants.choice, dice)];
    let mut levels = EnchantmentLevels::new();
    for step in &variant.enchanting {
        if passes(step.chance, dice) {
            enchant(&step.work, &mut levels, dice);
        }
    }
    variant.properties_with(&levels)
}

fn enchant(work: &EnchantWork, levels: &mut EnchantmentLevels, dice: &mut Dice) {
    match work {
        EnchantWork::Levels { levels: given, adds } => {
            for (property, level) in given {
                set_level(levels, *property, draw_level(level, dice), *adds);
            }
        }
        EnchantWork::Randomly(options) if options.is_empty() => {}
        EnchantWork::Randomly(options) => {
            let option = &options[below(options.len() as u64, dice) as usize];
            raise_level(levels, option.property, 1 + below(option.max_level as u64, dice));
        }
        EnchantWork::WithLevels { options, levels: spent, enchantability } => {
            let cost = draw_cost(draw_level(spent, dice), *enchantability, dice);
            pick_for_cost(options, cost, levels, dice);
        }
    }
}

fn draw_cost(spent: i64, enchantability: u32, dice: &mut Dice) -> i64 {
    let bonuses = u64::from(enchantability / 4 + 1);
    let cost = spent as f64 + (1 + below(bonuses, dice) + below(bonuses, dice)) as f64;
    let noise = 0.15 * (fraction(dice.draw()) + fraction(dice.draw()) - 1.0);
    ((cost * (1.0 + noise) + 0.5).floor() as i64).max(1)
}

fn pick_for_cost(options: &[Arc<Enchantment>], cost: i64, levels: &mut EnchantmentLevels, dice: &mut Dice) {
    let mut candidates: Vec<_> =
        options.iter().filter_map(|option| Some((option, option.level_for(cost)?))).collect();
    let mut cost_left = cost;
    while !candidates.is_empty() {
        let weights = candidates.iter().map(|(option, _)| option.weight as f64).collect();
        let (picked, level) = candidates[choose(&Choice::by_weight(weights), dice)];
        raise_level(levels, picked.property, level);
        if !passes(((cost_left as f64 + 1.0) / 50.0).min(1.0), dice) {
            return;
        }
        candidates.retain(|(option, _)| !option.clashes_with(picked));
        cost_left /= 2;
    }
}

fn draw_level(level: &DrawnLevel, dice: &mut Dice) -> i64 {
    level.values[choose(&level.choice, dice)]
}

fn passes(chance: f64, dice: &mut Dice) -> bool {
    choose(&Choice::Chance(chance), dice) == 0
}

fn below(count: u64, dice: &mut Dice) -> i64 {
    choose(&Choice::Uniform(count), dice) as i64
}

fn choose(choice: &Choice, dice: &mut Dice) -> usize {
    choice.certain().unwrap_or_else(|| choice.outcome(dice.draw())) as usize
}
