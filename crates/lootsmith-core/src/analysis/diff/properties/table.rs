//! Compares the properties of one table, one property at a time.

use std::collections::BTreeMap;

use super::Budget;
use super::change::PropertyChange;
use super::names::PropertyNames;
use super::shares::TableShares;
use crate::analysis::diff::gap::Gap;
use crate::analysis::diff::greatest::{GreatestMoves, Move};
use crate::analysis::diff::side::Side;
use crate::analysis::diff::subject::Subject;
use crate::analysis::diff::table::Compared;
use crate::analysis::diff::variation::Variations;
use crate::model::Horizon;

/// A drop that runs out may show neither in the first event nor in the long run. So it is compared over this many.
const FIRST_EVENTS: u64 = 100;
/// At other inputs, later events are compared only if the budget has room for this many comparisons with them.
const FEWEST_WITH_LATER_EVENTS: u64 = 200;

/// A smaller error of a share hides no move that matters.
const HARMLESS_MARGIN: f64 = 1e-6;

pub(super) struct TableProperties<'a> {
    subject: &'a Subject<'a>,
    names: PropertyNames<'a>,
    /// The properties that were compared at the given inputs. Only those are tried at others.
    compared: Vec<&'a str>,
    /// The horizons after the first event. One is removed once it is too large.
    later_horizons: Vec<Horizon>,
    /// What the items took for their later events at the given inputs.
    steps_of_later_events: u64,
    at_given_inputs: Vec<PropertyChange>,
    /// It starts at the first turn at other inputs.
    search: Option<Search<'a>>,
    gaps: Vec<Gap>,
}

struct Turn<'a> {
    property: &'a str,
    variation: usize,
}

struct Search<'a> {
    variations: Variations,
    /// The last one comes first.
    turns: Vec<Turn<'a>>,
    moves: GreatestMoves<PropertyChange>,
}

#[derive(Default)]
pub(in crate::analysis::diff) struct ComparedProperties {
    pub changes: Vec<PropertyChange>,
    pub gaps: Vec<Gap>,
    /// Whether the table may give properties, and the edit may have changed them.
    pub were_reached: bool,
}

impl ComparedProperties {
    pub fn are_unmoved_at_given_inputs(&self) -> bool {
        self.gaps.iter().all(|gap| *gap == Gap::PropertiesAtOtherInputs)
            && self.changes.iter().all(|change| !change.occasion.is_at_given_inputs())
    }
}

impl<'a> TableProperties<'a> {
    /// `items` is the comparison of the table's items at the given inputs.
    pub fn new(subject: &'a Subject<'a>, items: &Compared, sides: [Side<'a>; 2]) -> Self {
        let mut table = Self {
            subject,
            names: PropertyNames::of(subject, sides),
            compared: Vec::new(),
            later_horizons: Vec::new(),
            steps_of_later_events: items.odds_steps.saturating_sub(items.first_event_steps),
            at_given_inputs: Vec::new(),
            search: None,
            gaps: Vec::new(),
        };
        if items.evolves && !table.names.all.is_empty() {
            // Later events that are too large for the items alone are too large with a property as well.
            if items.is_certain() {
                table.later_horizons.push(Horizon::LongRun);
            } else {
                table.add_gap(Gap::PropertiesInLaterEvents);
            }
            if items.is_certain() && subject.may_run_out(sides) {
                table.later_horizons.push(Horizon::Average(FIRST_EVENTS));
            }
        }
        table
    }

    /// Compares the property at this position at the given inputs. Returns whether the table has one there.
    pub fn compare_given(&mut self, position: usize, sides: [Side<'_>; 2], budget: &mut Budget<'_>) -> bool {
        let Some(&name) = self.names.all.get_index(position) else { return false };
        if let Some(changes) = self.compare(name, sides, budget, Gap::PropertiesInLaterEvents) {
            self.compared.push(name);
            self.at_given_inputs.extend(changes);
        }
        true
    }

    /// Compares one property at one variation. Returns whether the table wants another turn.
    pub fn compare_next_variation(&mut self, sides: [Side<'_>; 2], budget: &mut Budget<'_>) -> bool {
        if self.compared.is_empty() {
            return false;
        }
        let mut search = self.search.take().unwrap_or_else(|| self.start_search(sides, budget));
        let wants_another = self.take_turn(&mut search, sides, budget);
        self.search = Some(search);
        wants_another
    }

    pub fn finish(mut self) -> ComparedProperties {
        let left_out = self.names.all.len() - self.compared.len();
        if left_out > 0 {
            self.gaps.insert(0, Gap::Properties { left_out });
        }
        let mut changes = self.at_given_inputs;
        changes.extend(self.search.into_iter().flat_map(|search| search.moves.into_list()));
        ComparedProperties {
            changes: PropertyChange::join_and_sort(changes),
            gaps: self.gaps,
            were_reached: !self.names.all.is_empty(),
        }
    }

    /// The edited properties are tried at every variation before the others are tried at any.
    fn start_search(&mut self, sides: [Side<'_>; 2], budget: &Budget<'_>) -> Search<'a> {
        let variations = Variations::of(self.subject, sides);
        let (edited, others): (Vec<&str>, Vec<_>) =
            self.compared.iter().partition(|name| self.names.is_edited(name));
        let mut turns = Vec::new();
        for properties in [edited, others] {
            for variation in 0..variations.list.len() {
                turns.extend(properties.iter().map(|&property| Turn { property, variation }));
            }
        }
        turns.reverse();

        let later_events_fit = self.steps_of_later_events <= budget.left / FEWEST_WITH_LATER_EVENTS;
        if !turns.is_empty() && !self.later_horizons.is_empty() && !later_events_fit {
            self.later_horizons.clear();
            self.add_gap(Gap::PropertiesAtOtherInputs);
        }
        Search { variations, turns, moves: GreatestMoves::new(&self.at_given_inputs) }
    }

    fn take_turn(&mut self, search: &mut Search<'_>, sides: [Side<'_>; 2], budget: &mut Budget<'_>) -> bool {
        let Some(Turn { property, variation }) = search.turns.pop() else { return false };
        if budget.left == 0 {
            self.add_gap(Gap::PropertiesAtOtherInputs);
            return false;
        }
        let variation = &search.variations.list[variation];
        // Where one version refuses the inputs, there is nothing to compare.
        let [Some(old), Some(new)] = sides.map(|side| variation.apply(side)) else { return true };
        let sides = [sides[0].with_scenario(&old), sides[1].with_scenario(&new)];
        match self.compare(property, sides, budget, Gap::PropertiesAtOtherInputs) {
            Some(changes) => search.moves.add(variation, changes),
            None => self.add_gap(Gap::PropertiesAtOtherInputs),
        }
        true
    }

    /// `None` if even the first event is too much work. `later_gap` is noted if only later events are.
    fn compare(
        &mut self,
        property: &str,
        sides: [Side<'_>; 2],
        budget: &mut Budget<'_>,
        later_gap: Gap,
    ) -> Option<Vec<PropertyChange>> {
        let mut changes = self.compare_over(Horizon::Event, property, sides, budget)?;
        for horizon in self.later_horizons.clone() {
            let Some(mut later) = self.compare_over(horizon, property, sides, budget) else {
                self.later_horizons.retain(|other| *other != horizon);
                self.add_gap(later_gap);
                continue;
            };
            let known: BTreeMap<_, _> = changes.iter().map(|change| (change.key(), change)).collect();
            later.retain(|change| match known.get(&change.key()) {
                Some(earlier) => horizon == Horizon::LongRun && !earlier.has_figures_of(change),
                None => true,
            });
            changes.extend(later);
        }
        Some(changes)
    }

    fn compare_over(
        &mut self,
        horizon: Horizon,
        property: &str,
        sides: [Side<'_>; 2],
        budget: &mut Budget<'_>,
    ) -> Option<Vec<PropertyChange>> {
        let table = self.subject.table.name;
        let shares = budget.ask_both(self.subject, sides, |side, allowance| {
            TableShares::compute(side, table, property, horizon, allowance)
        })?;
        let mut items = shares.iter().flat_map(|shares| shares.items.values());
        if items.any(|item| item.margin > HARMLESS_MARGIN) {
            self.add_gap(Gap::EstimatedProperties);
        }
        Some(PropertyChange::list(table, property, horizon, &shares))
    }

    fn add_gap(&mut self, gap: Gap) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }
}
