//! Keeps explored scripts, so that questions share the work if a script sees the same values in them.
//!
//! An exploration that is reused is charged to the budget in full. So an answer never depends on earlier questions.
//! Only the questions of one command reuse for free, since they are always asked in the same order.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lootsmith_diagnostics::Span;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::explore::{Exploration, explore};
use crate::model::Instance;
use crate::script::{Context, Entry, Holdings};

/// Counted in endings and stacks. It is about 20 MB.
const SIZE_LIMIT: usize = 400_000;
/// The most explorations that are kept for one call, since each lookup tries them all.
const MOST_VARIANTS: usize = 16;

#[derive(Default)]
pub(super) struct ScriptCache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    calls: FxHashMap<CallKey, Vec<Arc<Exploration>>>,
    size: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct CallKey {
    origin: Span,
    /// Empty unless the call is a hook.
    drops: Vec<Instance>,
}

impl ScriptCache {
    pub fn explore(
        &self,
        context: &Arc<Context>,
        holdings: &Arc<Holdings>,
        entry: Entry<'_>,
        budget: &Budget,
    ) -> Arc<Exploration> {
        let key = match entry {
            Entry::Script(call) => CallKey { origin: call.origin, drops: Vec::new() },
            Entry::Hook(call, drops) => CallKey { origin: call.origin, drops: drops.to_vec() },
            Entry::Formula(_) => return Arc::new(explore(context, holdings, entry, budget)),
        };
        let still_holds = |known: &Exploration| {
            known.least_budget.is_some_and(|least| budget.has_free_reuse || least <= budget.operations())
                && known.reads.iter().all(|(name, value)| context.property(name) == *value)
                && known.facts.iter().all(|asked| holdings.answer(asked.fact) == asked.answer)
        };
        if let Some(known) = self.find(&key, still_holds) {
            if !budget.has_free_reuse {
                budget.spend_operations(known.cost);
            }
            return known;
        }
        let exploration = Arc::new(explore(context, holdings, entry, budget));
        if exploration.least_budget.is_some() {
            self.insert_if_it_fits(key, &exploration);
        }
        exploration
    }

    fn find(&self, key: &CallKey, accept: impl Fn(&Exploration) -> bool) -> Option<Arc<Exploration>> {
        self.lock().calls.get(key)?.iter().find(|known| accept(known)).cloned()
    }

    fn insert_if_it_fits(&self, key: CallKey, exploration: &Arc<Exploration>) {
        let endings_size: usize = exploration.endings.iter().map(|each| 4 + each.ending.actions.len()).sum();
        let size = 2 * key.drops.len() + endings_size;
        let contents = &mut *self.lock();
        if contents.size + size > SIZE_LIMIT {
            return;
        }
        let variants = contents.calls.entry(key).or_default();
        if variants.len() < MOST_VARIANTS {
            variants.push(exploration.clone());
            contents.size += size;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
