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
pub struct Allowance(Arc<Account>);

#[derive(Debug)]
struct Account {
    steps: u64,
    spent: AtomicU64,
    /// The allowance that this one is a part of.
    whole: Option<Allowance>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self(Arc::new(Account { steps: COMMAND_STEPS, spent: AtomicU64::new(0), whole: None }))
    }
}

impl Allowance {
    /// An allowance of this size, whose spending counts here too. Several parts may be used at the same time.
    pub fn part(&self, steps: u64) -> Self {
        Self(Arc::new(Account { steps, spent: AtomicU64::new(0), whole: Some(self.clone()) }))
    }

    /// An equal part of what is left, for the next of this many tasks.
    pub fn for_one_of(&self, tasks: usize) -> Self {
        self.part(self.steps_left() / tasks.max(1) as u64)
    }

    /// From 0 to 1.
    pub fn share_spent(&self) -> f64 {
        1.0 - self.steps_left() as f64 / self.0.steps as f64
    }

    /// For work outside the odds. A step takes a few nanoseconds.
    pub fn spend(&self, steps: u64) {
        self.0.spent.fetch_add(steps, Ordering::Relaxed);
        if let Some(whole) = &self.0.whole {
            whole.spend(steps);
        }
    }

    /// It can be more than the allowance, since every question gets a few steps.
    pub fn steps_spent(&self) -> u64 {
        self.0.spent.load(Ordering::Relaxed)
    }

    pub fn steps_left(&self) -> u64 {
        self.0.steps.saturating_sub(self.steps_spent())
    }

    /// The most steps for the next question. An eighth of what is left stays for later ones.
    pub(super) fn next_share(&self) -> u64 {
        (self.steps_left() / 8 * 7).max(LEAST_SHARE)
    }
}
