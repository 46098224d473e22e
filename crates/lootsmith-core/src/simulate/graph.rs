//! A table as a graph of draws, grown from the events that were rolled.
//!
//! For a fresh player the same outcomes always give the same drops. So a later event can follow its draws through
//! the graph, without testing any row. A **fork** is one draw. It has one **edge** for each outcome, which holds
//! what drops until the next fork. Paths that reach the same junction share the rest, which keeps the graph small
//! even for a chest with many rolls.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::path::Path;
use crate::dice::{Choice, threshold};
use crate::model::{Instance, Stack};
use crate::roll::merge::merge;

/// Past about this many bytes, new paths are rolled but not remembered.
const SIZE_LIMIT: usize = 16 << 20;
/// A wider range of numbers rarely gives the same number twice, so it is not worth a fork.
const WIDEST_RANGE: u64 = 4096;
/// The index of the edge on which every event starts.
const ENTRY: usize = 0;

pub(super) struct Graph {
    /// The entry comes first. The edges of one fork are next to each other.
    pub edges: Vec<Edge>,
    /// Each fork splits all possible draws into equal buckets. For each bucket, this holds the first edge that a
    /// draw in it can take. Just before a fork's buckets comes the index of its first edge.
    guide: Vec<u32>,
    drops: Vec<Stack>,
    /// The stacks of [`DropsId`] `n` are `drops[drop_bounds[n]..drop_bounds[n + 1]]`.
    drop_bounds: Vec<u32>,
    /// The fork that follows each junction, by the junction's key.
    junctions: FxHashMap<Box<[usize]>, Fork>,
    /// An estimate of the memory in use, in bytes.
    size: usize,
    is_flat: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The highest draw that takes this edge. It is `u64::MAX` in a range, where each bucket has its own edge.
    last_draw: u64,
    pub to: Fork,
    pub drops: DropsId,
}

/// A draw, as its buckets in the guide, or else [`Fork::UNSEEN`] or [`Fork::END`].
///
/// Those two have no buckets. They are not variants of an enum, because a walk must be free of branches and an
/// edge must stay small.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fork {
    first_bucket: u32,
    buckets: u32,
}

/// A list of stacks in the graph. [`DropsId::NOTHING`] is a real, empty list, so a lookup needs no branch.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DropsId(u32);

impl Fork {
    /// No event has taken this edge yet.
    pub const UNSEEN: Self = Self { first_bucket: 0, buckets: 0 };
    /// The event is over.
    pub const END: Self = Self { first_bucket: 1, buckets: 0 };

    #[inline]
    pub fn draws(self) -> bool {
        self.buckets > 0
    }
}

impl DropsId {
    pub const NOTHING: Self = Self(0);

    #[inline]
    pub fn is_something(self) -> bool {
        self.0 > 0
    }
}

impl Edge {
    fn up_to(last_draw: u64) -> Self {
        Self { last_draw, to: Fork::UNSEEN, drops: DropsId::NOTHING }
    }
}

impl Graph {
    pub fn new() -> Self {
        Self {
            edges: vec![Edge::up_to(0)],
            guide: Vec::new(),
            drops: Vec::new(),
            drop_bounds: vec![0, 0],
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
    pub fn entry(&self) -> Edge {
        self.edges[ENTRY]
    }

    /// The first edge that a draw in this draw's bucket can take.
    #[inline]
    pub fn guess_edge(&self, fork: Fork, draw: u64) -> u32 {
        let bucket = (u128::from(draw) * u128::from(fork.buckets)) >> 64;
        self.guide[fork.first_bucket as usize + bucket as usize]
    }

    /// From a guess to the edge that the draw takes, which is the one that [`Choice::outcome`] gives.
    #[inline]
    pub fn find_edge(&self, guess: u32, draw: u64) -> usize {
        let mut edge = guess as usize;
        // Nearly every draw needs at most one more step, and this one has no branch.
        edge += usize::from(draw > self.edges[edge].last_draw);
        while draw > self.edges[edge].last_draw {
            edge += 1;
        }
        edge
    }

    /// For a flat graph with at most `N + 1` outcomes: the highest draw of each edge but the last.
    ///
    /// It is padded with `u64::MAX`. It is `None` if comparing with these draws would not find the right edge.
    pub fn last_draws<const N: usize>(&self) -> Option<[u64; N]> {
        let edges = self.edges.get(ENTRY + 1..self.edges.len() - 1)?;
        // The edges of a range end at `u64::MAX`. An edge that ends at 0 may be impossible, which only the guide
        // knows.
        if edges.len() > N || !edges.iter().all(|edge| (1..u64::MAX).contains(&edge.last_draw)) {
            return None;
        }
        Some(std::array::from_fn(|index| edges.get(index).map_or(u64::MAX, |edge| edge.last_draw)))
    }

    /// Each item appears at most once.
    #[inline]
    pub fn drops(&self, id: DropsId) -> &[Stack] {
        let index = id.0 as usize;
        &self.drops[self.drop_bounds[index] as usize..self.drop_bounds[index + 1] as usize]
    }

    /// Adds the forks and edges of one event that the graph does not have yet.
    pub fn remember(&mut self, path: &Path, drops: &[Instance]) {
        let mut edge = ENTRY;
        // The drops before this index are on earlier edges.
        let mut stored = 0;
        for draw in &path.draws {
            let final_drops = draw.junction.as_ref().map_or(stored, |junction| junction.drops);
            if self.edges[edge].to == Fork::UNSEEN {
                let key = draw.junction.as_ref().map(|junction| &path.keys[junction.key.clone()]);
                let Some(fork) = self.find_or_add_fork(key, &draw.choice) else {
                    return self.count_skipped_event();
                };
                self.link(edge, fork, drops, stored..final_drops);
            }
            stored = final_drops;
            edge = self.first_edge(self.edges[edge].to) + draw.outcome as usize;
        }
        if self.edges[edge].to == Fork::UNSEEN {
            self.link(edge, Fork::END, drops, stored..drops.len());
        }
    }

    /// An event that cannot be remembered also counts as memory. A table with many such events then fills its
    /// graph soon, and stops using it.
    pub fn count_skipped_event(&mut self) {
        self.size += SIZE_LIMIT / 1000;
    }

    /// This is stored apart from the buckets, since they skip the outcomes that cannot happen.
    fn first_edge(&self, fork: Fork) -> usize {
        self.guide[fork.first_bucket as usize - 1] as usize
    }

    /// `on_edge` says which of the event's `drops` fall on this edge.
    fn link(&mut self, edge: usize, to: Fork, drops: &[Instance], on_edge: Range<usize>) {
        self.edges[edge].to = to;
        self.is_flat &= if edge == ENTRY { to.draws() && on_edge.is_empty() } else { to == Fork::END };
        if on_edge.is_empty() {
            return;
        }
        if !self.is_flat {
            self.size += 4 + size_of::<Stack>() * on_edge.len();
        }
        self.edges[edge].drops = DropsId(self.drop_bounds.len() as u32 - 1);
        self.drops.extend(merge(&drops[on_edge]));
        self.drop_bounds.push(self.drops.len() as u32);
    }

    /// `None` if the choice is a range that is too wide.
    fn find_or_add_fork(&mut self, junction_key: Option<&[usize]>, choice: &Choice) -> Option<Fork> {
        if let Some(known) = junction_key.and_then(|key| self.junctions.get(key)) {
            return Some(*known);
        }
        let first_edge = self.edges.len();
        let first_bucket = self.guide.len() + 1;
        match choice {
            Choice::Uniform(count) if *count > WIDEST_RANGE => return None,
            Choice::Uniform(count) => self.add_uniform_edges(*count as usize),
            Choice::Chance(chance) => self.add_weighted_edges(&[threshold(*chance)]),
            Choice::Weighted(weights) => self.add_weighted_edges(weights.thresholds()),
        }
        let buckets = self.guide.len() - first_bucket;
        let fork = Fork { first_bucket: first_bucket as u32, buckets: buckets as u32 };
        if let Some(key) = junction_key {
            self.junctions.insert(key.into(), fork);
        }
        // The first fork is always needed, and is only as large as the table, so it is not counted.
        if first_edge > ENTRY + 1 {
            self.size += size_of::<Edge>() * (self.edges.len() - first_edge) + 4 * buckets;
            self.size += junction_key.map_or(0, |key| 32 + size_of_val(key));
        }
        Some(fork)
    }

    /// Each outcome gets its own bucket.
    fn add_uniform_edges(&mut self, count: usize) {
        let first_edge = self.edges.len();
        self.edges.resize(first_edge + count, Edge::up_to(u64::MAX));
        self.guide.push(first_edge as u32);
        self.guide.extend(first_edge as u32..self.edges.len() as u32);
    }

    /// A draw that reaches `n` of the thresholds takes edge `n`.
    fn add_weighted_edges(&mut self, thresholds: &[u64]) {
        let first_edge = self.edges.len();
        let last_draws = thresholds.iter().map(|end| end.saturating_sub(1)).chain([u64::MAX]);
        self.edges.extend(last_draws.map(Edge::up_to));
        self.guide.push(first_edge as u32);

        let buckets =
            if thresholds.len() > 1 { (4 * thresholds.len()).max(32).next_power_of_two() } else { 1 };
        let mut passed = 0;
        for bucket in 0..buckets as u128 {
            let lowest_draw = ((bucket << 64) / buckets as u128) as u64;
            passed += thresholds[passed..].iter().take_while(|end| **end <= lowest_draw).count();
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
        let weights = weights.prop_filter_map("a weight above 0", Weights::new);
        prop_oneof![
            prop_oneof![1e-30..1e-18, 1e-9..1.0].prop_map(Choice::Chance),
            (2..=WIDEST_RANGE).prop_map(Choice::Uniform),
            weights.prop_map(|weights| Choice::Weighted(Arc::new(weights))),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_fork_gives_the_outcome_of_its_choice_at_every_threshold(choice in choices(), others in any::<[u64; 20]>()) {
            let mut graph = Graph::new();
            let fork = graph.find_or_add_fork(None, &choice).expect("the range is narrow");
            let ends = graph.edges.iter().flat_map(|edge| [edge.last_draw, edge.last_draw.wrapping_add(1)]);
            for draw in ends.chain(others).chain([0]) {
                let edge = graph.find_edge(graph.guess_edge(fork, draw), draw);
                prop_assert_eq!(edge - graph.first_edge(fork), choice.outcome(draw) as usize);
            }
        }
    }
}
