//! The ways in which part of an event can end, told apart only as far as what follows needs.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::budget::{Attempt, Budget, TooLarge};
use super::measure::{Measure, Spread};
use crate::model::{ItemId, Stack, StatusId};
use crate::plan::{NodeId, SlotId};

/// The most ends that one outcome may have, which bounds memory.
const MOST_ENDS: usize = 300_000;
/// The most stacks and measure entries in those ends together.
const MOST_ENTRIES: usize = 8_000_000;
/// The cost of looking an end up, in the budget's steps.
const END_COST: usize = 40;

/// What a question needs to know about drops.
#[derive(Clone, Debug, Default)]
pub(super) struct Lens {
    /// Keep every stack, in order, as a hook needs them.
    pub ordered: bool,
    /// Items whose totals tell ends apart, each up to a ceiling.
    pub watched: BTreeMap<ItemId, u64>,
    /// Statuses whose grants tell ends apart, each up to its stacks.
    pub grants: BTreeMap<StatusId, u64>,
    pub focus: Option<ItemId>,
    /// Measure which rows are chosen, in place of which items drop.
    pub rows: bool,
    /// Count every way in which something drops as failed, which is not empty either and has no sequel.
    pub only_empty: bool,
    /// Ways less likely than this are left unexplored.
    pub floor: f64,
}

/// The values of the slots that are not 0, in slot order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct State(SmallVec<[(u32, u32); 2]>);

impl State {
    pub fn get(&self, slot: SlotId) -> u64 {
        self.0.binary_search_by_key(&(slot as u32), |entry| entry.0).map_or(0, |index| self.0[index].1.into())
    }

    pub fn set(&mut self, slot: SlotId, value: u64) {
        let value = value.min(u32::MAX.into()) as u32;
        match (self.0.binary_search_by_key(&(slot as u32), |entry| entry.0), value) {
            (Ok(index), 0) => drop(self.0.remove(index)),
            (Ok(index), _) => self.0[index].1 = value,
            (Err(_), 0) => {}
            (Err(index), _) => self.0.insert(index, (slot as u32, value)),
        }
    }

    pub fn filter(&self, keep: impl Fn(SlotId) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|(slot, _)| keep(*slot as usize)).collect())
    }

    pub fn within(&self, slots: &FixedBitSet) -> Self {
        self.filter(|slot| slots.contains(slot))
    }

    /// The two must have no slot in common.
    pub fn joined(&self, other: &Self) -> Self {
        let mut entries: SmallVec<_> = self.0.iter().chain(&other.0).copied().collect();
        entries.sort_unstable();
        Self(entries)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// What has dropped, as the lens sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Seen {
    pub dropped: bool,
    pub stacks: Vec<Stack>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Mark {
    Grant(StatusId),
    Row(NodeId),
}

impl Lens {
    pub fn see(&self, stacks: &[Stack], marks: &[Mark]) -> Seen {
        let kept = stacks.iter().filter(|stack| self.ordered || self.watched.contains_key(&stack.item));
        self.normal(Seen {
            dropped: !stacks.is_empty(),
            stacks: kept.copied().collect(),
            marks: marks.to_vec(),
        })
    }

    fn join(&self, first: &Seen, second: &Seen) -> Seen {
        self.normal(Seen {
            dropped: first.dropped || second.dropped,
            stacks: [&first.stacks[..], &second.stacks].concat(),
            marks: [&first.marks[..], &second.marks].concat(),
        })
    }

    fn normal(&self, mut seen: Seen) -> Seen {
        if !self.ordered && !seen.stacks.is_empty() {
            seen.stacks.sort_unstable();
            seen.stacks.dedup_by(|later, kept| {
                kept.count = kept.count.saturating_add(if later.item == kept.item { later.count } else { 0 });
                later.item == kept.item
            });
            seen.stacks.iter_mut().for_each(|stack| stack.count = stack.count.min(self.watched[&stack.item]));
        }
        if !seen.marks.is_empty() {
            seen.marks.sort_unstable();
            let most = |mark: &Mark| match mark {
                Mark::Grant(status) => self.grants.get(status).copied().unwrap_or(0) as usize,
                Mark::Row(_) => usize::from(self.rows && self.ordered),
            };
            let runs = seen.marks.chunk_by(|a, b| a == b);
            seen.marks = runs.flat_map(|run| run.iter().take(most(&run[0]))).copied().collect();
        }
        seen
    }

    pub fn certain<M: Measure>(&self, state: State, stacks: &[Stack], marks: &[Mark]) -> Outcome<M> {
        if self.only_empty && !stacks.is_empty() {
            return Outcome::failure();
        }
        let row = |mark: &Mark| if let Mark::Row(row) = mark { Some(*row) } else { None };
        let measure = M::certain(self, stacks, &marks.iter().filter_map(row).collect::<Vec<_>>());
        Outcome { ends: vec![End { state, seen: self.see(stacks, marks), measure }], failed: 0.0, lost: 0.0 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct End<M> {
    pub state: State,
    pub seen: Seen,
    pub measure: M,
}

#[derive(Clone, Debug)]
pub(super) struct Outcome<M> {
    /// The likeliest first, if the lens has a floor.
    pub ends: Vec<End<M>>,
    pub failed: f64,
    /// The probability that was left unexplored.
    pub lost: f64,
}

impl<M: Measure> Outcome<M> {
    /// The memory that it takes, in entries of a measure.
    pub fn size(&self) -> usize {
        self.ends.iter().map(|end| 4 + end.measure.size() + end.seen.stacks.len()).sum()
    }

    pub fn failure() -> Self {
        Self { ends: Vec::new(), failed: 1.0, lost: 0.0 }
    }
}

/// A sum of outcomes in the making.
pub(super) struct Mixture<'a, M> {
    lens: &'a Lens,
    budget: &'a Budget,
    ends: IndexMap<(State, Seen), M, FxBuildHasher>,
    entries: usize,
    pub failed: f64,
    pub lost: f64,
}

impl<'a, M: Measure> Mixture<'a, M> {
    pub fn new(lens: &'a Lens, budget: &'a Budget) -> Self {
        Self { lens, budget, ends: IndexMap::default(), entries: 0, failed: 0.0, lost: 0.0 }
    }

    pub fn is_untouched(&self) -> bool {
        self.ends.is_empty() && self.failed == 0.0 && self.lost == 0.0
    }

    pub fn add_end(&mut self, state: State, seen: Seen, measure: &M, factor: f64) -> Attempt<()> {
        let size = measure.size() + seen.stacks.len();
        self.budget.spend(END_COST + 2 * size)?;
        if factor > 0.0 {
            let entry = self.ends.entry((state, seen));
            entry.and_modify(|sum| sum.add(measure, factor)).or_insert_with(|| {
                self.entries += size;
                measure.scaled(factor)
            });
        }
        if self.ends.len() > MOST_ENDS || self.entries > MOST_ENTRIES { Err(TooLarge) } else { Ok(()) }
    }

    pub fn add_losses<T>(&mut self, outcome: &Outcome<T>, factor: f64) {
        self.failed += outcome.failed * factor;
        self.lost += outcome.lost * factor;
    }

    pub fn add(&mut self, outcome: &Outcome<M>, factor: f64) -> Attempt<()> {
        self.add_losses(outcome, factor);
        outcome
            .ends
            .iter()
            .try_for_each(|end| self.add_end(end.state.clone(), end.seen.clone(), &end.measure, factor))
    }

    /// Adds the ways in which `next` follows `end`.
    pub fn add_sequel(&mut self, end: &End<M>, next: &Outcome<M>) -> Attempt<()> {
        let mass = end.measure.mass();
        self.add_losses(next, mass);
        for (index, second) in next.ends.iter().enumerate() {
            if self.lens.floor > 0.0 && mass * second.measure.mass() < self.lens.floor {
                self.budget.spend(next.ends.len() - index)?;
                self.lost += mass * next.ends[index..].iter().map(|rest| rest.measure.mass()).sum::<f64>();
                break;
            }
            let measure = end.measure.then(&second.measure, self.budget)?;
            self.add_end(second.state.clone(), self.lens.join(&end.seen, &second.seen), &measure, 1.0)?;
        }
        Ok(())
    }

    /// Adds `end` with every count multiplied by one draw from the spread.
    pub fn add_multiple(&mut self, end: &End<M>, spread: &Spread) -> Attempt<()> {
        let (lens, budget) = (self.lens, self.budget);
        let nothing = Seen { marks: end.seen.marks.clone(), ..Seen::default() };
        if spread.chance_of_zero() > 0.0 {
            self.add_end(end.state.clone(), nothing, &end.measure.emptied(lens), spread.chance_of_zero())?;
        }
        let saturated = |stack: &Stack| !lens.ordered && stack.count >= lens.watched[&stack.item];
        if end.seen.stacks.iter().all(saturated) {
            return self.add_end(
                end.state.clone(),
                end.seen.clone(),
                &end.measure.times(lens, spread, budget)?,
                1.0,
            );
        }
        for (factor, chance) in spread.positive() {
            let mut seen = end.seen.clone();
            seen.stacks.iter_mut().for_each(|stack| stack.count = stack.count.saturating_mul(factor));
            let measure = end.measure.times(lens, &Spread::Uniform(factor, factor), budget)?;
            self.add_end(end.state.clone(), lens.normal(seen), &measure, chance)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Outcome<M> {
        let end = |((state, seen), mut measure): ((State, Seen), M)| {
            measure.tidy();
            (measure.mass() > 0.0).then_some(End { state, seen, measure })
        };
        let mut ends: Vec<_> = self.ends.into_iter().filter_map(end).collect();
        if self.lens.floor > 0.0 {
            ends.sort_by(|a, b| b.measure.mass().total_cmp(&a.measure.mass()));
        }
        Outcome { ends, failed: self.failed, lost: self.lost }
    }
}
