//! The work that all the questions of one command may take together.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// In the steps of a budget. It takes some seconds.
const COMMAND_STEPS: u64 = 1_800_000_000;
/// What a question gets even when nothing is left, so that easy ones are always answered.
const LEAST_SHARE: u64 = 2_000_000;

/// Each question that shares an allowance gets a part of what is left. So ask the most important one first, and ask
/// them one after another: the answers are then the same on every machine.
///
/// A clone spends from the same allowance. Another thread may read it, to show progress.
#[derive(Clone, Debug)]
pub struct Allowance {
    spent: Arc<AtomicU64>,
    /// How many questions are still to share what is left.
    questions: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { spent: Arc::default(), questions: 1 }
    }
}

impl Allowance {
    /// For the next of this many questions that are equally important.
    pub fn for_one_of(&self, questions: usize) -> Self {
        Self { questions: questions.max(1) as u64, ..self.clone() }
    }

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

    /// The most steps for the next question. An eighth of what is left always stays for later ones.
    pub(super) fn next_share(&self) -> u64 {
        let left = self.steps_left();
        (left / self.questions).min(left / 8 * 7).max(LEAST_SHARE)
    }
}
