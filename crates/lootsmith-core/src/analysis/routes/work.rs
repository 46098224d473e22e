//! A limit on one kind of work outside the odds. It counts steps, so an answer is the same on every machine.

use std::cell::Cell;

use crate::odds::Allowance;

/// It takes about a second.
const MOST_STEPS: u64 = 400_000_000;

/// It has its own steps, so that hard odds leave some for the recipes. The allowance only shows the progress.
pub(super) struct Work<'a> {
    steps_left: Cell<u64>,
    allowance: &'a Allowance,
}

impl<'a> Work<'a> {
    pub fn new(allowance: &'a Allowance) -> Self {
        Self { steps_left: Cell::new(MOST_STEPS), allowance }
    }

    /// Spends the steps if there are that many left, and returns whether there were.
    #[must_use]
    pub fn spend(&self, steps: usize) -> bool {
        let Some(left) = self.steps_left.get().checked_sub(steps as u64) else { return false };
        self.steps_left.set(left);
        self.allowance.spend(steps as u64);
        true
    }
}
