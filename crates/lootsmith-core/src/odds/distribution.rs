//! The outcomes of part of an event, and how to build them as a weighted sum.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;

use super::budget::{Budget, Budgeted, TooLarge};
use super::detail::{Detail, Occurrence, Record};
use super::measure::{AmountChances, CategoryCount, Measure, Subject};
use super::slots::SlotState;
use crate::model::{Instance, Properties};

/// The most outcomes in one distribution. This limits memory.
const MOST_OUTCOMES: usize = 300_000;
/// The most stacks and measure entries in those outcomes together.
const MOST_ENTRIES: usize = 8_000_000;
/// The steps that looking up an outcome costs.
const LOOKUP_COST: usize = 40;
/// With this many outcomes they no longer fit the processor's cache, and a lookup costs more.
const MANY_OUTCOMES: usize = 10_000;
const SLOW_LOOKUP_COST: usize = 160;

/// How part of an event can end.
#[derive(Clone, Debug)]
pub(super) struct Distribution<M> {
    /// The most likely come first, if the detail has a floor.
    pub outcomes: Vec<Outcome<M>>,
    pub remainder: Remainder,
}

/// All the ways that end with the same state and record. What comes later cannot tell them apart.
#[derive(Clone, Debug)]
pub(super) struct Outcome<M> {
    pub state: SlotState,
    pub record: Record,
    pub measure: M,
}

/// The mass that has no outcome.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Remainder {
    pub failed: f64,
    pub unexplored: f64,
}

impl Remainder {
    pub fn total(self) -> f64 {
        self.failed + self.unexplored
    }

    pub fn add(&mut self, other: Self, factor: f64) {
        self.failed += other.failed * factor;
        self.unexplored += other.unexplored * factor;
    }
}

impl<M: Measure> Distribution<M> {
    /// Exactly this happens.
    pub fn certain(
        detail: &Detail,
        state: SlotState,
        stacks: &[Instance],
        occurrences: &[Occurrence],
    ) -> Self {
        if detail.subject == Subject::Emptiness && !stacks.is_empty() {
            return Self::failure();
        }
        let mut rows = Vec::new();
        for occurrence in occurrences {
            if let Occurrence::RowChosen(row) = occurrence {
                rows.push(*row);
            }
        }
        let measure = match &detail.sorter {
            None => M::certain(detail.subject, stacks, &rows),
            Some(sorter) => {
                let mut counts = Vec::new();
                for stack in stacks {
                    // A text that a script or hook gives has not been reduced yet.
                    let categories = sorter.categories_of(&detail.followed.reduce_stack(stack)).into_iter();
                    counts.extend(categories.map(|category| CategoryCount { category, count: stack.count }));
                }
                M::of_categories(&counts, sorter)
            }
        };
        let record = detail.record(stacks, occurrences);
        Self { outcomes: vec![Outcome { state, record, measure }], remainder: Remainder::default() }
    }

    /// Under `with`: exactly these properties are given. They may be none that are followed.
    pub fn of_properties(detail: &Detail, state: SlotState, properties: Properties) -> Self {
        let record = Record { dropped: true, properties, ..Record::default() };
        let measure = M::certain(detail.subject, &[], &[]);
        Self { outcomes: vec![Outcome { state, record, measure }], remainder: Remainder::default() }
    }

    /// The event always fails.
    pub fn failure() -> Self {
        Self { outcomes: Vec::new(), remainder: Remainder { failed: 1.0, unexplored: 0.0 } }
    }

    /// Makes the chances sum to 1. A chance such as 1 − 1e-17 is rounded, and each squaring would double that error.
    pub fn normalized(mut self) -> Self {
        let factor = 1.0 / (total_mass(&self.outcomes) + self.remainder.total());
        for outcome in &mut self.outcomes {
            outcome.measure.scale(factor);
        }
        self.remainder.failed *= factor;
        self.remainder.unexplored *= factor;
        self
    }

    /// The memory that it takes, in entries of a measure.
    pub fn size(&self) -> usize {
        let size =
            |outcome: &Outcome<M>| outcome.measure.size() + outcome.record.size() + outcome.state.size();
        self.outcomes.iter().map(|outcome| 4 + size(outcome)).sum()
    }
}

pub(super) fn total_mass<M: Measure>(outcomes: &[Outcome<M>]) -> f64 {
    outcomes.iter().map(|outcome| outcome.measure.mass()).sum()
}

/// Builds a distribution as a weighted sum of alternatives. Outcomes with the same state and record merge.
pub(super) struct Mixture<'a, M> {
    detail: &'a Detail,
    budget: &'a Budget,
    measures: IndexMap<OutcomeKey, M, FxBuildHasher>,
    entries: usize,
    pub remainder: Remainder,
}

#[derive(PartialEq, Eq, Hash)]
struct OutcomeKey {
    state: SlotState,
    record: Record,
}

impl<'a, M: Measure> Mixture<'a, M> {
    pub fn new(detail: &'a Detail, budget: &'a Budget) -> Self {
        Self { detail, budget, measures: IndexMap::default(), entries: 0, remainder: Remainder::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.measures.is_empty() && self.remainder.total() == 0.0
    }

    /// Adds an alternative that happens with this chance.
    pub fn add(&mut self, alternative: &Distribution<M>, chance: f64) -> Budgeted<()> {
        self.remainder.add(alternative.remainder, chance);
        for outcome in &alternative.outcomes {
            self.add_outcome(&outcome.state, outcome.record.clone(), &outcome.measure, chance)?;
        }
        Ok(())
    }

    /// Adds the ways in which `first` happens and `next` follows.
    pub fn add_sequence(&mut self, first: &Outcome<M>, next: &Distribution<M>) -> Budgeted<()> {
        let mass = first.measure.mass();
        let floor = self.detail.floor;
        self.remainder.add(next.remainder, mass);
        for (index, second) in next.outcomes.iter().enumerate() {
            if floor > 0.0 && mass * second.measure.mass() < floor {
                // The outcomes are sorted, so all the others are below the floor too.
                let skipped = &next.outcomes[index..];
                self.budget.spend(skipped.len())?;
                self.remainder.unexplored += mass * total_mass(skipped);
                break;
            }
            self.budget.spend(25 + 8 * (first.record.size() + second.record.size()))?;
            let measure = first.measure.then(&second.measure, self.budget)?;
            let record = self.detail.join(&first.record, &second.record);
            self.add_outcome(&second.state, record, &measure, 1.0)?;
        }
        Ok(())
    }

    /// Adds an outcome with all its counts multiplied by one draw from `factors`.
    pub fn add_multiplied(&mut self, outcome: &Outcome<M>, factors: &AmountChances) -> Budgeted<()> {
        let Outcome { state, record, measure } = outcome;
        let detail = self.detail;
        if factors.chance_of_zero() > 0.0 {
            let no_drops = Record { occurrences: record.occurrences.clone(), ..Record::default() };
            self.add_outcome(
                state,
                no_drops,
                &measure.without_drops(detail.subject),
                factors.chance_of_zero(),
            )?;
        }
        // If no factor changes the record, all factors lead to one outcome.
        if record.stacks.iter().all(|stack| detail.is_at_ceiling(stack)) {
            let multiplied = measure.times(detail.subject, factors, self.budget)?;
            return self.add_outcome(state, record.clone(), &multiplied, 1.0);
        }
        for factor in factors.positive() {
            let mut record = record.clone();
            for stack in &mut record.stacks {
                stack.count = stack.count.saturating_mul(factor.value);
            }
            let multiplied =
                measure.times(detail.subject, &AmountChances::fixed(factor.value), self.budget)?;
            self.add_outcome(state, detail.normalize(record), &multiplied, factor.chance)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Distribution<M> {
        let mut outcomes = Vec::with_capacity(self.measures.len());
        for (OutcomeKey { state, record }, mut measure) in self.measures {
            measure.compact();
            if measure.mass() > 0.0 {
                outcomes.push(Outcome { state, record, measure });
            }
        }
        if self.detail.floor > 0.0 {
            outcomes.sort_by(|a, b| b.measure.mass().total_cmp(&a.measure.mass()));
        }
        Distribution { outcomes, remainder: self.remainder }
    }

    fn add_outcome(&mut self, state: &SlotState, record: Record, measure: &M, chance: f64) -> Budgeted<()> {
        let size = measure.size() + record.size() + state.size();
        let lookup_cost = if self.measures.len() < MANY_OUTCOMES { LOOKUP_COST } else { SLOW_LOOKUP_COST };
        self.budget.spend(lookup_cost + 2 * size)?;
        if chance > 0.0 {
            match self.measures.entry(OutcomeKey { state: state.clone(), record }) {
                Entry::Occupied(sum) => sum.into_mut().add(measure, chance),
                Entry::Vacant(place) => {
                    place.insert(measure.scaled(chance));
                    self.entries += size;
                }
            }
        }
        if self.measures.len() > MOST_OUTCOMES || self.entries > MOST_ENTRIES {
            return Err(TooLarge);
        }
        Ok(())
    }
}
