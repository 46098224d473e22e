//! The work that one comparison may take.
//!
//! Each question gets an allowance of its own, whose size is settled before it starts. So both versions get the same,
//! and they can run at the same time without one changing the other's answer.

use super::side::Side;
use crate::odds::Allowance;
use crate::support::parallel;

pub(super) struct Work<'a> {
    /// The allowance of the whole command, which is charged for all that is spent here.
    pub command: &'a Allowance,
    /// In the steps of an allowance.
    pub limit: u64,
    pub spent: u64,
    /// The steps to prepare one question, which the odds do not count.
    pub overhead: u64,
    pub uses_two_threads: bool,
}

impl Work<'_> {
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Asks the old and the new version. `None` unless both have an answer.
    pub fn ask_both<T: Send + Sync>(
        &mut self,
        sides: [Side<'_>; 2],
        ask: impl Fn(Side<'_>, &Allowance) -> Option<T> + Sync,
    ) -> Option<[T; 2]> {
        let ask_one = |side: &Side<'_>| {
            let allowance = self.command.part(self.left() / 2);
            let answer = ask(*side, &allowance);
            allowance.spend(self.overhead);
            (answer, allowance.steps_spent())
        };
        let results = if self.uses_two_threads {
            parallel::map(&sides, ask_one)
        } else {
            sides.iter().map(ask_one).collect()
        };
        let mut answers = Vec::new();
        for (answer, steps) in results {
            self.spent += steps;
            answers.extend(answer);
        }
        answers.try_into().ok()
    }
}
