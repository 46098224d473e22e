//! Compares the reached tables at the given inputs, and shares the work out among them.
//!
//! All tables first get a small and equal share. Those that need more then share what is left.

use super::Depth;
use super::side::Side;
use super::subject::Subject;
use super::table::{Compared, TableComparer};
use super::work::Work;
use crate::odds::{Allowance, Effort};
use crate::support::parallel;

/// So many tables are compared at the same time. It is the same on every machine, and so is the point where the work
/// runs out.
const BATCH: usize = 16;

/// There is one result for each subject.
pub(super) fn compare(
    subjects: &[Subject<'_>],
    sides: [Side<'_>; 2],
    depth: Depth,
    allowance: &Allowance,
) -> Vec<Compared> {
    let schedule = Schedule { sides, depth, allowance };
    let mut results = schedule.first_round(subjects);
    if depth != Depth::Save {
        schedule.second_round(subjects, &mut results);
    }
    results
}

struct Schedule<'a> {
    sides: [Side<'a>; 2],
    depth: Depth,
    allowance: &'a Allowance,
}

impl Schedule<'_> {
    fn first_round(&self, subjects: &[Subject<'_>]) -> Vec<Compared> {
        let effort = if self.depth == Depth::Save { Effort::Quick } else { Effort::Minimal };
        let steps = self.steps_left() / 2 / subjects.len().max(1) as u64;
        let mut results = Vec::new();
        for batch in subjects.chunks(BATCH).take_while(|_| self.steps_left() > 0) {
            let uses_two_threads = subjects.len() < BATCH;
            results
                .extend(parallel::map(batch, |subject| self.run(subject, effort, steps, uses_two_threads)));
        }
        results.resize_with(subjects.len(), Compared::unanswered);
        results
    }

    /// One table after another, since a question may reuse the scripts that an earlier one explored.
    fn second_round(&self, subjects: &[Subject<'_>], results: &mut [Compared]) {
        let mut hard: Vec<_> = subjects.iter().zip(results).collect();
        hard.retain(|(_, result)| !result.gaps.is_empty() || result.error > 0.0);
        let count = hard.len();
        for (index, (subject, result)) in hard.into_iter().enumerate().take_while(|_| self.steps_left() > 0) {
            // Otherwise only the list of ids changed. That shows as events that fail, which a small sample finds.
            let may_be_subtle = subject.table.may_roll_differently() || subject.table.has_revalued_item;
            let effort = if may_be_subtle { Effort::Full } else { Effort::Quick };
            let second = self.run(subject, effort, self.steps_left() / (count - index) as u64, true);
            if second.is_certain() || (second.is_answered() && !result.is_certain()) {
                *result = second;
            }
        }
    }

    fn run(&self, subject: &Subject<'_>, effort: Effort, limit: u64, uses_two_threads: bool) -> Compared {
        let work =
            Work { command: self.allowance, limit, spent: 0, overhead: subject.overhead, uses_two_threads };
        let range_steps = self.depth.range_steps();
        TableComparer { subject, sides: self.sides, effort, work, range_steps, compares_later_events: true }
            .run()
    }

    /// The search at other inputs keeps its part.
    fn steps_left(&self) -> u64 {
        self.allowance.steps_left().saturating_sub(self.depth.search_steps())
    }
}
