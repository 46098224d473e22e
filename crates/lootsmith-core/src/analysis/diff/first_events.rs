//! Compares a player's first events together, for changes that neither one event nor the long run shows.

use std::collections::BTreeSet;

use super::change::{Change, FirstEvents};
use super::comparison::Comparison;
use super::gap::Gap;
use super::side::{Request, TableOdds};
use super::table::{Compared, HARMLESS_ERROR, TableComparer, items};
use super::value::ValueChange;
use crate::model::Horizon;
use crate::odds::Effort;

/// The numbers of events in a row over which a drop that runs out is compared.
const EVENT_COUNTS: [u64; 4] = [10, 100, 1000, 10_000];

impl TableComparer<'_> {
    /// A deck with twice the cards in every row has the same first event and the same long run. But two draws in a
    /// row differ, and so does the longest wait.
    pub(super) fn compare_draws(&mut self, first_event: &[TableOdds; 2], found: &mut Compared) {
        if let Some(unchanged) = self.compare_within(2, first_event, found) {
            self.compare_longest_waits(unchanged, first_event, found);
        }
    }

    /// Something that runs out may show neither in the first event nor in the long run.
    pub(super) fn needs_first_events(&self, found: &Compared) -> bool {
        self.subject.uses(|reach| reach.has_pity && reach.has_once_per_player)
            || (self.subject.may_run_out(self.sides) && found.changes.is_empty())
    }

    /// Adds the items that have no change yet, each with the first number of events that shows one.
    pub(super) fn compare_first_events(&mut self, first_event: &[TableOdds; 2], found: &mut Compared) {
        let mut unchanged = BTreeSet::new();
        for events in EVENT_COUNTS {
            let Some(items) = self.compare_within(events, first_event, found) else { return };
            unchanged = items;
        }
        if self.subject.uses(|reach| reach.has_pity) {
            self.compare_longest_waits(unchanged, first_event, found);
        }
    }

    /// Pity at 20 and pity at 90 give the same odds in 10 events, and again in 100.
    fn compare_longest_waits(
        &mut self,
        mut unchanged: BTreeSet<String>,
        first_event: &[TableOdds; 2],
        found: &mut Compared,
    ) {
        unchanged.retain(|item| self.subject.may_change_counts(item));
        for events in self.events_certain_in_one_version(&unchanged, found) {
            if self.compare_within(events, first_event, found).is_none() {
                return;
            }
        }
    }

    /// Gives the items that still have no change. `None` if more events are not worth comparing.
    fn compare_within(
        &mut self,
        events: u64,
        first_event: &[TableOdds; 2],
        found: &mut Compared,
    ) -> Option<BTreeSet<String>> {
        let Some(odds) = self.odds(Horizon::Within(events), found) else {
            found.add_gap(Gap::FirstEvents { events });
            return None;
        };
        if found.values.is_empty() {
            found.values.extend(ValueChange::between(
                self.subject.table.name,
                Horizon::Within(events),
                &odds,
            ));
        }
        let changed: BTreeSet<_> = found.changes.iter().map(|change| change.item.clone()).collect();
        let mut unchanged = BTreeSet::new();
        for item in items(&odds).into_iter().filter(|item| !changed.contains(*item)) {
            let comparison = Comparison::of_item(&odds, item);
            if comparison.differs() {
                let within = Some(FirstEvents { events, comparison });
                let fresh = Comparison::of_item(first_event, item);
                found.changes.push(Change { within, ..self.change(item, fresh) });
            } else {
                unchanged.insert(item.to_owned());
            }
        }
        // More events leave room for fewer trials, so a sample would only get worse.
        if odds[0].error + odds[1].error > HARMLESS_ERROR {
            found.sampled_events = Some(found.sampled_events.unwrap_or(0).max(events));
            return None;
        }
        Some(unchanged)
    }

    /// The numbers of events after which one of these items is certain in one version, and not yet in the other.
    fn events_certain_in_one_version(
        &mut self,
        items: &BTreeSet<String>,
        found: &mut Compared,
    ) -> BTreeSet<u64> {
        let effort = if self.effort == Effort::Full { Effort::Full } else { Effort::Minimal };
        let request = Request { table: self.subject.table.name, horizon: Horizon::LongRun, effort };
        let mut counts = BTreeSet::new();
        for item in items {
            let mut both = None;
            if self.work.left() > 0 {
                both = self.work.ask_both(self.sides, |side, allowance| {
                    side.events_until_certain(request, item, allowance)
                });
            }
            let Some([before, after]) = both else {
                found.add_gap(Gap::LongRun);
                break;
            };
            if before != after {
                counts.insert(before.min(after));
            }
        }
        counts
    }
}
