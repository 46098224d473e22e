//! A table as a graph of draws, grown from the events that were rolled.
//!
//! For a fresh player the same outcomes always give the same drops, so most events need only be walked. Ways that
//! meet again share what follows, which keeps the graph of a chest with many rolls small.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::path::Path;
use crate::dice::{Choice, threshold};
use crate::model::Stack;
use crate::roll::roller::merge;

/// Past about this many bytes, new ways are rolled but not remembered.
const SIZE_LIMIT: usize = 16 << 20;
/// A wider range of numbers hardly ever gives the same one twice.
const WIDEST_RANGE: u64 = 4096;

pub(super) struct Graph {
    /// The way in comes first. The outcomes of one draw lie side by side.
    pub edges: Vec<Edge>,
    /// For each fork and each equal part of all draws, the first edge that such a draw can take.
    guide: Vec<u32>,
    drops: Vec<Stack>,
    /// Where each edge's drops end. The first edge to have any has number 1.
    bounds: Vec<u32>,
    junctions: FxHashMap<Box<[usize]>, Fork>,
    size: usize,
    is_flat: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The highest draw that takes it, if that ends within a part.
    last: u64,
    pub to: Fork,
    /// The number of what drops on the way, or 0 for nothing.
    pub drops: u32,
}

/// A draw, as a stretch of the guide. With no parts it is an ending.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fork {
    first: u32,
    parts: u32,
}

impl Fork {
    pub const UNSEEN: Self = Self { first: 0, parts: 0 };
    pub const END: Self = Self { first: 1, parts: 0 };

    #[inline]
    pub fn draws(self) -> bool {
        self.parts > 0
    }
}

impl Edge {
    fn up_to(last: u64) -> Self {
        Self { last, to: Fork::UNSEEN, drops: 0 }
    }
}

impl Graph {
    pub fn new() -> Self {
        Self {
            edges: vec![Edge::up_to(0)],
            guide: Vec::new(),
            drops: Vec::new(),
            bounds: vec![0, 0],
            junctions: FxHashMap::default(),
            size: 0,
            is_flat: true,
        }
    }

    pub fn is_full(&self) -> bool {
        self.size > SIZE_LIMIT
    }

    /// Whether every event so far took one draw, and dropped nothing before it.
    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    #[inline]
    pub fn guess(&self, fork: Fork, draw: u64) -> u32 {
        self.guide[fork.first as usize + ((u128::from(draw) * u128::from(fork.parts)) >> 64) as usize]
    }

    /// From a guess to the edge that the draw takes, which is the one that [`Choice::outcome`] gives.
    #[inline]
    pub fn settle(&self, guess: u32, draw: u64) -> usize {
        let mut edge = guess as usize;
        // One step without a branch settles nearly every draw.
        edge += usize::from(draw > self.edges[edge].last);
        while draw > self.edges[edge].last {
            edge += 1;
        }
        edge
    }

    /// For a flat graph with a weighted choice among few rows: the highest draw of each edge but the last.
    pub fn few_ends<const N: usize>(&self) -> Option<[u64; N]> {
        // A range has no ends, and the guide alone knows to pass over a first edge that cannot be taken.
        let ends = self.edges.get(1..self.edges.len() - 1).filter(|ends| ends.len() <= N)?;
        ends.iter()
            .all(|end| (1..u64::MAX).contains(&end.last))
            .then(|| std::array::from_fn(|index| ends.get(index).map_or(u64::MAX, |end| end.last)))
    }

    /// They are of different items.
    #[inline]
    pub fn drops(&self, number: u32) -> &[Stack] {
        &self.drops[self.bounds[number as usize] as usize..self.bounds[number as usize + 1] as usize]
    }

    /// `path` is `None` for an event that cannot be remembered. That costs room too, so that a table full of such
    /// events is soon given up.
    pub fn remember(&mut self, path: Option<&Path>, drops: &[Stack]) {
        self.size += if path.is_some() { 0 } else { SIZE_LIMIT / 1000 };
        let Some(path) = path else { return };
        let (mut edge, mut settled) = (0, 0);
        for draw in &path.draws {
            let dropped = settled..draw.after.as_ref().map_or(settled, |junction| junction.drops);
            if self.edges[edge].to == Fork::UNSEEN {
                let words = draw.after.as_ref().map(|junction| &path.words[junction.words.clone()]);
                let Some(fork) = self.fork(words, &draw.choice) else { return self.remember(None, drops) };
                self.link(edge, fork, drops, dropped.clone());
            }
            settled = dropped.end;
            edge = self.first_edge(self.edges[edge].to) + draw.outcome as usize;
        }
        if self.edges[edge].to == Fork::UNSEEN {
            self.link(edge, Fork::END, drops, settled..drops.len());
        }
    }

    /// The entry before a fork's stretch holds it, since the guide passes over outcomes that cannot happen.
    fn first_edge(&self, fork: Fork) -> usize {
        self.guide[fork.first as usize - 1] as usize
    }

    fn link(&mut self, edge: usize, to: Fork, drops: &[Stack], dropped: Range<usize>) {
        self.edges[edge].to = to;
        self.is_flat &= if edge == 0 { to.draws() && dropped.is_empty() } else { to == Fork::END };
        if !dropped.is_empty() {
            self.size += if self.is_flat() { 0 } else { 4 + size_of::<Stack>() * dropped.len() };
            self.edges[edge].drops = self.bounds.len() as u32 - 1;
            self.drops.extend(merge(&drops[dropped]));
            self.bounds.push(self.drops.len() as u32);
        }
    }

    fn fork(&mut self, words: Option<&[usize]>, choice: &Choice) -> Option<Fork> {
        if let Some(known) = words.and_then(|words| self.junctions.get(words)) {
            return Some(*known);
        }
        let (first_edge, first) = (self.edges.len(), self.guide.len() + 1);
        match choice {
            Choice::Uniform(count) if *count > WIDEST_RANGE => return None,
            Choice::Uniform(count) => {
                self.edges.resize(first_edge + *count as usize, Edge::up_to(u64::MAX));
                self.guide.extend(
                    [first_edge].into_iter().chain(first_edge..self.edges.len()).map(|edge| edge as u32),
                );
            }
            Choice::Chance(chance) => self.split(&[threshold(*chance)]),
            Choice::Weighted(weights) => self.split(weights.thresholds()),
        }
        let fork = Fork { first: first as u32, parts: (self.guide.len() - first) as u32 };
        self.junctions.extend(words.map(|words| (words.into(), fork)));
        // The first fork is as large as the table itself, and has to be there.
        if first_edge > 1 {
            self.size += size_of::<Edge>() * (self.edges.len() - first_edge) + 4 * fork.parts as usize;
            self.size += words.map_or(0, |words| 32 + size_of_val(words));
        }
        Some(fork)
    }

    /// A draw takes the edge after the thresholds that it reaches.
    fn split(&mut self, thresholds: &[u64]) {
        let first_edge = self.edges.len();
        self.edges
            .extend(thresholds.iter().map(|end| end.saturating_sub(1)).chain([u64::MAX]).map(Edge::up_to));
        let parts = if thresholds.len() > 1 { (4 * thresholds.len()).max(32).next_power_of_two() } else { 1 };
        let mut passed = 0;
        self.guide.push(first_edge as u32);
        for part in 0..parts as u128 {
            let start = ((part << 64) / parts as u128) as u64;
            passed += thresholds[passed..].iter().take_while(|end| **end <= start).count();
            self.guide.push((first_edge + passed) as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::dice::Weights;

    fn choices() -> impl Strategy<Value = Choice> {
        let weights = prop::collection::vec(prop_oneof![Just(0.0), 0.0..1e-25, 0.0..1e-3, 0.0..100.0], 1..80);
        prop_oneof![
            prop_oneof![1e-30..1e-18, 1e-9..1.0].prop_map(Choice::Chance),
            (2..=WIDEST_RANGE).prop_map(Choice::Uniform),
            weights.prop_filter_map("a weight above 0", |weights| Some(Choice::Weighted(Arc::new(
                Weights::new(weights)?
            )))),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_fork_gives_the_outcome_of_its_choice_at_every_threshold(choice in choices(), others in any::<[u64; 20]>()) {
            let mut graph = Graph::new();
            let fork = graph.fork(None, &choice).expect("the range is narrow");
            let ends = graph.edges.iter().flat_map(|edge| [edge.last, edge.last.wrapping_add(1)]);
            for draw in ends.chain(others).chain([0]) {
                prop_assert_eq!(graph.settle(graph.guess(fork, draw), draw) - graph.first_edge(fork), choice.outcome(draw) as usize);
            }
        }
    }
}
