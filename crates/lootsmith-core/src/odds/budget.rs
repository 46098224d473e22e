//! How much work a question may take. It counts steps, not time, so an answer is the same on every machine.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// As `Quick`, but it gives up where that would sample.
    Minimal,
    /// Some tens of milliseconds: for answers that appear while an author types.
    Quick,
    /// A few seconds.
    #[default]
    Full,
}

impl Effort {
    pub(super) fn scale(self, full: u64) -> u64 {
        if self == Self::Full { full } else { full / 40 }
    }
}

/// The exact way ran out of budget.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLarge;

pub(super) type Attempt<T> = Result<T, TooLarge>;

pub(super) struct Budget {
    /// A step is about one multiplication with its memory traffic.
    steps: Cell<u64>,
    /// Rhai operations left for exploring scripts.
    operations: Cell<u64>,
}

impl Budget {
    pub fn new(effort: Effort) -> Self {
        Self { steps: Cell::new(effort.scale(600_000_000)), operations: Cell::new(effort.scale(80_000_000)) }
    }

    pub fn with_few_steps(self) -> Self {
        self.steps.update(|steps| steps / 30);
        self
    }

    /// Memory that is kept costs about a step for each byte, so the budget bounds that too.
    pub fn keep(&self, entries: usize) -> Attempt<()> {
        self.spend(24 * entries)
    }

    pub fn spend(&self, steps: usize) -> Attempt<()> {
        let left = self.steps.get().checked_sub(steps as u64);
        self.steps.set(left.unwrap_or(0));
        left.map(drop).ok_or(TooLarge)
    }

    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub fn spend_operations(&self, operations: u64) {
        self.operations.set(self.operations.get().saturating_sub(operations));
    }
}
