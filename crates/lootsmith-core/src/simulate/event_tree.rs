//! Whole events remembered by their draws. For a fresh player the same outcomes always give the same drops, so an
//! event that has been seen is only walked and counted.

use std::sync::Arc;

use super::Tally;
use crate::Stack;
use crate::dice::{Choice, Dice, Weights, threshold};
use crate::trace::Observer;

/// Past about this many words of memory, new events are rolled but not remembered.
const SIZE_LIMIT: usize = 2_000_000;
/// Events with more draws, or with a wider range of numbers, hardly ever come twice.
const MOST_DRAWS: usize = 48;
const WIDEST_RANGE: u64 = 1024;

pub(super) struct EventTree {
    /// The root first. The branches of a node lie side by side, from its `first` on.
    nodes: Vec<Node>,
    drops: Vec<Stack>,
    size: usize,
}

#[derive(Clone)]
enum Node {
    Unseen,
    /// A chance or a range, in one form that needs no branch: the draw scaled to `range`, plus 1 if it is `above`.
    Plain { first: u32, range: u32, above: u64 },
    Weighted { first: u32, weights: Arc<Weights> },
    Leaf { start: u32, end: u32, times: u64 },
}

/// The draws of one event, or one more than are worth remembering.
#[derive(Default)]
pub(super) struct Path(pub Vec<(Choice, u64)>);

impl Observer for Path {
    fn drew(&mut self, choice: impl FnOnce() -> Choice, outcome: u64) {
        if self.0.len() <= MOST_DRAWS {
            self.0.push((choice(), outcome));
        }
    }
}

impl EventTree {
    pub fn new() -> Self {
        Self { nodes: vec![Node::Unseen], drops: Vec::new(), size: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.size > SIZE_LIMIT
    }

    /// Counts the event, if one like it has been seen.
    #[inline]
    pub fn count(&mut self, mut dice: Dice) -> bool {
        let mut at = 0;
        loop {
            at = match &mut self.nodes[at] {
                Node::Leaf { times, .. } => {
                    *times += 1;
                    return true;
                }
                Node::Plain { first, range, above } => {
                    let draw = dice.draw();
                    let scaled = (u128::from(draw) * u128::from(*range)) >> 64;
                    *first as usize + scaled as usize + usize::from(draw > *above)
                }
                Node::Weighted { first, weights } => *first as usize + weights.outcome(dice.draw()) as usize,
                Node::Unseen => return false,
            };
        }
    }

    pub fn remember(&mut self, path: &Path, drops: &[Stack]) {
        // An attempt costs room even if it fails, so that a table whose events never fit is soon given up.
        self.size += 2 * drops.len() + 8;
        if path.0.len() > MOST_DRAWS {
            return;
        }
        let mut at = 0;
        for (choice, outcome) in &path.0 {
            let first = match self.nodes[at] {
                Node::Plain { first, .. } | Node::Weighted { first, .. } => Some(first),
                _ => self.fork(at, choice),
            };
            let Some(first) = first else { return };
            at = first as usize + *outcome as usize;
        }
        let start = self.drops.len() as u32;
        self.drops.extend_from_slice(drops);
        self.nodes[at] = Node::Leaf { start, end: self.drops.len() as u32, times: 0 };
    }

    fn fork(&mut self, at: usize, choice: &Choice) -> Option<u32> {
        let (first, outcomes) = (self.nodes.len() as u32, choice.outcomes() as usize);
        self.nodes[at] = match choice {
            Choice::Chance(chance) => Node::Plain { first, range: 0, above: threshold(*chance).checked_sub(1)? },
            Choice::Uniform(count) if *count > WIDEST_RANGE => return None,
            Choice::Uniform(count) => Node::Plain { first, range: *count as u32, above: u64::MAX },
            Choice::Weighted(weights) => {
                // Shares that vary from roll to roll have weights that nothing else keeps.
                self.size += if Arc::strong_count(weights) == 1 { 16 + 4 * outcomes } else { 0 };
                Node::Weighted { first, weights: weights.clone() }
            }
        };
        self.nodes.resize(first as usize + outcomes, Node::Unseen);
        self.size += 3 * outcomes;
        Some(first)
    }

    pub fn add_to(self, tally: &mut Tally) {
        for node in self.nodes {
            if let Node::Leaf { start, end, times } = node {
                tally.add(&self.drops[start as usize..end as usize], times);
            }
        }
    }
}
