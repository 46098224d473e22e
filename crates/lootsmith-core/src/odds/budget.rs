//! How much work a question may take. It counts steps, not time, so an answer is the same on every machine.
//!
//! The budget decides whether an answer is exact or sampled. So a change to any charge can change answers.

use std::cell::Cell;

use super::allowance::Allowance;

const FULL_STEPS: u64 = 600_000_000;
const FULL_OPERATIONS: u64 = 80_000_000;
/// About how many steps take as long as one Rhai operation.
const STEPS_PER_OPERATION: u64 = 15;
/// The allowance hears of the work after this many steps, and not after each.
const STEPS_PER_REPORT: u64 = 1_000_000;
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
    /// The most for steps and operations together, in steps.
    share: u64,
    spent: Cell<u64>,
    reported: Cell<u64>,
    allowance: Allowance,
    /// Whether a script that an earlier question explored costs nothing.
    pub has_free_reuse: bool,
}

impl Budget {
    pub fn new(effort: Effort, share: u64, allowance: &Allowance) -> Self {
        // Some steps must be left to use what the exploring has found.
        let most_operations = share / 8 * 7 / STEPS_PER_OPERATION;
        Self {
            steps: Cell::new(effort.scale(FULL_STEPS)),
            operations: Cell::new(effort.scale(FULL_OPERATIONS).min(most_operations)),
            share,
            spent: Cell::new(0),
            reported: Cell::new(0),
            allowance: allowance.clone(),
            has_free_reuse: false,
        }
    }

    #[cfg(test)]
    pub fn full() -> Self {
        Self::new(Effort::Full, u64::MAX, &Allowance::default())
    }

    pub fn with_few_steps(self) -> Self {
        self.steps.update(|steps| steps.min(self.share) / 30);
        self
    }

    pub fn spend(&self, steps: usize) -> Budgeted<()> {
        let steps = steps as u64;
        if steps > self.steps.get().min(self.share.saturating_sub(self.spent.get())) {
            return Err(self.exhaust());
        }
        self.steps.update(|left| left - steps);
        self.count(steps);
        Ok(())
    }

    /// Memory that is kept costs a step for each byte, so the budget also limits memory.
    pub fn spend_memory(&self, entries: usize) -> Budgeted<()> {
        self.spend(BYTES_PER_ENTRY * entries)
    }

    /// Makes all further steps fail.
    pub fn exhaust(&self) -> TooLarge {
        self.steps.set(0);
        TooLarge
    }

    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub fn spend_operations(&self, operations: u64) {
        self.operations.update(|left| left.saturating_sub(operations));
        self.count(operations * STEPS_PER_OPERATION);
    }

    /// Charges the rest of the work to the allowance, and gives all the steps that were spent.
    pub fn report(&self) -> u64 {
        let spent = self.spent.get();
        self.allowance.spend(spent - self.reported.replace(spent));
        spent
    }

    fn count(&self, steps: u64) {
        self.spent.update(|spent| spent + steps);
        if self.spent.get() - self.reported.get() >= STEPS_PER_REPORT {
            self.report();
        }
    }
}
