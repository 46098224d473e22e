//! What can be said of a plan from its shape alone.

use crate::model::{Mode, limits};
use crate::plan::{Plan, Quantity, Work};

/// Whether the rows alone can take one event past the limit on rolls or on a stack, which odds do not model.
pub(super) fn may_pass_limits(plan: &Plan) -> bool {
    let most = |quantity: &Quantity| match quantity {
        Quantity::Fixed(value) => *value as f64,
        Quantity::Drawn(least, choice) => (least + choice.outcomes() - 1) as f64,
        Quantity::Scripted(_) => 1.0,
    };
    // By node: the most rolls and the largest stack.
    let mut worst: Vec<(f64, f64)> = Vec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        let (rolls, stack) = match &node.work {
            Work::Table(_, root) => worst[*root],
            Work::Group(group) => {
                group.children.iter().map(|child| worst[*child]).fold((0.0, 1.0), |all, child| {
                    (
                        if group.mode == Mode::Each { all.0 + child.0 } else { child.0.max(all.0) },
                        child.1.max(all.1),
                    )
                })
            }
            _ => (0.0, 1.0),
        };
        // Longer runs of repeats are rarer than one in a trillion.
        let repeats = if node.repeat_chance > 0.0 { -28.0 / node.repeat_chance.ln() } else { 0.0 };
        let fallback = node.fallback.map_or((0.0, 1.0), |fallback| worst[fallback]);
        let rolls = (most(&node.rolls) + repeats) * (1.0 + rolls) + fallback.0;
        worst.push((rolls, (stack * most(&node.count)).max(fallback.1)));
    }
    worst.iter().any(|(rolls, stack)| *rolls > limits::EVENT_ROLLS as f64 || *stack > limits::COUNT as f64)
}
