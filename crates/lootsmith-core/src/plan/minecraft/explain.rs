//! Says in words why conditions fail.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Evaluator;
use super::row::MinecraftRow;
use crate::model::minecraft::{Condition, Predicate, Provider};
use crate::plan::node::WhyClosed;

/// A message needs no more than this many predicates to be useful.
const MOST_PREDICATES: usize = 64;

impl Evaluator {
    /// For a row whose conditions never pass together.
    pub fn why_closed(&self, row: MinecraftRow<'_>) -> WhyClosed {
        self.first_failing(&row.rules.conditions).unwrap_or_else(|| WhyClosed {
            origin: row.row.origin,
            reason: "its conditions fail".to_owned(),
            assumed: None,
        })
    }

    /// The first condition that never passes.
    pub(super) fn first_failing(&self, conditions: &[Condition]) -> Option<WhyClosed> {
        let fails = |condition: &&Condition| matches!(self.condition_chance(condition), Ok(0.0));
        let failing = self.without_notes(|| conditions.iter().find(fails))?;
        let inputs = self.describe_inputs(std::slice::from_ref(failing));
        let reason = format!("{} fails{inputs}", failing.name);
        Some(WhyClosed { origin: failing.origin, reason, assumed: self.assumed_in(conditions) })
    }

    /// The first unknown thing that the result of these conditions depends on.
    pub(super) fn assumed_in(&self, conditions: &[Condition]) -> Option<Arc<str>> {
        self.without_notes(|| {
            let count = self.unknowns.borrow().len();
            self.all_pass(conditions).ok()?;
            self.unknowns.borrow().get(count).map(|unknown| unknown.what.clone())
        })
    }

    /// The inputs that the conditions read, as ` (looting = 0)`, or nothing if there are none.
    pub(super) fn describe_inputs(&self, conditions: &[Condition]) -> String {
        let mut inputs = IndexSet::new();
        let mut pending: Vec<_> = conditions.iter().rev().map(|condition| &*condition.test).collect();
        for _ in 0..MOST_PREDICATES {
            let Some(predicate) = pending.pop() else { break };
            match predicate {
                Predicate::Has(parameter) if !self.has(*parameter) => {
                    return format!(" (this event has no {})", parameter.noun());
                }
                Predicate::Flag(input)
                | Predicate::Unknown { input: Some(input), .. }
                | Predicate::OneOf { input, .. }
                | Predicate::Range { input, .. }
                | Predicate::Chance(Provider::ByLevel { level: input, .. }) => {
                    inputs.insert(*input);
                }
                Predicate::Chance(Provider::Cases { cases, .. }) => {
                    for case in cases {
                        pending.push(&case.test);
                        if let Provider::ByLevel { level, .. } = &case.number {
                            inputs.insert(*level);
                        }
                    }
                }
                Predicate::Not(inner) => pending.push(inner),
                Predicate::All(terms) | Predicate::Any(terms) => {
                    pending.extend(terms.iter().rev().map(|term| &**term));
                }
                _ => {}
            }
        }
        let model = &self.context.model;
        let names: Vec<_> = inputs.into_iter().map(|input| model.inputs.name(input)).collect();
        self.context.describe_names(&names)
    }
}
