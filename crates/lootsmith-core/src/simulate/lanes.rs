//! Walks many events through the graph side by side, one in each **lane**.
//!
//! The lanes are independent, so the processor can work on many of them while one waits for memory.

use std::ops::Range;

use super::graph::{DropsId, Fork, Graph};
use super::path::MOST_DRAWS;
use super::tally::Tally;
use crate::dice::{Dice, Stream, batch};
use crate::model::Id;

/// With more, the lanes no longer fit the processor's fastest cache. With fewer, the last steps of a walk cost more.
pub(super) const LANES: usize = 512;

/// One bit for each lane.
type LaneSet = [u64; LANES / 64];

pub(super) struct LaneWalker {
    stream: Stream,
    /// The steps that dropped something.
    dropped: Vec<LaneDrops>,
    /// By item, the lanes in which it has dropped. An event that drops an item twice is still one hit.
    lanes_with_item: Vec<LaneSet>,
}

#[derive(Clone, Copy)]
struct LaneDrops {
    lane: u16,
    drops: DropsId,
}

/// The events that are still walking, in the first `count` places of each array.
struct Walking {
    count: usize,
    lanes: [u16; LANES],
    dice: [Dice; LANES],
    draws: [u64; LANES],
    guesses: [u32; LANES],
    /// Where the last step led, and what it dropped.
    forks: [Fork; LANES],
    drops: [DropsId; LANES],
}

impl LaneWalker {
    pub fn new(stream: Stream, items: usize) -> Self {
        Self { stream, dropped: Vec::new(), lanes_with_item: vec![LaneSet::default(); items] }
    }

    /// Counts up to [`LANES`] events. Those that the graph does not know go into `unseen`, which starts empty.
    pub fn walk(&mut self, graph: &Graph, numbers: Range<u64>, tally: &mut Tally, unseen: &mut Vec<u64>) {
        let entry = graph.entry();
        let count = (numbers.end - numbers.start) as usize;
        let mut walking = Walking {
            count,
            lanes: std::array::from_fn(|lane| lane as u16),
            dice: [Dice::default(); LANES],
            draws: [0; LANES],
            guesses: [0; LANES],
            forks: [entry.to; LANES],
            drops: [entry.drops; LANES],
        };
        batch::start_events(self.stream, numbers.start, &mut walking.dice);
        let mut is_unseen = [false; LANES];
        self.dropped.clear();
        for step in 0..=MOST_DRAWS {
            if step > 0 {
                walking.step(graph);
            }
            walking.collect_drops(&mut self.dropped);
            walking.remove_finished(&mut is_unseen);
            if walking.count == 0 {
                break;
            }
        }

        // An event that is still walking is too long for the graph.
        for &lane in &walking.lanes[..walking.count] {
            is_unseen[usize::from(lane)] = true;
        }
        if is_unseen.contains(&true) {
            let unseen_events = numbers.zip(is_unseen).filter(|(_, is_unseen)| *is_unseen);
            unseen.extend(unseen_events.map(|(number, _)| number));
        }
        let finished = (count - unseen.len()) as u64;
        let with_drops = self.count_drops(graph, &is_unseen, tally);
        tally.events += finished;
        tally.empty += finished - with_drops;
    }

    /// Adds the drops of the finished events to the tally, and gives the number of events that had any.
    fn count_drops(&mut self, graph: &Graph, is_unseen: &[bool; LANES], tally: &mut Tally) -> u64 {
        let dropped = &self.dropped;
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
        if self.lanes_with_item.len() <= 4 * dropped.len() {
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

impl Walking {
    /// Several short loops let the processor work on more lanes at once than one long loop.
    #[inline(never)]
    fn step(&mut self, graph: &Graph) {
        let padded_count = self.count.next_multiple_of(4);
        batch::draw_each(&mut self.dice[..padded_count], &mut self.draws[..padded_count]);
        let draws = &self.draws[..self.count];
        for (at, &draw) in draws.iter().enumerate() {
            self.guesses[at] = graph.guess_edge(self.forks[at], draw);
        }
        for (at, &draw) in draws.iter().enumerate() {
            let edge = &graph.edges[graph.find_edge(self.guesses[at], draw)];
            self.forks[at] = edge.to;
            self.drops[at] = edge.drops;
        }
    }

    fn collect_drops(&self, dropped: &mut Vec<LaneDrops>) {
        for at in places(marks(&self.drops[..self.count], DropsId::is_something)) {
            dropped.push(LaneDrops { lane: self.lanes[at], drops: self.drops[at] });
        }
    }

    /// The last event that is still walking fills each gap.
    fn remove_finished(&mut self, is_unseen: &mut [bool; LANES]) {
        for at in places(marks(&self.forks[..self.count], |fork| !fork.draws())) {
            if self.forks[at] == Fork::UNSEEN {
                is_unseen[usize::from(self.lanes[at])] = true;
            }
            self.count -= 1;
            self.lanes[at] = self.lanes[self.count];
            self.dice[at] = self.dice[self.count];
            self.forks[at] = self.forks[self.count];
        }
    }
}

/// One bit for each value that passes the test. A branch for each would often be predicted wrongly.
#[inline]
fn marks<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> LaneSet {
    let mut marks = LaneSet::default();
    for (word, chunk) in marks.iter_mut().zip(values.chunks(64)) {
        *word = chunk.iter().rev().fold(0, |bits, value| 2 * bits + u64::from(test(*value)));
    }
    marks
}

/// The places of the bits that are set, from the last to the first.
#[inline]
fn places(mut marks: LaneSet) -> impl Iterator<Item = usize> {
    let mut word = marks.len() - 1;
    std::iter::from_fn(move || {
        while marks[word] == 0 {
            word = word.checked_sub(1)?;
        }
        let bit = marks[word].ilog2();
        marks[word] ^= 1 << bit;
        Some(64 * word + bit as usize)
    })
}
