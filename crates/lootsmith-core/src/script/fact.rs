//! What a script can ask about the player.

use rustc_hash::FxHashMap;

use crate::model::{ItemId, StatusId};

/// A question about the player. Its answer is a count, or 1 for yes and 0 for no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fact {
    Owned(ItemId),
    Gained(ItemId),
    HasStatus(StatusId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnsweredFact {
    pub fact: Fact,
    pub answer: u64,
}

/// The answers to every [`Fact`], for one player at one time.
#[derive(Debug, Default)]
pub struct Holdings {
    pub(super) answers: FxHashMap<Fact, u64>,
}

impl Holdings {
    pub fn answer(&self, fact: Fact) -> u64 {
        self.answers.get(&fact).copied().unwrap_or(0)
    }
}
