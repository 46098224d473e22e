//! The work that all the questions of one command may take together.

use std::sync::atomic::{AtomicU64, Ordering};

/// In the steps of a budget. It takes some seconds.
const COMMAND_STEPS: u64 = 1_800_000_000;

/// Each question that shares an allowance gets a part of what is left. So ask the most important one first, and ask
/// them one after another: the answers are then the same on every machine.
///
/// Another thread may read it, to show progress.
#[derive(Debug, Default)]
pub struct Allowance {
    spent: AtomicU64,
}

impl Allowance {
    /// From 0 to 1.
    pub fn share_spent(&self) -> f64 {
        1.0 - self.steps_left() as f64 / COMMAND_STEPS as f64
    }

    /// For work outside the odds. A step takes a few nanoseconds.
    pub fn spend(&self, steps: u64) {
        self.spent.fetch_add(steps, Ordering::Relaxed);
    }

    pub fn steps_left(&self) -> u64 {
        COMMAND_STEPS.saturating_sub(self.spent.load(Ordering::Relaxed))
    }
}
