//! Where a sampled player's events come from, and the source that rolls the tables themselves.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::dice::Stream;
use crate::model::{Fault, Time};
use crate::odds::sample::{EVENT_COST, SEED, STEPS_PER_EFFORT};
use crate::odds::until::Until;
use crate::odds::until::crafting::{GateWatcher, Network, Recipes};
use crate::odds::until::kinds::Kind;
use crate::player::Player;
use crate::roll::{Patches, Roller};

const MOST_FAULTS: usize = 10;

#[derive(Clone, Copy, Default)]
pub(super) struct Gain {
    /// Counted from 1.
    pub event: u64,
    pub kind: Kind,
    pub count: u64,
}

pub(super) trait Source {
    /// Begins with a new player.
    fn start(&mut self, number: u64);

    /// Plays the events with these numbers, and lists what they give.
    fn play(&mut self, events: Range<u64>, gains: &mut Vec<Gain>);

    /// All its work so far, in the steps of a budget.
    fn steps(&self) -> u64;

    /// By changing gate, after the last event.
    fn closed_gates(&self) -> &[bool] {
        &[]
    }

    /// The kinds that can still drop and those that ever could, if the first have changed since the last call.
    fn changed_future(&mut self) -> Option<(&FixedBitSet, &FixedBitSet)> {
        None
    }

    fn take_faults(&mut self) -> Vec<Fault> {
        Vec::new()
    }
}

pub(super) struct RollerSource<'a> {
    until: Until<'a>,
    network: &'a Network,
    roller: Roller,
    gates: GateWatcher<'a>,
    player: Player,
    stream: Stream,
    now: Time,
    faults: Vec<Fault>,
}

impl<'a> RollerSource<'a> {
    pub fn new(until: &Until<'a>, network: &'a Network, recipes: &'a Recipes<'a>) -> Self {
        let scenario = until.scenario;
        Self {
            until: *until,
            network,
            roller: Roller::new(
                until.calculator.model(),
                scenario.inputs.clone(),
                Patches::HeldAt(scenario.at),
            ),
            gates: GateWatcher::new(until, recipes),
            player: Player::default(),
            stream: Stream::new(SEED, ""),
            now: scenario.now(),
            faults: Vec::new(),
        }
    }

    fn note_fault(&mut self, fault: Fault) {
        if self.faults.len() < MOST_FAULTS && self.faults.iter().all(|known| known.origin != fault.origin) {
            self.faults.push(fault);
        }
    }
}

impl Source for RollerSource<'_> {
    fn start(&mut self, number: u64) {
        self.player.clone_from(&self.until.scenario.player);
        self.stream = Stream::new(SEED, &number.to_string());
        self.now = self.until.scenario.now();
        self.gates.update(&self.player, self.now);
    }

    fn play(&mut self, events: Range<u64>, gains: &mut Vec<Gain>) {
        let turns = self.until.schedule.turns();
        for event in events {
            let turn = &turns[((event - 1) % turns.len() as u64) as usize];
            self.roller.effort += EVENT_COST;
            match self.roller.event(turn.table, &mut self.player, self.stream, self.now) {
                Ok(rolled) => {
                    for stack in rolled.instances() {
                        let kind = self.network.kinds.of_stack(&stack);
                        gains.extend(kind.map(|kind| Gain { event, kind, count: stack.count }));
                    }
                }
                Err(fault) => self.note_fault(*fault),
            }
            self.gates.update(&self.player, self.now);
            self.now = self.now.plus_seconds(turn.seconds_to_next);
        }
    }

    fn steps(&self) -> u64 {
        self.roller.effort * STEPS_PER_EFFORT + self.gates.steps
    }

    fn closed_gates(&self) -> &[bool] {
        &self.gates.closed
    }

    fn take_faults(&mut self) -> Vec<Fault> {
        self.faults.extend(self.gates.fault.take().map(|fault| *fault));
        std::mem::take(&mut self.faults)
    }
}
