//! Compares the reached tables at other inputs, as far as a budget goes.
//!
//! The tables take turns, so each gets its most telling inputs before any gets its least.

use super::gap::Gap;
use super::greatest::GreatestMoves;
use super::moves::{Elsewhere, Moves};
use super::side::Side;
use super::subject::Subject;
use super::table::{Compared, TableComparer};
use super::value::ValueChange;
use super::variation::Variations;
use super::work::Work;
use crate::odds::{Allowance, Effort};

/// The steps that it takes to list one variation.
const STEPS_OF_A_VARIATION: u64 = 1500;
/// Later events are compared only if the budget has room for this many comparisons with them.
const FEWEST_WITH_LATER_EVENTS: u64 = 8;
/// A comparison is offered this many times the steps that are left, since a question takes only a part of its offer.
const OFFER: u64 = 4;

pub(super) struct Searched {
    pub elsewhere: Vec<Elsewhere>,
    pub values: Vec<ValueChange>,
    pub gaps: Vec<Gap>,
}

/// `given` has each subject's comparison at the given inputs.
pub(super) fn search(
    subjects: &[Subject<'_>],
    given: &[Compared],
    sides: [Side<'_>; 2],
    steps: u64,
    command: &Allowance,
) -> Vec<Searched> {
    let mut budget = Budget { command, left: steps };
    let mut searches: Vec<_> =
        subjects.iter().zip(given).map(|(subject, given)| TableSearch::new(subject, given, steps)).collect();
    let mut unfinished: Vec<_> = searches.iter_mut().collect();
    while !unfinished.is_empty() {
        unfinished.retain_mut(|search| search.try_next(sides, &mut budget));
    }
    searches.into_iter().map(TableSearch::finish).collect()
}

struct Budget<'a> {
    command: &'a Allowance,
    left: u64,
}

struct TableSearch<'a> {
    subject: &'a Subject<'a>,
    /// They are listed at the table's first turn.
    variations: Option<Variations>,
    next: usize,
    compares_later_events: bool,
    /// What the next comparison will probably take.
    likely_steps: u64,
    moves: Moves,
    values: GreatestMoves<ValueChange>,
    were_some_tried: bool,
    has_inexact_results: bool,
    has_skipped_later_events: bool,
    has_skipped_ranges: bool,
}

impl<'a> TableSearch<'a> {
    fn new(subject: &'a Subject<'a>, given: &Compared, budget: u64) -> Self {
        let compares_later_events =
            !given.evolves || (given.is_certain() && given.odds_steps <= budget / FEWEST_WITH_LATER_EVENTS);
        Self {
            subject,
            variations: None,
            next: 0,
            compares_later_events,
            likely_steps: if compares_later_events { given.odds_steps } else { given.first_event_steps },
            moves: Moves::new(&given.changes),
            values: GreatestMoves::new(&given.values),
            were_some_tried: false,
            has_inexact_results: false,
            has_skipped_later_events: false,
            has_skipped_ranges: false,
        }
    }

    /// Returns whether the table wants another turn.
    fn try_next(&mut self, sides: [Side<'_>; 2], budget: &mut Budget<'_>) -> bool {
        let variations = match &self.variations {
            Some(variations) => variations,
            None if budget.left == 0 && self.subject.uses(|reach| !reach.reads.is_empty()) => return false,
            None => {
                let variations = Variations::of(self.subject, sides);
                let steps = STEPS_OF_A_VARIATION * variations.list.len() as u64;
                budget.left = budget.left.saturating_sub(steps);
                budget.command.spend(steps);
                self.variations.insert(variations)
            }
        };
        let Some(variation) = variations.list.get(self.next) else { return false };
        if budget.left == 0 || self.likely_steps > budget.left {
            return false;
        }
        self.next += 1;
        // Where one version refuses the inputs, there is nothing to compare.
        let [Some(old), Some(new)] = sides.map(|side| variation.apply(side)) else { return true };

        let mut compared = TableComparer {
            subject: self.subject,
            sides: [sides[0].with_scenario(&old), sides[1].with_scenario(&new)],
            effort: Effort::Quick,
            work: Work {
                command: budget.command,
                limit: OFFER * budget.left,
                spent: 0,
                overhead: self.subject.overhead,
                uses_two_threads: false,
            },
            range_steps: budget.left / FEWEST_WITH_LATER_EVENTS,
            compares_later_events: self.compares_later_events,
        }
        .run();
        budget.left = budget.left.saturating_sub(compared.odds_steps + compared.range_steps);
        self.likely_steps = compared.odds_steps;
        self.were_some_tried |= compared.is_answered();
        self.has_inexact_results |= !compared.is_certain();
        self.has_skipped_later_events |= compared.evolves && !self.compares_later_events;
        self.has_skipped_ranges |= compared.gaps.contains(&Gap::Ranges);
        self.values.add(variation, std::mem::take(&mut compared.values));
        self.moves.add(variation, compared);
        true
    }

    fn finish(self) -> Searched {
        let has_tried_all = self.variations.is_some_and(|all| all.is_whole && self.next == all.list.len());
        let mut gaps = Vec::new();
        if !has_tried_all || self.has_inexact_results {
            gaps.push(Gap::OtherInputs { were_some_tried: self.were_some_tried });
        }
        if self.has_skipped_later_events {
            gaps.push(Gap::LaterEventsAtOtherInputs);
        }
        if self.has_skipped_ranges {
            gaps.push(Gap::Ranges);
        }
        Searched { elsewhere: self.moves.into_list(), values: self.values.into_list(), gaps }
    }
}
