//! Compares the properties of the items that the reached tables drop.
//!
//! One question gives the `shares` of one property's values. `table` asks it for each of its `names`, and a `change` has
//! the `figures` that moved. The tables take turns, so each gets its edited properties before any gets its others.

mod change;
mod figures;
mod names;
mod shares;
mod table;

pub use change::PropertyChange;
pub use figures::{Direction, Figures, Numbers};
pub(super) use table::ComparedProperties;

use super::Depth;
use super::side::Side;
use super::subject::Subject;
use super::table::Compared;
use super::work::Work;
use crate::odds::Allowance;
use table::TableProperties;

/// There is one result for each subject. `items` has their comparisons at the given inputs.
pub(super) fn compare<'a>(
    subjects: &'a [Subject<'a>],
    items: &[Compared],
    sides: [Side<'a>; 2],
    depth: Depth,
    command: &Allowance,
) -> Vec<ComparedProperties> {
    let pairs = subjects.iter().zip(items);
    let mut tables: Vec<_> =
        pairs.map(|(subject, items)| TableProperties::new(subject, items, sides)).collect();

    let mut budget = Budget { command, left: depth.property_steps() };
    let mut unfinished: Vec<_> = tables.iter_mut().collect();
    let mut position = 0;
    while !unfinished.is_empty() && budget.left > 0 {
        unfinished.retain_mut(|table| table.compare_given(position, sides, &mut budget));
        position += 1;
    }

    let mut budget = Budget { command, left: depth.search_steps() };
    let mut unfinished: Vec<_> = tables.iter_mut().collect();
    while !unfinished.is_empty() {
        unfinished.retain_mut(|table| table.compare_next_variation(sides, &mut budget));
    }
    tables.into_iter().map(TableProperties::finish).collect()
}

/// Properties have steps of their own, so that they and the items take none from each other.
struct Budget<'a> {
    command: &'a Allowance,
    left: u64,
}

impl Budget<'_> {
    /// `None` unless both versions have an answer.
    fn ask_both<T: Send + Sync>(
        &mut self,
        subject: &Subject<'_>,
        sides: [Side<'_>; 2],
        ask: impl Fn(Side<'_>, &Allowance) -> Option<T> + Sync,
    ) -> Option<[T; 2]> {
        if self.left == 0 {
            return None;
        }
        // A property that is too large must leave something for the others.
        let limit = self.left / 2;
        let mut work = Work {
            command: self.command,
            limit,
            spent: 0,
            overhead: subject.overhead,
            uses_two_threads: true,
        };
        let answers = work.ask_both(sides, ask);
        self.left = self.left.saturating_sub(work.spent);
        answers
    }
}
