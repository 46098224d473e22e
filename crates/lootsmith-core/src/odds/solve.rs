//! Puts the exact machinery together for each kind of question.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::budget::{Attempt, TooLarge};
use super::chain::{Exits, Pass};
use super::event::Findings;
use super::feedback::Feedback;
use super::influence::{Ids, Influence};
use super::markov::Markov;
use super::measure::{Counts, Measure, Rates};
use super::outcome::{Lens, Seen};
use super::{HARMLESS_BOUND, Horizon, Question, Rate, Summary};
use crate::model::{ItemId, Row};

// Things that happen in an event, counted like items.
const NOT_EMPTY: u32 = u32::MAX - 3;
const ALL: u32 = u32::MAX - 2;
const FAILED: u32 = u32::MAX - 1;
const LOST: u32 = u32::MAX;

/// A value, and the probability that was left unexplored for it.
pub(super) type Bounded<T> = Attempt<(T, f64)>;

pub(super) struct Solver<'a> {
    pub question: &'a Question<'a>,
    pub feedback: &'a Feedback,
    pub findings: Rc<Findings>,
    pub floor: f64,
    /// Whether to follow, for each item, only the state that can affect it.
    pub item_by_item: bool,
}

/// The rates over the question's horizon, and the chance that it is all empty.
struct Solution {
    rates: BTreeMap<u32, Rate>,
    empty: f64,
    lost: f64,
}

impl Solution {
    fn chance(&self, key: u32) -> f64 {
        self.rates.get(&key).map_or(0.0, |rate| rate.chance)
    }
}

impl Solver<'_> {
    pub fn summary(&self) -> Bounded<Summary> {
        let mut items = BTreeMap::new();
        let (mut failure, mut lost) = (0.0, 0.0_f64);
        let influence = self.influence();
        let mut groups = BTreeMap::<Option<Ids>, Vec<ItemId>>::new();
        if let Some(influence) = &influence {
            for &item in &self.feedback.reach.items {
                self.findings.budget.spend(2000)?;
                groups.entry(self.tracked(influence, &[item])).or_default().push(item);
            }
            // Items that only a script's computed name reaches go with the state that affects scripts.
            groups.entry(self.tracked(influence, &[])).or_default();
        }
        let whole = groups.len() <= 1 || groups.contains_key(&None);
        let mut empty = None;
        for (tracked, members) in if whole { BTreeMap::from([(None, Vec::new())]) } else { groups } {
            let is_base = influence.as_ref().is_none_or(|influence| tracked == self.tracked(influence, &[]));
            let wanted = |item: ItemId| {
                whole || members.contains(&item) || (is_base && !self.feedback.reach.items.contains(&item))
            };
            let solution = self.solve(&self.markov(tracked, self.lens(), &[])?, |key| {
                key >= NOT_EMPTY || wanted(ItemId(key))
            })?;
            items.extend(solution.rates.range(..NOT_EMPTY).map(|(key, rate)| (ItemId(*key), *rate)));
            (failure, lost) = (solution.chance(FAILED).max(failure), lost.max(solution.lost));
            empty = whole.then_some(solution.empty);
        }
        let empty = match (empty, &influence) {
            (None, Some(influence)) => self.empty(influence, &mut lost)?,
            (empty, _) => empty.unwrap_or(0.0),
        };
        Ok((
            Summary {
                items: items.into_iter().filter(|(_, rate)| rate.chance > 0.0).collect(),
                empty,
                failure,
            },
            lost,
        ))
    }

    /// Every piece of state can affect whether an event is empty, so this needs ways of its own.
    ///
    /// They explore the scripts anew, and raise `lost` if the budget runs out there.
    fn empty(&self, influence: &Influence<'_>, lost: &mut f64) -> Attempt<f64> {
        if matches!(self.question.horizon, Horizon::Event | Horizon::Within(_)) {
            let markov = self.markov(None, Lens { only_empty: true, ..self.lens() }, &[])?;
            let (events, budget) = (self.question.horizon.events(), &self.findings.budget);
            if markov.most_per_event(LOST) > 0.0 {
                *lost = lost.max(markov.within(LOST, events, budget)?.hit);
            }
            return Ok(markov.within(NOT_EMPTY, events, budget)?.miss.min(1.0));
        }
        let mut empty = |markov: &Markov| {
            let solution = self.solve(markov, |key| key == LOST)?;
            *lost = lost.max(solution.lost);
            Ok(solution.empty)
        };
        let alone = self.feedback.statuses.is_empty() && self.findings.owned.borrow().is_empty();
        if alone && self.question.scenario.bind(self.question.model, self.question.table).always_drops() {
            return Ok(0.0);
        }
        if let Some(parts) = influence.independent_parts().filter(|_| {
            self.question.horizon == Horizon::LongRun && alone && self.findings.faults.borrow().is_empty()
        }) {
            // Each part scales the chance of an empty event by its own factor, whatever the others do.
            let frozen = empty(&self.markov(Some(Ids::new()), self.lens(), &[])?)?;
            let (mut product, mut periodic) = (frozen, 0);
            for part in parts {
                let markov = self.markov(Some(part), self.lens(), &[])?;
                periodic += usize::from(!markov.converges(&self.findings.budget)?);
                product *= empty(&markov)? / frozen;
            }
            if frozen > 0.0 && periodic <= 1 {
                return Ok(product);
            }
        }
        empty(&self.markov(None, self.lens(), &[])?)
    }

    pub fn all_of(&self, items: &[ItemId]) -> Bounded<f64> {
        let lens = Lens { watched: items.iter().map(|item| (*item, 1)).collect(), ..self.lens() };
        let solution = self.solve(&self.markov(self.tracked_for(items), lens, items)?, |key| key >= ALL)?;
        Ok((solution.chance(ALL), solution.lost))
    }

    pub fn tries(&self, item: ItemId, chances: &[f64]) -> Bounded<Vec<Option<u64>>> {
        let markov = flatten(self.pass(self.tracked_for(&[item]), self.lens()).chain(u64::MAX)?, &[]);
        let budget = &self.findings.budget;
        let tries = chances
            .iter()
            .map(|chance| markov.tries(item.0, *chance, budget))
            .collect::<Attempt<Vec<_>>>()?;
        // A rare item may hide in what was left unexplored.
        if tries.contains(&None) && markov.most_per_event(LOST) > HARMLESS_BOUND {
            return Err(TooLarge);
        }
        let longest = tries.iter().flatten().max().copied().unwrap_or(1);
        let lost =
            if markov.keys().contains(&LOST) { markov.within(LOST, longest, budget)?.hit } else { 0.0 };
        Ok((tries, lost))
    }

    pub fn waits(&self, items: &[ItemId]) -> Bounded<Vec<Vec<(u64, f64)>>> {
        let (budget, mut chains, mut curves, mut lost) =
            (&self.findings.budget, BTreeMap::new(), Vec::new(), 0.0_f64);
        for &item in items {
            let tracked = self.tracked_for(&[item]);
            if !chains.contains_key(&tracked) {
                chains.insert(
                    tracked.clone(),
                    flatten(self.pass(tracked.clone(), self.lens()).chain(u64::MAX)?, &[]),
                );
            }
            let curve = chains[&tracked].curve(item.0, budget)?;
            if let Some((longest, _)) = curve.last().filter(|_| chains[&tracked].most_per_event(LOST) > 0.0) {
                lost = lost.max(chains[&tracked].within(LOST, *longest, budget)?.hit);
            }
            curves.push(curve);
        }
        Ok((curves, lost))
    }

    pub fn counts(&self, item: ItemId) -> Bounded<Vec<(u64, f64)>> {
        let lens = Lens { focus: Some(item), ..self.lens() };
        let chain = self
            .pass(self.tracked_for(&[item]), lens.clone())
            .chain::<Counts>(self.question.horizon.events())?;
        let lost = chain.iter().map(|exits| exits.lost).fold(0.0, f64::max);
        let merged = |exits: Exits<Counts>| {
            let mut moves = BTreeMap::<usize, Counts>::new();
            let idle = (exits.failed > 0.0).then(|| (exits.idle, Counts(vec![(0, exits.failed)])));
            for (to, counts) in exits.moves.into_iter().map(|(to, _, counts)| (to, counts)).chain(idle) {
                moves.entry(to).or_insert(Counts(Vec::new())).add(&counts, 1.0);
            }
            moves.values_mut().for_each(Counts::tidy);
            moves
        };
        let moves: Vec<_> = chain.into_iter().map(merged).collect();
        match self.question.horizon {
            Horizon::LongRun => Ok((self.long_run_counts(&moves)?, lost_in_the_long_run(lost, moves.len())?)),
            horizon => Ok((
                self.summed_counts(&moves, horizon.events())?.0,
                (lost * horizon.events() as f64).min(1.0),
            )),
        }
    }

    fn summed_counts(&self, moves: &[BTreeMap<usize, Counts>], mut events: u64) -> Attempt<Counts> {
        let budget = &self.findings.budget;
        let mut total = Counts(vec![(0, 1.0)]);
        if let [only] = moves {
            let mut power = only.get(&0).cloned().unwrap_or(Counts(Vec::new()));
            while events > 0 {
                total = if events % 2 == 1 { total.then(&power, budget)? } else { total };
                events /= 2;
                power = if events > 0 { power.then(&power, budget)? } else { power };
            }
            return Ok(total);
        }
        let mut now = BTreeMap::from([(0, total)]);
        for _ in 0..events {
            for (from, mut so_far) in std::mem::take(&mut now) {
                so_far.tidy();
                for (to, counts) in &moves[from] {
                    budget.spend(40 + 4 * so_far.size())?;
                    now.entry(*to).or_insert(Counts(Vec::new())).add(&so_far.then(counts, budget)?, 1.0);
                }
            }
        }
        total = Counts(Vec::new());
        now.values().for_each(|counts| total.add(counts, 1.0));
        total.tidy();
        Ok(total)
    }

    /// Treats each count as an item of its own, whose long-run rate is its chance.
    fn long_run_counts(&self, moves: &[BTreeMap<usize, Counts>]) -> Attempt<Vec<(u64, f64)>> {
        let mut values = indexmap::IndexSet::new();
        let mut as_rates = |(to, counts): (&usize, &Counts)| {
            let mut rates = Rates::default();
            for &(count, mass) in &counts.0 {
                let mut one = Rates::of_mass(mass);
                one.flag(values.insert_full(count).0 as u32);
                rates.add(&one, 1.0);
            }
            (*to, rates)
        };
        let markov = Markov(moves.iter().map(|moves| moves.iter().map(&mut as_rates).collect()).collect());
        let limit = markov.long_run(&self.findings.budget)?;
        let mut counts =
            Counts(limit.entries.iter().map(|entry| (values[entry.key as usize], entry.hit)).collect());
        counts.tidy();
        Ok(counts.0)
    }

    pub fn rows(&self) -> Bounded<Vec<(Arc<Row>, f64)>> {
        let (scenario, lens) = (self.question.scenario, Lens { rows: true, ..self.lens() });
        let evaluator =
            self.pass(None, lens.clone()).evaluator::<Rates>(&scenario.player, scenario.now(), lens);
        let stage = &evaluator.stage;
        let outcome = evaluator.event(&stage.load(&scenario.player), &stage.none)?;
        let mut rates = Rates::default();
        outcome.ends.iter().for_each(|end| rates.add(&end.measure, 1.0));
        rates.tidy();
        let rows = stage
            .plan
            .nodes
            .iter()
            .zip(0..)
            .map(|(node, key)| (node.row.clone(), rates.get(key).hit.min(1.0)));
        Ok((rows.collect(), outcome.lost))
    }

    fn lens(&self) -> Lens {
        Lens { floor: self.floor, ..Lens::default() }
    }

    fn pass(&self, tracked: Option<Ids>, lens: Lens) -> Pass<'_> {
        Pass { question: self.question, feedback: self.feedback, findings: &self.findings, lens, tracked }
    }

    fn influence(&self) -> Option<Influence<'_>> {
        let Question { model, table, scenario, .. } = *self.question;
        let broken = self.findings.broken.borrow().clone();
        self.item_by_item
            .then(|| Influence::new(model, table, scenario.at, self.feedback.status_hooks, broken))
    }

    /// What feeds back affects every item. Any item may, once a script or formula asks about the player.
    fn tracked(&self, influence: &Influence<'_>, items: &[ItemId]) -> Option<Ids> {
        let feeds_back = self.feedback.reach.asks && self.question.horizon != Horizon::Event;
        let items: Vec<_> = items.iter().chain(&self.feedback.carriers).copied().collect();
        influence.on(&items).filter(|_| !feeds_back)
    }

    fn tracked_for(&self, items: &[ItemId]) -> Option<Ids> {
        self.tracked(&self.influence()?, items)
    }

    fn markov(&self, tracked: Option<Ids>, lens: Lens, all: &[ItemId]) -> Attempt<Markov> {
        Ok(flatten(self.pass(tracked, lens).chain(self.question.horizon.events())?, all))
    }

    fn solve(&self, markov: &Markov, wanted: impl Fn(u32) -> bool) -> Attempt<Solution> {
        let budget = &self.findings.budget;
        let events = self.question.horizon.events();
        let totals = match self.question.horizon {
            Horizon::LongRun => markov.long_run(budget)?,
            Horizon::Average(_) => markov.totals(events, budget)?.scaled(1.0 / events as f64),
            _ => markov.totals(events, budget)?,
        };
        let per_event = !matches!(self.question.horizon, Horizon::Within(2..));
        let mut rates = BTreeMap::new();
        for entry in totals.entries.iter().filter(|entry| wanted(entry.key) && entry.key != NOT_EMPTY) {
            let chance = if per_event { entry.hit } else { markov.within(entry.key, events, budget)?.hit };
            rates.insert(entry.key, Rate { chance: chance.min(1.0), mean: entry.mean });
        }
        let empty = match self.question.horizon {
            Horizon::LongRun | Horizon::Average(_) => {
                Some(totals.mass - totals.get(NOT_EMPTY).hit).filter(|empty| *empty > 1e-14).unwrap_or(0.0)
            }
            _ => markov.within(NOT_EMPTY, events, budget)?.miss,
        };
        let mut lost = rates.get(&LOST).map_or(0.0, |rate| rate.chance);
        if self.question.horizon == Horizon::LongRun {
            // The limit may lie in states that lose nothing, though the way there does.
            lost = lost_in_the_long_run(markov.most_per_event(LOST), markov.0.len())?;
        }
        Ok(Solution { rates, empty: empty.min(1.0), lost })
    }
}

/// An unexplored event may leave any state behind, whose effect lasts about one cycle of the chain.
fn lost_in_the_long_run(lost: f64, states: usize) -> Attempt<f64> {
    if states > 1 && lost > 1e-9 { Err(TooLarge) } else { Ok(lost * states as f64) }
}

/// Turns what the lens saw into rates, and failed or unexplored events into moves that drop nothing.
fn flatten(chain: Vec<Exits<Rates>>, all: &[ItemId]) -> Markov {
    let has_all = |seen: &Seen| all.iter().all(|item| seen.stacks.iter().any(|stack| stack.item == *item));
    let flagged = |mut rates: Rates, keys: &[(u32, bool)]| {
        keys.iter().filter(|(_, set)| *set).for_each(|(key, _)| rates.flag(*key));
        rates
    };
    let moves = |exits: Exits<Rates>| {
        let idle = [(FAILED, exits.failed), (LOST, exits.lost)].into_iter().filter(|(_, mass)| *mass > 0.0);
        let idle = idle.map(|(key, mass)| {
            (exits.idle, flagged(Rates::of_mass(mass), &[(NOT_EMPTY, true), (key, true)]))
        });
        let step = |(to, seen, rates): (usize, Seen, Rates)| {
            (to, flagged(rates, &[(NOT_EMPTY, seen.dropped), (ALL, !all.is_empty() && has_all(&seen))]))
        };
        exits.moves.into_iter().map(step).chain(idle).collect()
    };
    Markov(chain.into_iter().map(moves).collect())
}
