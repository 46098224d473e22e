//! The modifiers that depend on which item a stack is.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::distribution::WholeDistribution;
use super::stacks::{StackDistribution, StackState};
use super::{Computed, Evaluator};
use crate::model::ItemId;
use crate::model::minecraft::{Smelted, SmeltedCount};

/// The smallest stack size above 1 among the game's items. A mod's item of which a table gives several is taken to
/// hold this many.
const SMALL_STACK: u64 = 16;
const STACK_OF_AIR: u64 = 64;

impl Evaluator {
    /// `None` for an item of a mod.
    pub(super) fn stack_size(&self, stack: StackState) -> Option<u64> {
        let own_size = self.components.borrow().get(stack.components).stack_size;
        own_size.or(self.context.model.items[stack.item].max_stack)
    }

    pub(super) fn set_up_to_stack_size(
        &self,
        stacks: &StackDistribution,
        counts: &WholeDistribution,
        adds: bool,
        origin: Span,
    ) -> Computed<StackDistribution> {
        self.change_stacks(stacks, |stack| {
            let start = if adds { stack.count } else { 0 };
            let result = |(count, chance): (&i64, &f64)| {
                let changed = StackState { count: start.saturating_add_signed(*count), ..stack };
                // The game asks the stack as it was, and an empty one is air.
                let capped = if stack.count == 0 {
                    StackState { count: changed.count.min(STACK_OF_AIR), ..stack }
                } else {
                    self.capped(changed, origin)
                };
                (capped, *chance)
            };
            Ok(counts.iter().map(result).collect())
        })
    }

    pub(super) fn smelt(
        &self,
        stack: StackState,
        recipes: &BTreeMap<ItemId, Smelted>,
        rule: SmeltedCount,
        doubt: Option<&Arc<str>>,
        origin: Span,
    ) -> Computed<Vec<(StackState, f64)>> {
        if stack.count == 0 {
            return Ok(vec![(stack, 1.0)]);
        }
        let Some(smelted) = recipes.get(&stack.item) else {
            if let Some(what) = doubt {
                self.note_unknown(what, origin);
            }
            return Ok(vec![(stack, 1.0)]);
        };
        if let Some(what) = &smelted.doubt {
            self.note_unknown(what, origin);
        }
        let count = match rule {
            SmeltedCount::Kept => stack.count,
            SmeltedCount::Multiplied => stack.count.saturating_mul(smelted.count),
            SmeltedCount::OfRecipe => smelted.count,
        };
        let new_stack = StackDistribution::from([(StackState::new(smelted.item, count), 1.0)]);
        let mut results = self.change_components(&new_stack, &smelted.components, false, origin)?;
        if rule != SmeltedCount::Kept {
            results = self.change_stacks(&results, |stack| Ok(vec![(self.capped(stack, origin), 1.0)]))?;
        }
        Ok(results.into_iter().collect())
    }

    fn capped(&self, stack: StackState, origin: Span) -> StackState {
        let size = self.stack_size(stack);
        if size.is_none() && stack.count > SMALL_STACK {
            let name = self.context.model.items.name(stack.item);
            self.note_unknown(&format!("the stack size of {name}, which limits this count").into(), origin);
        }
        StackState { count: stack.count.min(size.unwrap_or(u64::MAX)), ..stack }
    }
}
