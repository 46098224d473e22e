//! Compares the properties of one table, one property at a time.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::Budget;
use super::change::PropertyChange;
use super::shares::TableShares;
use crate::analysis::diff::gap::Gap;
use crate::analysis::diff::greatest::{GreatestMoves, Move};
use crate::analysis::diff::side::Side;
use crate::analysis::diff::subject::Subject;
use crate::analysis::diff::table::Compared;
use crate::analysis::diff::variation::Variations;
use crate::model::{Horizon, Model, Row};

/// A drop that runs out may show neither in the first event nor in the long run. So it is compared over this many.
const FIRST_EVENTS: u64 = 100;

/// A smaller error of a share hides no move that matters.
const HARMLESS_MARGIN: f64 = 1e-6;

pub(super) struct TableProperties<'a> {
    subject: &'a Subject<'a>,
    /// The properties that the table may give. Those of the edited rows come first.
    names: Vec<&'a str>,
    /// The properties that were compared at the given inputs. Only those are tried at others.
    compared: Vec<&'a str>,
    /// The horizons after the first event. One is removed once it is too large.
    later_horizons: Vec<Horizon>,
    at_given_inputs: Vec<PropertyChange>,
    /// It starts at the first turn at other inputs.
    search: Option<Search>,
    gaps: Vec<Gap>,
}

struct Search {
    variations: Variations,
    /// Each property is tried at every variation before the next property is.
    turns: usize,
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
            names: property_names(subject, sides),
            compared: Vec::new(),
            later_horizons: Vec::new(),
            at_given_inputs: Vec::new(),
            search: None,
            gaps: Vec::new(),
        };
        if items.evolves && !table.names.is_empty() {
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
        let Some(&name) = self.names.get(position) else { return false };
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
        let mut search = self.search.take().unwrap_or_else(|| Search {
            variations: Variations::of(self.subject, sides),
            turns: 0,
            moves: GreatestMoves::new(&self.at_given_inputs),
        });
        let wants_another = self.take_turn(&mut search, sides, budget);
        self.search = Some(search);
        wants_another
    }

    pub fn finish(mut self) -> ComparedProperties {
        let left_out = self.names.len() - self.compared.len();
        if left_out > 0 {
            self.gaps.insert(0, Gap::Properties { left_out });
        }
        let mut changes = self.at_given_inputs;
        changes.extend(self.search.into_iter().flat_map(|search| search.moves.into_list()));
        ComparedProperties {
            changes: PropertyChange::join_and_sort(changes),
            gaps: self.gaps,
            were_reached: !self.names.is_empty(),
        }
    }

    fn take_turn(&mut self, search: &mut Search, sides: [Side<'_>; 2], budget: &mut Budget<'_>) -> bool {
        let variations = &search.variations.list;
        let next_name = search.turns.checked_div(variations.len()).and_then(|index| self.compared.get(index));
        let Some(&name) = next_name else { return false };
        if budget.left == 0 {
            self.add_gap(Gap::PropertiesAtOtherInputs);
            return false;
        }
        let variation = &variations[search.turns % variations.len()];
        search.turns += 1;
        // Where one version refuses the inputs, there is nothing to compare.
        let [Some(old), Some(new)] = sides.map(|side| variation.apply(side)) else { return true };
        let sides = [sides[0].with_scenario(&old), sides[1].with_scenario(&new)];
        match self.compare(name, sides, budget, Gap::PropertiesAtOtherInputs) {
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

/// It is empty if the edit cannot have changed any property, or if only one version has the table.
fn property_names<'a>(subject: &Subject<'a>, sides: [Side<'a>; 2]) -> Vec<&'a str> {
    let is_in_both = sides.iter().all(|side| side.model.tables.find(subject.table.name).is_some());
    let has_properties = sides.iter().any(|side| !side.model.properties.is_empty());
    if !is_in_both || !has_properties || !subject.table.may_roll_differently() {
        return Vec::new();
    }
    let mut names = IndexSet::new();
    for (usage, side) in subject.usage.iter().zip(sides) {
        for row in &usage.edited_rows {
            names.extend(assigned_names(side.model, row));
        }
    }
    let mut code_gives_properties = false;
    for (usage, side) in subject.usage.iter().zip(sides) {
        code_gives_properties |= usage.reach.has_hooks;
        for root in usage.reach.tables.iter().flat_map(|table| side.model.tables[*table].roots()) {
            root.walk(&mut |row| {
                names.extend(assigned_names(side.model, row));
                code_gives_properties |= row.calls().any(|call| call.effects.drops_properties);
            });
        }
    }
    if code_gives_properties {
        names.extend(sides.iter().flat_map(|side| side.model.properties.names()));
    }
    names.into_iter().collect()
}

fn assigned_names<'a>(model: &'a Model, row: &Row) -> impl Iterator<Item = &'a str> {
    row.rules().properties.iter().map(|assignment| model.properties.name(assignment.property))
}
