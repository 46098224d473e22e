//! The record of one event, from which the [graph](super::graph) grows.

use crate::dice::Choice;
use crate::plan::{PlanNode, Quantity, Work};
use crate::roll::trace::{Observer, Progress};

/// Longer events are always rolled.
pub(super) const MOST_DRAWS: usize = 256;
const MOST_JUNCTIONS: usize = 2048;

#[derive(Default)]
pub(super) struct Path {
    pub draws: Vec<Draw>,
    /// The words of all junctions.
    pub words: Vec<usize>,
    junctions: usize,
    last: Option<Junction>,
    rows: Vec<Running>,
    /// Whether the drops may still be rewritten at the very end.
    is_hooked: bool,
}

pub(super) struct Draw {
    /// The last one since the draw before.
    pub after: Option<Junction>,
    pub choice: Choice,
    pub outcome: u64,
}

/// A moment at which the drops so far are final. Two events with the same words go on alike from there.
pub(super) struct Junction {
    pub words: std::ops::Range<usize>,
    pub drops: usize,
}

struct Running {
    address: usize,
    /// How many stacks had dropped when it began, if it has a fallback that depends on that.
    start: Option<usize>,
    /// Whether it may rewrite what drops under it, or has a script's actions to finish.
    is_opaque: bool,
    rolls_left: u64,
    next_row: usize,
}

impl Path {
    pub fn restart(&mut self, is_hooked: bool) {
        self.draws.clear();
        self.words.clear();
        self.rows.clear();
        (self.junctions, self.last, self.is_hooked) = (0, None, is_hooked);
    }

    pub fn is_whole(&self) -> bool {
        self.draws.len() <= MOST_DRAWS && self.junctions <= MOST_JUNCTIONS
    }
}

impl Observer for Path {
    fn drew(&mut self, choice: impl FnOnce() -> Choice, outcome: u64) {
        if self.is_whole() {
            self.draws.push(Draw { after: self.last.take(), choice: choice(), outcome });
        }
    }

    fn enter(&mut self, node: &PlanNode, drops: usize) {
        let multiplies = !matches!(node.work, Work::Item(_)) && !matches!(node.count, Quantity::Fixed(1));
        self.rows.push(Running {
            address: std::ptr::from_ref(node).addr(),
            start: node.fallback.map(|_| drops),
            is_opaque: multiplies || node.hook.is_some() || matches!(node.work, Work::Script(_)),
            rolls_left: 0,
            next_row: 0,
        });
    }

    fn leave(&mut self) {
        self.rows.pop();
    }

    fn advance(&mut self, progress: Progress, drops: usize, slots: &[u64]) {
        let Some(row) = self.rows.last_mut() else { return };
        match progress {
            Progress::RollsLeft(left) => (row.rolls_left, row.next_row) = (left, 0),
            Progress::NextRow(index) => row.next_row = index + 1,
        }
        if self.is_hooked || !self.is_whole() || self.rows.iter().any(|row| row.is_opaque) {
            return;
        }
        let first = self.last.take().map_or(self.words.len(), |unused| unused.words.start);
        self.words.truncate(first);
        self.words.push(self.rows.len());
        for row in &self.rows {
            let has_dropped = row.start.is_some_and(|start| drops > start);
            self.words.extend([row.address, row.rolls_left as usize, row.next_row, has_dropped.into()]);
        }
        let set = slots.iter().enumerate().filter(|(_, value)| **value > 0);
        self.words.extend(set.flat_map(|(slot, value)| [slot, *value as usize, (*value >> 32) as usize]));
        self.last = Some(Junction { words: first..self.words.len(), drops });
        self.junctions += 1;
    }
}
