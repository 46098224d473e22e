//! Compares one table at one set of inputs.

use std::collections::BTreeSet;

use super::change::{Change, NOTHING};
use super::comparison::Comparison;
use super::gap::Gap;
use super::range::RangeChange;
use super::side::{Request, Side, TableOdds};
use super::subject::Subject;
use super::value::ValueChange;
use super::work::Work;
use crate::model::{Fault, Horizon};
use crate::odds::{Effort, Rate};

/// A smaller error of a chance hides no move that matters.
pub(super) const HARMLESS_ERROR: f64 = 1e-10;

pub(super) struct TableComparer<'a> {
    pub subject: &'a Subject<'a>,
    pub sides: [Side<'a>; 2],
    pub effort: Effort,
    pub work: Work<'a>,
    /// How much of the work may go to the ranges of counts.
    pub range_steps: u64,
    pub compares_later_events: bool,
}

#[derive(Default)]
pub(super) struct Compared {
    pub changes: Vec<Change>,
    pub values: Vec<ValueChange>,
    pub gaps: Vec<Gap>,
    /// Ways in which an event can fail in the new version.
    pub faults: Vec<Fault>,
    /// Whether later events may differ from the first, in either version.
    pub evolves: bool,
    /// The largest error of a comparison.
    pub error: f64,
    pub(super) sampled_events: Option<u64>,
    pub first_event_steps: u64,
    /// All the steps, but for those in `range_steps`.
    pub odds_steps: u64,
    pub range_steps: u64,
}

impl Compared {
    pub fn unanswered() -> Self {
        Self { gaps: vec![Gap::FirstEvent], ..Self::default() }
    }

    pub fn is_answered(&self) -> bool {
        !self.gaps.contains(&Gap::FirstEvent)
    }

    /// Whether the odds that were compared can hide no move.
    pub fn is_certain(&self) -> bool {
        self.gaps.iter().all(|gap| *gap == Gap::Ranges)
    }

    pub(super) fn add_gap(&mut self, gap: Gap) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }
}

impl TableComparer<'_> {
    pub fn run(mut self) -> Compared {
        let evolves = self.sides.iter().any(|side| side.evolves(self.subject.table.name));
        let mut found = Compared { evolves, ..Compared::default() };
        let first_event = self.odds(Horizon::Event, &mut found);
        found.first_event_steps = self.work.spent;
        match first_event {
            Some(first_event) => self.compare(&first_event, &mut found),
            None => found.add_gap(Gap::FirstEvent),
        }
        if found.error > HARMLESS_ERROR {
            found.add_gap(Gap::Estimated { error: found.error, sampled_events: found.sampled_events });
        }
        found.odds_steps = self.work.spent - found.range_steps;
        found
    }

    fn compare(&mut self, first_event: &[TableOdds; 2], found: &mut Compared) {
        let compares_later_events = found.evolves && self.compares_later_events;
        let long_run = if compares_later_events { self.odds(Horizon::LongRun, found) } else { None };
        if compares_later_events && long_run.is_none() {
            found.add_gap(Gap::LongRun);
        }
        let long_run_steps = self.work.spent - found.first_event_steps;

        for item in items(first_event.iter().chain(long_run.iter().flatten())) {
            let mut fresh = Comparison::of_item(first_event, item);
            let mut later = long_run.as_ref().map(|odds| Comparison::of_item(odds, item));
            fresh.range = self.range(item, &fresh, Horizon::Event, found.first_event_steps, found);
            if let Some(later) = &mut later
                && !fresh.differs()
            {
                later.range = self.range(item, later, Horizon::LongRun, long_run_steps, found);
            }
            // An estimate that is left out would pass for the exact figure of the first event.
            let later = later.filter(|later| {
                later.error > HARMLESS_ERROR || later.range.is_some() || !later.has_figures_of(&fresh)
            });
            if fresh.differs() || later.is_some_and(|later| later.differs()) {
                found.changes.push(Change { long_run: later, ..self.change(item, fresh) });
            }
        }
        found.values = ValueChange::list(self.subject.table.name, first_event, long_run.as_ref());
        if compares_later_events && self.needs_first_events(found) {
            self.compare_first_events(first_event, found);
        }
        if compares_later_events && self.subject.uses(|reach| reach.has_deck) {
            self.compare_draws(first_event, found);
        }
        if found.changes.is_empty() {
            found.changes.extend(self.change_of_nothing(first_event));
        }
    }

    /// Items can keep their own odds, and still drop together more or less often. Or empty events can start to fail.
    fn change_of_nothing(&self, first_event: &[TableOdds; 2]) -> Option<Change> {
        let [before, after] = first_event
            .each_ref()
            .map(|odds| Rate { chance: 1.0 - odds.not_empty, mean: 1.0 - odds.not_empty });
        let comparison = Comparison { before, after, ..Comparison::of_item(first_event, NOTHING) };
        let is_clear = (before.chance - after.chance).abs() > comparison.error + HARMLESS_ERROR;
        is_clear.then(|| self.change(NOTHING, comparison))
    }

    /// `likely_steps` is what the odds over this horizon took. The counts take about as many.
    fn range(
        &mut self,
        item: &str,
        odds: &Comparison,
        horizon: Horizon,
        likely_steps: u64,
        found: &mut Compared,
    ) -> Option<RangeChange> {
        let drops_in_both = odds.before.mean > 0.0 && odds.after.mean > 0.0;
        if !drops_in_both || odds.mean_differs() || odds.is_one_at_most() {
            return None;
        }
        if self.sides[1].is_custom_item(item) || !self.subject.may_change_counts(item) {
            return None;
        }
        let steps_left = self.range_steps.saturating_sub(found.range_steps).min(self.work.left());
        let mut counts = None;
        if odds.error <= HARMLESS_ERROR && likely_steps <= steps_left {
            let effort = if self.effort == Effort::Full { Effort::Full } else { Effort::Minimal };
            let request = Request { table: self.subject.table.name, horizon, effort };
            let spent_before = self.work.spent;
            counts = self.work.ask_both(self.sides, |side, allowance| side.counts(request, item, allowance));
            found.range_steps += self.work.spent - spent_before;
        }
        let Some([before, after]) = counts else {
            found.add_gap(Gap::Ranges);
            return None;
        };
        RangeChange::between(&before, &after)
    }

    /// This also notes the errors and the faults of the odds.
    pub(super) fn odds(&mut self, horizon: Horizon, found: &mut Compared) -> Option<[TableOdds; 2]> {
        let request = Request { table: self.subject.table.name, horizon, effort: self.effort };
        let [before, after] =
            self.work.ask_both(self.sides, |side, allowance| side.odds(request, allowance))?;
        found.error = found.error.max(before.error + after.error);
        let sampled_events = [found.sampled_events, before.sampled_events, after.sampled_events];
        found.sampled_events = sampled_events.into_iter().flatten().min();
        for fault in &after.faults {
            if found.faults.iter().all(|known| known.origin != fault.origin) {
                found.faults.push(fault.clone());
            }
        }
        Some([before, after])
    }

    pub(super) fn change(&self, item: &str, fresh: Comparison) -> Change {
        let table = self.subject.table.name.to_owned();
        Change { table, item: item.to_owned(), fresh, long_run: None, within: None }
    }
}

pub(super) fn items<'a>(odds: impl IntoIterator<Item = &'a TableOdds>) -> BTreeSet<&'a str> {
    odds.into_iter().flat_map(|odds| odds.items.keys()).map(String::as_str).collect()
}
