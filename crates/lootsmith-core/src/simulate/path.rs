//! The record of one event, from which the graph grows.
//!
//! A **junction** is a point in an event at which the drops so far are final. Its **key** describes everything that
//! the rest of the event depends on: the running rows, their progress and the slots. Two events that reach the
//! same key go on in the same way, so they can share the rest of the graph.

use std::ops::Range;

use crate::dice::Choice;
use crate::plan::{Plan, PlanNode, Quantity, Work};
use crate::roll::observer::{Observer, Progress};

/// Events with more draws or junctions than this are always rolled in full.
pub(super) const MOST_DRAWS: usize = 256;
const MOST_JUNCTIONS: usize = 2048;

#[derive(Default)]
pub(super) struct Path {
    pub draws: Vec<Draw>,
    /// The keys of all junctions, one after another.
    pub keys: Vec<usize>,
    junction_count: usize,
    /// The latest junction, until a draw takes it.
    last_junction: Option<Junction>,
    rows: Vec<RunningRow>,
    /// A status's hook may rewrite all drops at the end, so then there are no junctions.
    has_status_hooks: bool,
}

pub(super) struct Draw {
    /// The last junction since the previous draw, if there was one.
    pub junction: Option<Junction>,
    pub choice: Choice,
    pub outcome: u64,
}

pub(super) struct Junction {
    /// Where its key is in the path's `keys`.
    pub key: Range<usize>,
    /// How many stacks had dropped.
    pub drops: usize,
}

struct RunningRow {
    /// The address of its node, which identifies it.
    address: usize,
    /// How many stacks had dropped when it began, if it has a fallback that depends on that.
    start: Option<usize>,
    /// Whether it may rewrite what drops under it, or has a script's actions to finish.
    prevents_junction: bool,
    rolls_left: u64,
    /// The index of the running child plus 1, or 0 before the first.
    next_row: usize,
}

impl Path {
    pub fn restart(&mut self, plan: &Plan) {
        self.draws.clear();
        self.keys.clear();
        self.rows.clear();
        self.junction_count = 0;
        self.last_junction = None;
        self.has_status_hooks = !plan.status_hooks.is_empty();
    }

    /// False if the event was too long, so that recording stopped.
    pub fn is_complete(&self) -> bool {
        self.draws.len() <= MOST_DRAWS && self.junction_count <= MOST_JUNCTIONS
    }
}

impl Observer for Path {
    fn record_draw(&mut self, choice: impl FnOnce() -> Choice, outcome: u64) {
        if self.is_complete() {
            self.draws.push(Draw { junction: self.last_junction.take(), choice: choice(), outcome });
        }
    }

    fn enter_row(&mut self, node: &PlanNode, drops: usize) {
        let multiplies = !matches!(node.work, Work::Item(_)) && !matches!(node.count, Quantity::Fixed(1));
        self.rows.push(RunningRow {
            address: std::ptr::from_ref(node).addr(),
            start: node.fallback.map(|_| drops),
            prevents_junction: multiplies || node.hook.is_some() || matches!(node.work, Work::Script(_)),
            rolls_left: 0,
            next_row: 0,
        });
    }

    fn leave_row(&mut self) {
        self.rows.pop();
    }

    fn advance(&mut self, progress: Progress, drops: usize, slots: &[u64]) {
        let Some(row) = self.rows.last_mut() else { return };
        match progress {
            Progress::RollsLeft(left) => {
                row.rolls_left = left;
                row.next_row = 0;
            }
            Progress::NextRow(index) => row.next_row = index + 1,
        }
        if self.has_status_hooks || !self.is_complete() || self.rows.iter().any(|row| row.prevents_junction) {
            return;
        }
        // A junction that no draw followed is replaced by this one.
        if let Some(unused) = self.last_junction.take() {
            self.keys.truncate(unused.key.start);
        }
        let key_start = self.keys.len();
        self.keys.push(self.rows.len());
        for row in &self.rows {
            let has_dropped = row.start.is_some_and(|start| drops > start);
            self.keys.extend([row.address, row.rolls_left as usize, row.next_row, has_dropped.into()]);
        }
        for (slot, &value) in slots.iter().enumerate() {
            if value > 0 {
                // The value is stored in two parts, since a `usize` may have only 32 bits.
                self.keys.extend([slot, value as usize, (value >> 32) as usize]);
            }
        }
        self.last_junction = Some(Junction { key: key_start..self.keys.len(), drops });
        self.junction_count += 1;
    }
}
