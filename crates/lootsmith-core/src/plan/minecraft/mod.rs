//! The maths of Minecraft's rules. For one set of inputs, it turns them into chances and distributions.
//!
//! - `predicates` gives the chance that a condition passes, and `explain` says why one fails.
//! - `providers` and `arithmetic` give the `distribution` of a random number.
//! - `stacks` gives that of an item after its modifiers. It leaves some of them to `items`, `components` and `enchanting`.
//! - `pool` gives each entry's chance of being picked, with the hardest step in `rivals`.
//! - A step stops at an `obstacle`: something unknown, or more work than the `budget` allows. The nearest condition,
//!   modifier or pool then notes what is unknown, and goes on without it.
//!
//! `bind/minecraft_rows.rs` builds the plan's nodes from these results.

mod arithmetic;
mod budget;
mod components;
mod distribution;
mod enchanting;
mod explain;
mod items;
mod obstacle;
mod pool;
mod predicates;
mod providers;
mod rivals;
mod row;
mod stacks;

use std::cell::RefCell;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use self::components::ComponentStore;
use crate::model::Unknown;
use crate::model::minecraft::{EventContext, Parameter};

use budget::Budget;
pub(super) use obstacle::{Computed, Obstacle};
pub(super) use pool::{Candidate, Pool};
pub(super) use row::MinecraftRow;

use crate::model::{InputId, Value};
use crate::script::Context;

/// The game keeps a player's luck within this of 0.
const MOST_LUCK: f64 = 1024.0;

/// Evaluates Minecraft's rules for the inputs of one plan.
pub(super) struct Evaluator {
    context: Arc<Context>,
    pub budget: Budget,
    /// What the results so far had to assume.
    unknowns: RefCell<Vec<Unknown>>,
    components: RefCell<ComponentStore>,
}

impl Evaluator {
    pub fn new(context: Arc<Context>) -> Self {
        Self { context, budget: Budget::new(), unknowns: RefCell::default(), components: RefCell::default() }
    }

    pub fn into_unknowns(self) -> Vec<Unknown> {
        self.unknowns.into_inner()
    }

    pub fn note_unknown(&self, what: &Arc<str>, origin: Span) {
        self.unknowns.borrow_mut().push(Unknown { what: what.clone(), origin });
    }

    /// Gives `assumed` in place of a result that is unknown, and notes that.
    pub fn assume<T>(&self, result: Computed<T>, origin: Span, assumed: impl FnOnce() -> T) -> Computed<T> {
        match result {
            Err(Obstacle::Unknown { what, origin: own_origin }) => {
                self.note_unknown(&what, own_origin.unwrap_or(origin));
                Ok(assumed())
            }
            known => known,
        }
    }

    /// For a result that no drop depends on. What it assumes is not noted.
    fn without_notes<T>(&self, compute: impl FnOnce() -> T) -> T {
        let count = self.unknowns.borrow().len();
        let result = compute();
        self.unknowns.borrow_mut().truncate(count);
        result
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
    fn event_context(&self) -> Option<&EventContext> {
        Some(&self.context.model.tables[self.context.event?].root.minecraft_rules()?.context)
    }

    fn has(&self, parameter: Parameter) -> bool {
        self.event_context().is_none_or(|context| !context.lacks.contains(&parameter))
    }

    fn luck(&self) -> f64 {
        let needed_flag = self.event_context().and_then(|context| context.luck_needs);
        let has_player = needed_flag.is_none_or(|flag| self.input(flag) > 0.0);
        if has_player && self.has(Parameter::Luck) {
            self.context.luck.clamp(-MOST_LUCK, MOST_LUCK)
        } else {
            0.0
        }
    }
}
