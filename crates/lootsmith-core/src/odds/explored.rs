//! A model's explored scripts, kept so that questions which differ in nothing that a script looks at share the work.
//!
//! One that is reused is charged to the budget in full, so an answer never depends on what was asked before.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lootsmith_diagnostics::Span;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::explore::{Exploration, explore};
use crate::model::Stack;
use crate::script::{Context, Entry, Holdings};

/// In endings and stacks: about 20 MB.
const SIZE_LIMIT: usize = 400_000;
/// How many explorations of one call are kept, since each lookup tries them all.
const MOST_VARIANTS: usize = 16;

#[derive(Default)]
pub(super) struct ExploredScripts(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    /// By the place of the call, and the drops if it is a hook.
    calls: FxHashMap<(Span, Vec<Stack>), Vec<Arc<Exploration>>>,
    size: usize,
}

impl ExploredScripts {
    pub fn explore(
        &self,
        context: &Arc<Context>,
        holdings: &Arc<Holdings>,
        entry: Entry<'_>,
        budget: &Budget,
    ) -> Arc<Exploration> {
        let key = match entry {
            Entry::Script(call) => (call.origin, Vec::new()),
            Entry::Hook(call, drops) => (call.origin, drops.to_vec()),
            Entry::Formula(_) => return Arc::new(explore(context, holdings, entry, budget)),
        };
        let fits = |known: &&Arc<Exploration>| {
            known.least_budget.is_some_and(|least| least <= budget.operations())
                && known.reads.iter().all(|(name, value)| context.property(name) == *value)
                && known.facts.iter().all(|(fact, answer)| holdings.answer(*fact) == *answer)
        };
        if let Some(known) = self.memory().calls.get(&key).and_then(|variants| variants.iter().find(fits)) {
            budget.spend_operations(known.cost);
            return known.clone();
        }
        let found = Arc::new(explore(context, holdings, entry, budget));
        let size =
            2 * key.1.len() + found.endings.iter().map(|(_, ending)| 4 + ending.actions.len()).sum::<usize>();
        let memory = &mut *self.memory();
        if found.least_budget.is_some() && memory.size + size <= SIZE_LIMIT {
            let variants = memory.calls.entry(key).or_default();
            if variants.len() < MOST_VARIANTS {
                variants.push(found.clone());
                memory.size += size;
            }
        }
        found
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
