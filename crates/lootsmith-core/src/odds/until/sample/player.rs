//! Follows one player until the goal is met.
//!
//! Testing a stock can cost far more than an event. But more items never hurt. So the player plays a stretch of events
//! between two tests, and after the first test that passes, a binary search finds the event that was enough.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::sources::{Gain, Source};
use crate::odds::budget::Budgeted;
use crate::odds::until::answer::Cause;
use crate::odds::until::crafting::{Checker, Network};
use crate::odds::until::kinds::Kind;

const SHORTEST_STRETCH: u64 = 4;
/// This limits memory.
const LONGEST_STRETCH: u64 = 4096;
/// For all that happens once for each player.
const STEPS_PER_PLAYER: u64 = 200;

pub(super) struct SampledPlayer {
    pub ending: Ending,
    /// The work of following the player.
    pub steps: u64,
}

pub(super) enum Ending {
    Done { events: u64, last: Vec<Cause> },
    Hopeless { lacking: Vec<Kind> },
    Unfinished { events: u64, missing: Vec<Kind> },
}

pub(super) struct Follower<'a, S> {
    network: &'a Network,
    checker: Checker<'a>,
    pub source: S,
    /// The stock before the stretch, what the stretch gave, and the stock that is being tested.
    before: Vec<u64>,
    gains: Vec<Gain>,
    after: Vec<u64>,
    /// Among the earlier players. A test before that many events would hardly ever pass.
    shortest_wait: Option<u64>,
}

impl<'a, S: Source> Follower<'a, S> {
    pub fn new(network: &'a Network, source: S) -> Self {
        Self {
            network,
            checker: Checker::new(network),
            source,
            before: Vec::new(),
            gains: Vec::new(),
            after: Vec::new(),
            shortest_wait: None,
        }
    }

    pub fn follow(&mut self, number: u64, most_steps: u64) -> Budgeted<SampledPlayer> {
        let steps_before = self.steps();
        let ending = self.play(number, steps_before + most_steps)?;
        Ok(SampledPlayer { ending, steps: STEPS_PER_PLAYER + self.steps() - steps_before })
    }

    fn steps(&self) -> u64 {
        self.source.steps() + self.checker.steps()
    }

    fn play(&mut self, number: u64, step_limit: u64) -> Budgeted<Ending> {
        self.source.start(number);
        self.before.clone_from(&self.network.first_stock);
        self.checker.closed_gates = self.source.closed_gates().to_vec();
        let mut events = 0;
        while self.steps() < step_limit {
            // A recipe that closes again would break the rule that more events never hurt.
            let has_gates = !self.source.closed_gates().is_empty();
            let wanted = if events == 0 { self.shortest_wait.unwrap_or(0) } else { events / 4 };
            let stretch = if has_gates { 1 } else { wanted.clamp(SHORTEST_STRETCH, LONGEST_STRETCH) };
            self.gains.clear();
            self.source.play(events + 1..events + 1 + stretch, &mut self.gains);
            events += stretch;

            let mut closed_before = Vec::new();
            if self.checker.closed_gates != self.source.closed_gates() {
                closed_before =
                    std::mem::replace(&mut self.checker.closed_gates, self.source.closed_gates().to_vec());
            }
            if !closed_before.is_empty() || !self.gains.is_empty() {
                if self.is_met_with(0..self.gains.len())? {
                    return if has_gates {
                        self.done_after(events, &closed_before)
                    } else {
                        self.find_last_event()
                    };
                }
                std::mem::swap(&mut self.before, &mut self.after);
            }
            if let Some((future, given)) = self.source.changed_future() {
                let lacking = self.checker.lacking(&self.before, future, given)?;
                if !lacking.is_empty() {
                    return Ok(Ending::Hopeless { lacking });
                }
            }
        }
        let missing = self.checker.lacking(&self.before, &FixedBitSet::new(), &self.network.droppable)?;
        Ok(Ending::Unfinished { events, missing })
    }

    /// Sets `after` to `before` with these of the gains, and tests it.
    fn is_met_with(&mut self, gains: Range<usize>) -> Budgeted<bool> {
        self.add(gains);
        self.checker.is_met(&self.after)
    }

    fn add(&mut self, gains: Range<usize>) {
        self.after.clone_from(&self.before);
        for gain in &self.gains[gains] {
            self.after[gain.kind] = self.after[gain.kind].saturating_add(gain.count);
        }
    }

    /// All the gains of the stretch are enough. `before` moves on through those that are not.
    fn find_last_event(&mut self) -> Budgeted<Ending> {
        let mut range = 0..self.gains.len();
        loop {
            let first_event = self.gains[range.start].event;
            let last_event = self.gains[range.end - 1].event;
            if first_event == last_event {
                self.add(range);
                return self.done_after(last_event, &[]);
            }
            let middle_event = first_event + (last_event - first_event) / 2;
            let middle = self.gains.partition_point(|gain| gain.event <= middle_event);
            if self.is_met_with(range.start..middle)? {
                range.end = middle;
            } else {
                range.start = middle;
                std::mem::swap(&mut self.before, &mut self.after);
            }
        }
    }

    /// `before` and `after` must be the stocks around the last event. `closed_before` is empty if that changed no gate.
    fn done_after(&mut self, events: u64, closed_before: &[bool]) -> Budgeted<Ending> {
        self.shortest_wait = Some(events.min(self.shortest_wait.unwrap_or(events)));
        let mut last = self.checker.causes(&self.before, &self.after)?;
        last.extend(self.checker.decisive_gates(closed_before, &self.after)?);
        Ok(Ending::Done { events, last })
    }
}
