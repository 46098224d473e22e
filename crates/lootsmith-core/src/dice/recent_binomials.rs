//! Keeps the binomial choices that were made last.
//!
//! Listing a script's endings runs it once for each result of a draw. Building the weights again in every run would
//! take time in the square of their number.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::choice::{BinomialChoice, Choice};

/// A choice with fewer trials is built so quickly that threads should not wait for each other to share it.
const LEAST_TRIALS: u64 = 100;

/// The most recently used choice comes first.
#[derive(Default)]
pub struct RecentBinomials(Mutex<VecDeque<Kept>>);

struct Kept {
    trials: u64,
    chance: f64,
    choice: BinomialChoice,
}

impl RecentBinomials {
    /// The largest choice takes about 270 kB.
    pub(crate) const CAPACITY: usize = 64;

    /// The same as [`Choice::binomial`].
    pub fn get(&self, trials: u64, chance: f64) -> BinomialChoice {
        if trials < LEAST_TRIALS {
            return Choice::binomial(trials, chance);
        }
        if let Some(choice) = self.find(trials, chance) {
            return choice;
        }
        let choice = Choice::binomial(trials, chance);
        let mut recent = self.lock();
        recent.truncate(Self::CAPACITY - 1);
        recent.push_front(Kept { trials, chance, choice: choice.clone() });
        choice
    }

    fn find(&self, trials: u64, chance: f64) -> Option<BinomialChoice> {
        let mut recent = self.lock();
        let index = recent.iter().position(|kept| kept.trials == trials && kept.chance == chance)?;
        let kept = recent.remove(index)?;
        let choice = kept.choice.clone();
        recent.push_front(kept);
        Some(choice)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::dice::Weights;

    fn weights(binomial: BinomialChoice) -> Arc<Weights> {
        match binomial.choice {
            Choice::Weighted(weights) => weights,
            other => panic!("{other:?} has no weights"),
        }
    }

    #[test]
    fn a_choice_in_use_is_built_once_while_others_come_and_go() {
        let recent = RecentBinomials::default();
        let first = weights(recent.get(1000, 0.5));
        for trials in 900..1100 {
            assert_eq!(
                weights(recent.get(trials, 0.25)).chances(),
                weights(Choice::binomial(trials, 0.25)).chances()
            );
            assert!(Arc::ptr_eq(&weights(recent.get(1000, 0.5)), &first));
        }
        assert_eq!(recent.lock().len(), RecentBinomials::CAPACITY);
    }
}
