//! Upper bounds on the number of rolls and the size of a stack in one event.
//!
//! An event that passes a limit fails, but the odds ignore this. The bounds tell when that can matter:
//!
//! ```text
//! rolls(row) = (most rolls + most repeats) × (1 + rolls(source)) + rolls(fallback)
//!            + stacks(row) × rolls(with)
//! stack(row) = max(stack(source) × most count, stack(fallback))
//! ```
//!
//! A roll drops at most one stack, so the first line is also a bound for `stacks(row)`.
//!
//! For example, a row rolls a table up to 10 times, and the table's one row rolls 4 times. That is at most
//! 10 × (1 + 4) = 50 rolls. Scripts, and formulas that draw, are not counted.

use crate::model::{Mode, limits};
use crate::plan::{Plan, PlanNode, Quantity, Work};

/// Runs of repeats count only while their chance is above e to this power, about one in a trillion.
const LOG_OF_RAREST_RUN: f64 = -28.0;

/// Whether the rows alone can take one event past the limit on rolls or on a stack.
pub(crate) fn may_pass_limits(plan: &Plan) -> bool {
    // A node comes after its children, so their bounds are ready.
    let mut bounds = Vec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        bounds.push(Bound::of_row(node, &bounds));
    }
    bounds.iter().any(|bound| bound.rolls > limits::EVENT_ROLLS as f64 || bound.stack > limits::COUNT as f64)
}

#[derive(Clone, Copy)]
struct Bound {
    rolls: f64,
    stack: f64,
}

impl Bound {
    const ONE_ITEM: Self = Self { rolls: 0.0, stack: 1.0 };

    fn of_row(node: &PlanNode, bounds: &[Self]) -> Self {
        let source = Self::of_source(&node.work, bounds);
        let fallback = node.fallback.map_or(Self::ONE_ITEM, |fallback| bounds[fallback]);
        // A run of n repeats has the chance pⁿ, whose logarithm is n × ln p.
        let repeats =
            if node.repeat_chance > 0.0 { LOG_OF_RAREST_RUN / node.repeat_chance.ln() } else { 0.0 };
        let own_rolls = (largest(&node.rolls) + repeats) * (1.0 + source.rolls) + fallback.rolls;
        let rolls_for_each_stack = node.with().map_or(0.0, |with| bounds[with].rolls);
        Self {
            rolls: own_rolls * (1.0 + rolls_for_each_stack),
            stack: (source.stack * largest(&node.count)).max(fallback.stack),
        }
    }

    fn of_source(work: &Work, bounds: &[Self]) -> Self {
        match work {
            Work::Table { root, .. } => bounds[*root],
            Work::Group(group) => {
                let mut all = Self::ONE_ITEM;
                for &child in &group.children {
                    let child = bounds[child];
                    all.rolls = match group.mode {
                        Mode::Each => all.rolls + child.rolls,
                        Mode::First | Mode::Weighted | Mode::Deck => child.rolls.max(all.rolls),
                    };
                    all.stack = child.stack.max(all.stack);
                }
                all
            }
            _ => Self::ONE_ITEM,
        }
    }
}

fn largest(quantity: &Quantity) -> f64 {
    match quantity {
        Quantity::Fixed(value) => *value as f64,
        Quantity::Drawn { least, choice } => (least + choice.outcomes() - 1) as f64,
        Quantity::Scripted(_) => 1.0,
    }
}
