//! Builds the chain of a player's progress. A state is a state of the drop chain, and a stock.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::sets::StackedKind;
use super::stocks::{StockId, Stocks, Stop};
use super::twins::Twins;
use super::useful_moves::UsefulMoves;
use crate::odds::budget::{Budget, TooLarge};
use crate::odds::markov::{AbsorbingChain, Exits, Step};
use crate::odds::measure::CategoryCount;
use crate::odds::until::answer::Cause;
use crate::odds::until::crafting::Network;
use crate::odds::until::drops::DropChain;
use crate::odds::until::kinds::Kind;

const STEPS_PER_MOVE: usize = 30;

pub(super) struct Progress {
    pub chain: AbsorbingChain,
    states: IndexSet<State, FxBuildHasher>,
    /// The ways to complete the goal, and to lose all hope of it, by what decides them.
    pub last: Vec<Credit<Cause>>,
    pub lacking: Vec<Credit<Kind>>,
}

/// An event that starts in this state ends the wait with this chance, because of this.
pub(super) struct Credit<T> {
    pub state: usize,
    pub cause: T,
    pub chance: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    drops: usize,
    stock: StockId,
}

struct Builder<'a> {
    network: &'a Network,
    drops: &'a DropChain,
    /// By kind.
    stacked: Vec<Option<&'a StackedKind>>,
    budget: &'a Budget,
    stocks: Stocks<'a>,
    progress: Progress,
    /// The rest is about the state whose exits are being found.
    before: Vec<u64>,
    after: Vec<u64>,
    exits: Exits,
    chances_by_target: IndexMap<usize, f64, FxBuildHasher>,
}

impl Progress {
    pub fn build(
        network: &Network,
        drops: &DropChain,
        stacked: &[StackedKind],
        twins: &Twins,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let chain = AbsorbingChain { exits: Vec::new() };
        let mut builder = Builder {
            network,
            drops,
            stacked: (0..network.kinds.count())
                .map(|kind| stacked.iter().find(|set| set.kind == kind))
                .collect(),
            budget,
            stocks: Stocks::new(network, drops, twins, budget),
            progress: Self { chain, states: IndexSet::default(), last: Vec::new(), lacking: Vec::new() },
            before: Vec::new(),
            after: Vec::new(),
            exits: Exits::default(),
            chances_by_target: IndexMap::default(),
        };
        let first_stock =
            network.first_stock.iter().enumerate().map(|(kind, count)| network.ceiling(kind).min(*count));
        let stock = builder.stocks.number(&Vec::from_iter(first_stock))?.ok_or(TooLarge)?;
        builder.progress.states.insert(State { drops: 0, stock });

        let mut useful_moves = UsefulMoves::new(drops, budget);
        while let Some(&state) = builder.progress.states.get_index(builder.current()) {
            builder.add_exits(state, &mut useful_moves)?;
        }
        Ok(builder.progress)
    }

    pub fn drop_state(&self, state: usize) -> usize {
        self.states[state].drops
    }
}

impl Builder<'_> {
    /// The number of the state whose exits are being found.
    fn current(&self) -> usize {
        self.progress.chain.exits.len()
    }

    fn add_exits(&mut self, state: State, useful_moves: &mut UsefulMoves<'_>) -> Result<(), Stop> {
        self.before = self.stocks.counts(state.stock).to_vec();
        self.after.clone_from(&self.before);
        // Only the start can be hopeless, since no other such state is added.
        if !self.ends_hopeless(state, 1.0)? {
            let is_full = |kind: &Kind| self.before[*kind] == self.network.ceiling(*kind);
            let full_kinds: Vec<_> = self.drops.given_kinds().ones().filter(is_full).collect();
            for step in useful_moves.of(state.drops, &full_kinds)?.iter() {
                if step.gains.is_empty() {
                    self.budget.spend(STEPS_PER_MOVE)?;
                    self.go_to(State { drops: step.to, ..state }, step.chance)?;
                } else {
                    self.gain(&step.gains, step.to, step.chance)?;
                }
            }
        }

        let current = self.current();
        let others = self.chances_by_target.drain(..).filter(|(to, _)| *to != current);
        self.exits.steps = others.map(|(to, chance)| Step { to, chance }).collect();
        self.budget.spend_memory(4 + self.exits.steps.len())?;
        self.progress.chain.exits.push(std::mem::take(&mut self.exits));
        Ok(())
    }

    /// Adds these gains to `after`, and makes the move. It leaves `after` as it was.
    fn gain(&mut self, gains: &[CategoryCount], to: usize, chance: f64) -> Result<(), Stop> {
        let [gain, other_gains @ ..] = gains else { return self.arrive(to, chance) };
        let kind = gain.category as Kind;
        let held = self.before[kind];
        if let Some(stacked) = self.stacked[kind] {
            for (more, share) in (0..).zip(stacked.new_pieces(held, gain.count, self.budget)?) {
                self.after[kind] = held + more;
                self.gain(other_gains, to, chance * share)?;
            }
        } else {
            self.after[kind] = held.saturating_add(gain.count).min(self.network.ceiling(kind));
            self.gain(other_gains, to, chance)?;
        }
        self.after[kind] = held;
        Ok(())
    }

    fn arrive(&mut self, to: usize, chance: f64) -> Result<(), Stop> {
        if chance == 0.0 {
            return Ok(());
        }
        self.budget.spend(STEPS_PER_MOVE + self.after.len() / 2)?;
        if let Some(stock) = self.stocks.number(&self.after)? {
            return self.go_to(State { drops: to, stock }, chance);
        }
        self.exits.done += chance;
        for cause in self.stocks.causes(&self.before, &self.after)? {
            // Each piece of a set is as likely as the others to be among the last.
            let share = match cause {
                Cause::Kind(kind) => {
                    self.stacked[kind].map_or(1.0, |set| set.missing_share(self.before[kind]))
                }
                Cause::Need(_) | Cause::Gate(_) => 1.0,
            };
            self.progress.last.push(Credit { state: self.current(), cause, chance: chance * share });
        }
        Ok(())
    }

    fn go_to(&mut self, state: State, chance: f64) -> Result<(), Stop> {
        let target = match self.progress.states.get_index_of(&state) {
            Some(known) => known,
            None if self.ends_hopeless(state, chance)? => return Ok(()),
            None => self.progress.states.insert_full(state).0,
        };
        *self.chances_by_target.entry(target).or_default() += chance;
        Ok(())
    }

    /// If the goal cannot be reached from the state, this counts the chance of going there as such.
    fn ends_hopeless(&mut self, state: State, chance: f64) -> Result<bool, Stop> {
        let lacking = self.stocks.lacking(state.stock, self.drops.states[state.drops].future)?;
        for &kind in lacking.iter() {
            let held = self.stocks.counts(state.stock)[kind];
            let share = self.stacked[kind].map_or(1.0, |stacked| stacked.missing_share(held));
            self.progress.lacking.push(Credit { state: self.current(), cause: kind, chance: chance * share });
        }
        if !lacking.is_empty() {
            self.exits.hopeless += chance;
        }
        Ok(!lacking.is_empty())
    }
}
