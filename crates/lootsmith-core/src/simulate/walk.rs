//! Walks many events through the [graph](super::graph) side by side, so that no step waits for the one before.

use std::ops::Range;

use smallvec::SmallVec;

use super::Tally;
use super::graph::{Fork, Graph};
use super::path::MOST_DRAWS;
use crate::dice::{Dice, Stream};
use crate::model::Id;

const LANES: usize = 256;
/// How many events of a flat graph are counted at once.
const BLOCK: u64 = 2048;

pub(super) struct Walker {
    stream: Stream,
    /// In a flat graph, how many events took each edge.
    times: Vec<u64>,
    refused_block_end: u64,
    /// The lane and the drops of each step that had some.
    dropped: Vec<(u8, u32)>,
    /// By item, a bit for each lane that it has dropped in.
    seen: Vec<[u64; LANES / 64]>,
}

impl Walker {
    pub fn new(stream: Stream, items: usize) -> Self {
        Self {
            stream,
            times: Vec::new(),
            refused_block_end: 0,
            dropped: Vec::new(),
            seen: vec![Default::default(); items],
        }
    }

    /// Tallies the next few events, and lists in `unseen` those of them that the graph does not know.
    pub fn walk(
        &mut self,
        graph: &Graph,
        numbers: &mut Range<u64>,
        tally: &mut Tally,
        unseen: &mut Vec<u64>,
    ) {
        let next = |count: u64| numbers.start..numbers.end.min(numbers.start + count);
        let (block, lanes) = (next(BLOCK), next(LANES as u64));
        let is_flat = graph.is_flat() && graph.edges[0].to.draws();
        if is_flat {
            self.times.resize(graph.edges.len(), 0);
        }
        // After an unseen event more are likely, and each would waste the count of a block.
        let was_counted = match (graph.few_ends::<3>(), graph.few_ends::<7>()) {
            _ if !is_flat || block.start < self.refused_block_end => false,
            (Some(ends), _) => self.count_block(graph, ends, block.clone()),
            (_, Some(ends)) => self.count_block(graph, ends, block.clone()),
            _ => false,
        };
        numbers.start = if was_counted { block.end } else { lanes.end };
        unseen.clear();
        match is_flat {
            _ if was_counted => {}
            true => self.count_lanes(graph, lanes, unseen),
            false => self.walk_lanes(graph, lanes, tally, unseen),
        }
    }

    /// All lookups come before all counts, so that those which miss the cache overlap.
    fn count_lanes(&mut self, graph: &Graph, numbers: Range<u64>, unseen: &mut Vec<u64>) {
        let draws: [u64; LANES] =
            std::array::from_fn(|lane| self.stream.event(numbers.start + lane as u64).draw());
        let edges = draws.map(|draw| graph.guess(graph.edges[0].to, draw));
        for ((number, draw), guess) in numbers.zip(draws).zip(edges) {
            match graph.settle(guess, draw) {
                edge if graph.edges[edge].to == Fork::UNSEEN => unseen.push(number),
                edge => self.times[edge] += 1,
            }
        }
    }

    /// Keeps its counts in registers, which is twice as fast. False, with nothing counted, if an event is unseen.
    fn count_block<const N: usize>(&mut self, graph: &Graph, ends: [u64; N], numbers: Range<u64>) -> bool {
        let (mut left, mut above) = (numbers.end - numbers.start, [0; N]);
        for number in numbers.clone() {
            let draw = self.stream.event(number).draw();
            above.iter_mut().zip(ends).for_each(|(above, end)| *above += u64::from(draw > end));
        }
        let times = above.into_iter().chain([0]).map(|above| std::mem::replace(&mut left, above) - above);
        let times: SmallVec<[u64; 8]> = times.collect();
        let is_known =
            times.iter().zip(&graph.edges[1..]).all(|(times, edge)| *times == 0 || edge.to == Fork::END);
        self.times[1..].iter_mut().zip(times).filter(|_| is_known).for_each(|(total, times)| *total += times);
        self.refused_block_end = if is_known { 0 } else { numbers.end };
        is_known
    }

    fn walk_lanes(&mut self, graph: &Graph, numbers: Range<u64>, tally: &mut Tally, unseen: &mut Vec<u64>) {
        let (entry, count) = (graph.edges[0], (numbers.end - numbers.start) as usize);
        let mut dice: [Dice; LANES] =
            std::array::from_fn(|lane| self.stream.event(numbers.start + lane as u64));
        let mut lanes: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        let (mut forks, mut draws, mut edges) = ([entry.to; LANES], [0; LANES], [0; LANES]);
        let mut is_unseen = [entry.to == Fork::UNSEEN; LANES];
        let (mut walking, mut noted) = (if entry.to.draws() { count } else { 0 }, 0);
        self.dropped.resize(self.dropped.len().max(LANES), (0, 0));
        if entry.drops > 0 {
            self.dropped.iter_mut().zip(lanes).for_each(|(note, lane)| *note = (lane, entry.drops));
            noted = count;
        }
        for _ in 0..MOST_DRAWS {
            if walking == 0 {
                break;
            }
            // Short loops keep more lanes in flight than one long one.
            draws.iter_mut().zip(&mut dice[..walking]).for_each(|(draw, dice)| *draw = dice.draw());
            (0..walking).for_each(|at| edges[at] = graph.guess(forks[at], draws[at]));
            (0..walking).for_each(|at| edges[at] = graph.settle(edges[at], draws[at]) as u32);
            self.dropped.resize(self.dropped.len().max(noted + LANES), (0, 0));
            let (dropped, mut kept) = (&mut self.dropped[..], 0);
            // Every write is made, and only kept by moving on, so there is no branch to guess wrong.
            for at in 0..walking {
                let (edge, lane, to) = (&graph.edges[edges[at] as usize], lanes[at], kept % LANES);
                if edge.to == Fork::UNSEEN {
                    is_unseen[usize::from(lane)] = true;
                }
                (dice[to], lanes[to], forks[to], dropped[noted]) =
                    (dice[at], lane, edge.to, (lane, edge.drops));
                kept += usize::from(edge.to.draws());
                noted += usize::from(edge.drops > 0);
            }
            walking = kept;
        }
        lanes[..walking].iter().for_each(|lane| is_unseen[usize::from(*lane)] = true);
        if is_unseen.contains(&true) {
            unseen
                .extend(numbers.zip(is_unseen).filter(|(_, is_unseen)| *is_unseen).map(|(number, _)| number));
        }
        let filled = self.tally(graph, noted, &is_unseen, tally);
        tally.events += (count - unseen.len()) as u64;
        tally.empty += (count - unseen.len()) as u64 - filled;
    }

    /// Gives the number of events that dropped something.
    fn tally(&mut self, graph: &Graph, noted: usize, is_unseen: &[bool; LANES], tally: &mut Tally) -> u64 {
        let (mut filled, dropped) = ([false; LANES], &self.dropped[..noted]);
        for &(lane, drops) in dropped.iter().filter(|(lane, _)| !is_unseen[usize::from(*lane)]) {
            filled[usize::from(lane)] = true;
            for stack in graph.drops(drops) {
                let (bits, item) = (
                    &mut self.seen[stack.item.index()][usize::from(lane / 64)],
                    &mut tally.items[stack.item.index()],
                );
                item.hits += (!*bits >> (lane % 64)) & 1;
                item.total += u128::from(stack.count);
                *bits |= 1 << (lane % 64);
            }
        }
        if self.seen.len() <= 4 * noted {
            self.seen.fill(Default::default());
        } else {
            let stacks = dropped.iter().flat_map(|(_, drops)| graph.drops(*drops));
            stacks.for_each(|stack| self.seen[stack.item.index()] = Default::default());
        }
        filled.iter().map(|filled| u64::from(*filled)).sum()
    }

    pub fn finish(self, graph: &Graph, tally: &mut Tally) {
        self.times
            .iter()
            .zip(&graph.edges)
            .for_each(|(times, edge)| tally.add(graph.drops(edge.drops), *times));
    }
}
