//! A limit on the work of binding one plan. It counts steps, so it is the same on every machine.

use std::cell::Cell;

use super::obstacle::{Computed, Obstacle};

const STEPS_PER_PLAN: u64 = 20_000_000;

pub(in crate::plan) struct Budget {
    steps_left: Cell<u64>,
}

impl Budget {
    pub fn new() -> Self {
        Self { steps_left: Cell::new(STEPS_PER_PLAN) }
    }

    pub fn spend(&self, steps: impl TryInto<u64>) -> Computed<()> {
        let Ok(steps) = steps.try_into() else { return Err(self.exhaust()) };
        let Some(left) = self.steps_left.get().checked_sub(steps) else { return Err(self.exhaust()) };
        self.steps_left.set(left);
        Ok(())
    }

    /// Uses up the whole budget, so that the rest of the plan also stops early.
    pub fn exhaust(&self) -> Obstacle {
        self.steps_left.set(0);
        Obstacle::TooLarge
    }
}
