//! How much work a question may take. It counts steps, not time, so an answer is the same on every machine.
//!
//! The budget decides whether an answer is exact or sampled. So a change to any charge can change answers.

use std::cell::Cell;

const FULL_STEPS: u64 = 600_000_000;
const FULL_OPERATIONS: u64 = 80_000_000;
/// The size of one entry of a measure.
const BYTES_PER_ENTRY: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// The same budget as `Quick`, but it never samples.
    Minimal,
    /// Some tens of milliseconds: for answers that appear while an author types.
    Quick,
    /// A few seconds.
    #[default]
    Full,
}

impl Effort {
    /// The part of a full budget that this effort allows.
    pub(super) fn scale(self, full: u64) -> u64 {
        if self == Self::Full { full } else { full / 40 }
    }
}

/// The work does not fit the budget, or a limit on memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLarge;

pub(super) type Budgeted<T> = Result<T, TooLarge>;

/// What is left for one attempt.
pub(super) struct Budget {
    /// A step is about one multiplication, with its reads and writes.
    steps: Cell<u64>,
    /// Rhai operations, for exploring scripts.
    operations: Cell<u64>,
}

impl Budget {
    pub fn new(effort: Effort) -> Self {
        Self {
            steps: Cell::new(effort.scale(FULL_STEPS)),
            operations: Cell::new(effort.scale(FULL_OPERATIONS)),
        }
    }

    pub fn with_few_steps(self) -> Self {
        self.steps.update(|steps| steps / 30);
        self
    }

    pub fn spend(&self, steps: usize) -> Budgeted<()> {
        let Some(left) = self.steps.get().checked_sub(steps as u64) else { return Err(self.exhaust()) };
        self.steps.set(left);
        Ok(())
    }

    /// Memory that is kept costs a step for each byte, so the budget also limits memory.
    pub fn spend_memory(&self, entries: usize) -> Budgeted<()> {
        self.spend(BYTES_PER_ENTRY * entries)
    }

    /// Uses up all the steps.
    pub fn exhaust(&self) -> TooLarge {
        self.steps.set(0);
        TooLarge
    }

    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub fn spend_operations(&self, operations: u64) {
        self.operations.update(|left| left.saturating_sub(operations));
    }
}
