//! Chooses the fastest way to walk the next events through the graph.

use std::ops::Range;

use super::flat::FlatCounter;
use super::graph::Graph;
use super::lanes::{LANES, LaneWalker};
use super::tally::Tally;
use crate::dice::Stream;

/// How many events of a flat graph with few outcomes are counted at once.
const BLOCK: u64 = 2048;

pub(super) struct Walker {
    flat: FlatCounter,
    lanes: LaneWalker,
}

impl Walker {
    pub fn new(stream: Stream, items: usize) -> Self {
        Self { flat: FlatCounter::new(stream), lanes: LaneWalker::new(stream, items) }
    }

    /// Takes the next few events from `numbers` and counts them. Those that the graph does not know are listed in
    /// `unseen` instead.
    pub fn walk(
        &mut self,
        graph: &Graph,
        numbers: &mut Range<u64>,
        tally: &mut Tally,
        unseen: &mut Vec<u64>,
    ) {
        unseen.clear();
        let is_flat = graph.is_flat() && graph.entry().to.draws();
        let block = first_of(numbers, BLOCK);
        if is_flat && self.flat.try_count_block(graph, block.clone()) {
            numbers.start = block.end;
            return;
        }
        let events = first_of(numbers, LANES as u64);
        numbers.start = events.end;
        if is_flat {
            self.flat.count_lanes(graph, events, unseen);
        } else {
            self.lanes.walk(graph, events, tally, unseen);
        }
    }

    /// Adds the counts that are not in the tally yet.
    pub fn finish(self, graph: &Graph, tally: &mut Tally) {
        self.flat.finish(graph, tally);
    }
}

fn first_of(numbers: &Range<u64>, count: u64) -> Range<u64> {
    numbers.start..numbers.end.min(numbers.start + count)
}
