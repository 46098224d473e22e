//! The maths of Minecraft's rules. For one set of inputs, it turns them into chances and distributions.
//!
//! - `predicates` gives the chance that a condition passes, and `explain` says why one fails.
//! - `providers` gives the `distribution` of a random number, and `stacks` that of an item after its modifiers.
//! - `pool` gives each entry's chance of being picked, with the hardest step in `rivals`.
//! - All of them stop at an `obstacle`: something unknown, or more work than the `budget` allows.
//!
//! `bind/minecraft_rows.rs` builds the plan's nodes from these results.

mod budget;
mod distribution;
mod explain;
mod obstacle;
mod pool;
mod predicates;
mod providers;
mod rivals;
mod row;
mod stacks;

use std::sync::Arc;

use budget::Budget;
pub(super) use obstacle::{Computed, Obstacle};
pub(super) use pool::{Candidate, Pool};
pub(super) use row::MinecraftRow;

use crate::model::{InputId, Value};
use crate::script::Context;

/// Evaluates Minecraft's rules for the inputs of one plan.
pub(super) struct Evaluator {
    context: Arc<Context>,
    pub budget: Budget,
}

impl Evaluator {
    pub fn new(context: Arc<Context>) -> Self {
        Self { context, budget: Budget::new() }
    }

    /// An input as a number. A text that is not a number gives NaN, which lies in no range.
    fn input(&self, input: InputId) -> f64 {
        match self.context.inputs.get(input) {
            Value::Bool(flag) => f64::from(*flag),
            Value::Int(number) => *number as f64,
            Value::Float(number) => *number,
            Value::Text(text) => text.parse().unwrap_or(f64::NAN),
        }
    }

    /// The table that the event fired decides this, also for the tables that it rolls.
    fn has_tool(&self) -> bool {
        let Some(event) = self.context.event else { return true };
        let root = &self.context.model.tables[event].root;
        root.minecraft_rules().is_none_or(|rules| !rules.lacks_tool)
    }
}
