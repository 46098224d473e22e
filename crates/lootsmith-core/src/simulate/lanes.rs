//! Walks many events through the graph side by side, one in each **lane**.
//!
//! The lanes are independent, so the processor can work on many of them while one waits for memory.

use std::ops::Range;

use super::graph::{DropsId, Fork, Graph};
use super::path::MOST_DRAWS;
use super::tally::Tally;
use crate::dice::{Dice, Stream};
use crate::model::Id;

/// A lane's number must fit in a `u8`.
pub(super) const LANES: usize = 256;

/// One bit for each lane.
type LaneSet = [u64; LANES / 64];

pub(super) struct LaneWalker {
    stream: Stream,
    /// A buffer for the steps that dropped something. Only its first part is in use.
    dropped: Vec<LaneDrops>,
    /// By item, the lanes in which it has dropped. An event that drops an item twice is still one hit.
    lanes_with_item: Vec<LaneSet>,
}

#[derive(Clone, Copy)]
struct LaneDrops {
    lane: u8,
    drops: DropsId,
}

impl LaneWalker {
    pub fn new(stream: Stream, items: usize) -> Self {
        Self { stream, dropped: Vec::new(), lanes_with_item: vec![LaneSet::default(); items] }
    }

    /// Counts up to [`LANES`] events. Those that the graph does not know go into `unseen`, which starts empty.
    pub fn walk(&mut self, graph: &Graph, numbers: Range<u64>, tally: &mut Tally, unseen: &mut Vec<u64>) {
        let entry = graph.entry();
        let count = (numbers.end - numbers.start) as usize;

        // These five arrays hold the events that are still walking, in their first `walking` places.
        let mut dice: [Dice; LANES] =
            std::array::from_fn(|lane| self.stream.event(numbers.start + lane as u64));
        let mut lanes: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        let mut forks = [entry.to; LANES];
        let mut draws = [0; LANES];
        let mut edges = [0; LANES];
        let mut walking = if entry.to.draws() { count } else { 0 };

        let mut is_unseen = [entry.to == Fork::UNSEEN; LANES];
        let mut dropped_count = 0;
        self.make_room(dropped_count);
        if entry.drops.is_something() {
            for (dropped, lane) in self.dropped.iter_mut().zip(lanes) {
                *dropped = LaneDrops { lane, drops: entry.drops };
            }
            dropped_count = count;
        }

        for _ in 0..MOST_DRAWS {
            if walking == 0 {
                break;
            }
            // Several short loops let the processor work on more lanes at once than one long loop.
            for (draw, dice) in draws.iter_mut().zip(&mut dice[..walking]) {
                *draw = dice.draw();
            }
            for at in 0..walking {
                edges[at] = graph.guess_edge(forks[at], draws[at]);
            }
            for at in 0..walking {
                edges[at] = graph.find_edge(edges[at], draws[at]) as u32;
            }

            self.make_room(dropped_count);
            let dropped = &mut self.dropped[..];
            let mut still_walking = 0;
            // Every event is written, and the counters move on only for those that must be kept. This avoids
            // branches that the processor could not predict.
            for at in 0..walking {
                let edge = graph.edges[edges[at] as usize];
                let lane = lanes[at];
                if edge.to == Fork::UNSEEN {
                    is_unseen[usize::from(lane)] = true;
                }
                // The remainder changes nothing, but lets the compiler leave out the bounds checks.
                let to = still_walking % LANES;
                dice[to] = dice[at];
                lanes[to] = lane;
                forks[to] = edge.to;
                dropped[dropped_count] = LaneDrops { lane, drops: edge.drops };
                still_walking += usize::from(edge.to.draws());
                dropped_count += usize::from(edge.drops.is_something());
            }
            walking = still_walking;
        }

        // An event that is still walking is too long for the graph.
        for &lane in &lanes[..walking] {
            is_unseen[usize::from(lane)] = true;
        }
        if is_unseen.contains(&true) {
            let unseen_events = numbers.zip(is_unseen).filter(|(_, is_unseen)| *is_unseen);
            unseen.extend(unseen_events.map(|(number, _)| number));
        }
        let finished = (count - unseen.len()) as u64;
        let with_drops = self.count_drops(graph, dropped_count, &is_unseen, tally);
        tally.events += finished;
        tally.empty += finished - with_drops;
    }

    /// Makes `dropped` long enough for one more step of every lane.
    #[inline]
    fn make_room(&mut self, dropped_count: usize) {
        let length = self.dropped.len().max(dropped_count + LANES);
        self.dropped.resize(length, LaneDrops { lane: 0, drops: DropsId::NOTHING });
    }

    /// Adds the drops of the finished events to the tally, and gives the number of events that had any.
    fn count_drops(
        &mut self,
        graph: &Graph,
        dropped_count: usize,
        is_unseen: &[bool; LANES],
        tally: &mut Tally,
    ) -> u64 {
        let dropped = &self.dropped[..dropped_count];
        let mut has_drops = [false; LANES];
        for &LaneDrops { lane, drops } in dropped {
            if is_unseen[usize::from(lane)] {
                continue;
            }
            has_drops[usize::from(lane)] = true;
            for stack in graph.drops(drops) {
                let bits = &mut self.lanes_with_item[stack.item.index()][usize::from(lane / 64)];
                let item = &mut tally.items[stack.item.index()];
                // This adds 1 if the lane's bit is not set yet.
                item.hits += (!*bits >> (lane % 64)) & 1;
                item.total += u128::from(stack.count);
                *bits |= 1 << (lane % 64);
            }
        }

        // With many items, it is faster to clear only those that dropped.
        if self.lanes_with_item.len() <= 4 * dropped_count {
            self.lanes_with_item.fill(LaneSet::default());
        } else {
            for step in dropped {
                for stack in graph.drops(step.drops) {
                    self.lanes_with_item[stack.item.index()] = LaneSet::default();
                }
            }
        }
        has_drops.iter().map(|has_drops| u64::from(*has_drops)).sum()
    }
}
