//! How much work one attempt may take. It counts steps, not time, so an answer is the same on every machine.
//!
//! A step takes about 3 ns on the benchmark's machine. Each charge is set so that this holds for its kind of work.
//! The budget decides whether an answer is exact or sampled, so a change to any charge can change answers.

use std::cell::Cell;

use super::allowance::Allowance;

const QUICK_STEPS: u64 = 15_000_000;
const QUICK_OPERATIONS: u64 = 2_000_000;
const FEW_STEPS: u64 = 20_000_000;
const MOST_BYTES: u64 = 600_000_000;
/// The size of one entry of a measure.
const BYTES_PER_ENTRY: usize = 24;
const STEPS_PER_OPERATION: u64 = 40;
/// The allowance hears of the work after this many steps, and not after each.
const STEPS_PER_REPORT: u64 = 1_000_000;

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
    /// The part of a full amount of work that this effort allows.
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
    effort: Effort,
    /// For all the work but exploring scripts.
    steps: Cell<u64>,
    /// Rhai operations, for exploring scripts.
    operations: Cell<u64>,
    bytes: Cell<u64>,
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
        let mut steps = share;
        // Some steps must be left to use what the exploring has found.
        let mut operations = share / 16 * 15 / STEPS_PER_OPERATION;
        if effort != Effort::Full {
            steps = steps.min(QUICK_STEPS);
            operations = operations.min(QUICK_OPERATIONS);
        }
        Self {
            effort,
            steps: Cell::new(steps),
            operations: Cell::new(operations),
            bytes: Cell::new(MOST_BYTES),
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

    pub fn leave_few_steps(&self) {
        self.steps.update(|steps| (steps / 4).min(self.effort.scale(FEW_STEPS)));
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

    /// Memory that is kept also costs a step for each byte.
    pub fn spend_memory(&self, entries: usize) -> Budgeted<()> {
        let bytes = BYTES_PER_ENTRY * entries;
        let Some(left) = self.bytes.get().checked_sub(bytes as u64) else { return Err(self.exhaust()) };
        self.bytes.set(left);
        self.spend(bytes)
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
