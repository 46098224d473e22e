//! Counts the events of a flat graph, where one draw decides the whole event.
//!
//! It only counts how often each edge is taken. The drops are added once, at the end.

use std::ops::Range;

use smallvec::SmallVec;

use super::graph::{Fork, Graph};
use super::lanes::LANES;
use super::tally::Tally;
use crate::dice::{Dice, Stream, batch};

pub(super) struct FlatCounter {
    stream: Stream,
    /// By edge, how many events took it.
    counts: Vec<u64>,
    /// No block is tried before this event. After an unseen event more are likely, and each would waste a block.
    next_block_start: u64,
}

impl FlatCounter {
    pub fn new(stream: Stream) -> Self {
        Self { stream, counts: Vec::new(), next_block_start: 0 }
    }

    /// False, with nothing counted, if the draw has too many outcomes or one of the events is unseen.
    pub fn try_count_block(&mut self, graph: &Graph, numbers: Range<u64>) -> bool {
        if numbers.start < self.next_block_start {
            false
        } else if let Some(last_draws) = graph.last_draws::<3>() {
            self.count_block(graph, last_draws, numbers)
        } else if let Some(last_draws) = graph.last_draws::<7>() {
            self.count_block(graph, last_draws, numbers)
        } else {
            false
        }
    }

    /// Counts up to [`LANES`] events. All lookups come before all counts, so that their cache misses overlap.
    pub fn count_lanes(&mut self, graph: &Graph, numbers: Range<u64>, unseen: &mut Vec<u64>) {
        self.counts.resize(graph.edges.len(), 0);
        let fork = graph.entry().to;
        let mut dice = [Dice::default(); LANES];
        let mut draws = [0; LANES];
        let mut guesses = [0; LANES];
        batch::start_events(self.stream, numbers.start, &mut dice);
        batch::draw_each(&mut dice, &mut draws);
        for (guess, &draw) in guesses.iter_mut().zip(&draws) {
            *guess = graph.guess_edge(fork, draw);
        }
        for ((number, &draw), &guess) in numbers.zip(&draws).zip(&guesses) {
            let edge = graph.find_edge(guess, draw);
            if graph.edges[edge].to == Fork::UNSEEN {
                unseen.push(number);
            } else {
                self.counts[edge] += 1;
            }
        }
    }

    pub fn finish(self, graph: &Graph, tally: &mut Tally) {
        for (count, edge) in self.counts.iter().zip(&graph.edges) {
            tally.add(graph.drops(edge.drops), *count);
        }
    }

    /// This keeps its `N` counters in registers, which is much faster than [`FlatCounter::count_lanes`].
    fn count_block<const N: usize>(
        &mut self,
        graph: &Graph,
        last_draws: [u64; N],
        numbers: Range<u64>,
    ) -> bool {
        // For each edge, how many draws went past it.
        let passed = batch::count_first_draws_above(self.stream, numbers.clone(), last_draws);

        // An edge is taken by the draws that reach it and do not pass it. No draw passes the last edge.
        let mut block_counts = SmallVec::<[u64; 8]>::new();
        let mut reached = numbers.end - numbers.start;
        for passed in passed {
            block_counts.push(reached - passed);
            reached = passed;
        }
        block_counts.push(reached);

        // The edges of the only fork follow the entry.
        let mut taken = block_counts.iter().zip(&graph.edges[1..]);
        if taken.any(|(count, edge)| *count > 0 && edge.to != Fork::END) {
            self.next_block_start = numbers.end;
            return false;
        }
        self.counts.resize(graph.edges.len(), 0);
        for (total, count) in self.counts[1..].iter_mut().zip(block_counts) {
            *total += count;
        }
        true
    }
}
