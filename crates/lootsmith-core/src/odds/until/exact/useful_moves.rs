//! The moves of the drop chain, without the gains of kinds that are at their ceilings.
//!
//! Twelve independent drops make 2¹² moves. But for a player who lacks only two of them, those come down to four.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::odds::budget::{Budget, Budgeted};
use crate::odds::until::drops::{DropChain, DropMove, merged};
use crate::odds::until::kinds::Kind;

/// Merging fewer moves than this is not worth the work.
const MANY_MOVES: usize = 32;

pub(super) struct UsefulMoves<'a> {
    drops: &'a DropChain,
    budget: &'a Budget,
    /// By state and full kinds.
    known: FxHashMap<(usize, Vec<Kind>), Rc<[DropMove]>>,
}

impl<'a> UsefulMoves<'a> {
    pub fn new(drops: &'a DropChain, budget: &'a Budget) -> Self {
        Self { drops, budget, known: FxHashMap::default() }
    }

    /// `full_kinds` must be sorted. A short list of moves may still have gains of them.
    pub fn of(&mut self, state: usize, full_kinds: &[Kind]) -> Budgeted<Rc<[DropMove]>> {
        let all = &self.drops.states[state].moves;
        let full_kinds = if all.len() < MANY_MOVES { &[] } else { full_kinds };
        let key = (state, full_kinds.to_vec());
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let moves: Rc<[DropMove]> = match full_kinds {
            [] => all[..].into(),
            // Taking out one kind at a time lets many stocks share the work.
            [others @ .., last] => {
                let mut moves = self.of(state, others)?.to_vec();
                self.budget.spend(60 * moves.len())?;
                for step in &mut moves {
                    step.gains.retain(|gain| gain.category as Kind != *last);
                }
                merged(moves).into()
            }
        };
        self.budget.spend_memory(moves.iter().map(|step| 2 + step.gains.len() / 2).sum())?;
        self.known.insert(key, moves.clone());
        Ok(moves)
    }
}
