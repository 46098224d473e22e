//! Takes a sampled player's events from the drop chain, with one draw for each.
//!
//! Most of a sample's time is spent here, and a branch on a random move would often be mispredicted. So each move
//! writes the same number of gains, and the list is then cut to those that are real.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::sources::{Gain, Source};
use crate::dice::{Dice, Stream, Weights};
use crate::odds::sample::SEED;
use crate::odds::until::drops::{DropChain, DropMove, DropState};
use crate::odds::until::kinds::Kind;

const STEPS_PER_MOVE: u64 = 3;
const USUAL_GAINS: usize = 2;

pub(super) struct PreparedChain<'a> {
    drops: &'a DropChain,
    states: Vec<PreparedState>,
}

struct PreparedState {
    choice: Option<Weights>,
    moves: Vec<PreparedMove>,
    /// Where all its moves go, if that is one state. The next event then need not wait for this one's draw.
    only_target: Option<usize>,
}

struct PreparedMove {
    to: usize,
    /// The first `usual_count` of these are real.
    usual_gains: [Gain; USUAL_GAINS],
    usual_count: usize,
    more_gains: Vec<Gain>,
}

pub(super) struct ChainSource<'a> {
    chain: &'a PreparedChain<'a>,
    dice: Dice,
    state: usize,
    reported_future: Option<usize>,
    steps: u64,
}

impl<'a> PreparedChain<'a> {
    pub fn new(drops: &'a DropChain) -> Self {
        Self { drops, states: drops.states.iter().map(PreparedState::new).collect() }
    }
}

impl PreparedState {
    fn new(state: &DropState) -> Self {
        let first_target = state.moves.first().map(|step| step.to);
        Self {
            choice: Weights::new(state.moves.iter().map(|step| step.chance).collect()),
            moves: state.moves.iter().map(PreparedMove::new).collect(),
            only_target: first_target.filter(|to| state.moves.iter().all(|step| step.to == *to)),
        }
    }
}

impl PreparedMove {
    fn new(step: &DropMove) -> Self {
        let mut gains =
            step.gains.iter().map(|gain| Gain { event: 0, kind: gain.category as Kind, count: gain.count });
        Self {
            to: step.to,
            usual_gains: std::array::from_fn(|_| gains.next().unwrap_or_default()),
            usual_count: step.gains.len().min(USUAL_GAINS),
            more_gains: gains.collect(),
        }
    }
}

impl<'a> ChainSource<'a> {
    pub fn new(chain: &'a PreparedChain<'a>) -> Self {
        Self { chain, dice: Dice::default(), state: 0, reported_future: None, steps: 0 }
    }
}

impl Source for ChainSource<'_> {
    fn start(&mut self, number: u64) {
        self.dice = Stream::new(SEED, "").event(number);
        self.state = 0;
        self.reported_future = None;
    }

    fn play(&mut self, events: Range<u64>, gains: &mut Vec<Gain>) {
        self.steps += STEPS_PER_MOVE * (events.end - events.start);
        for event in events {
            let state = &self.chain.states[self.state];
            let Some(choice) = &state.choice else { return };
            let step = &state.moves[choice.outcome(self.dice.draw()) as usize];
            let real_length = gains.len() + step.usual_count;
            for &gain in &step.usual_gains {
                gains.push(Gain { event, ..gain });
            }
            gains.truncate(real_length);
            for &gain in &step.more_gains {
                gains.push(Gain { event, ..gain });
            }
            self.state = state.only_target.unwrap_or(step.to);
        }
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn changed_future(&mut self) -> Option<(&FixedBitSet, &FixedBitSet)> {
        let drops = self.chain.drops;
        let future = drops.states[self.state].future;
        let has_changed = self.reported_future.replace(future) != Some(future);
        has_changed.then(|| (&drops.futures[future], drops.given_kinds()))
    }
}
