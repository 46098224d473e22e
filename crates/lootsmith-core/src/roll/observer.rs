//! The hooks through which a trace or a simulation watches an event being rolled.

use lootsmith_diagnostics::Span;

use super::trace::{Kind, Trace};
use crate::dice::Choice;
use crate::plan::PlanNode;

/// By default each method does nothing, and the compiler then removes the call.
pub(crate) trait Observer {
    /// Whether it wants lines of text. The runner then takes no shortcuts.
    const TRACES: bool = false;

    #[inline]
    fn line(&mut self, _kind: Kind, _origin: Span, _text: impl FnOnce() -> String) {}

    #[inline]
    fn indent(&mut self) {}

    #[inline]
    fn unindent(&mut self) {}

    /// Called for every draw, in order.
    #[inline]
    fn record_draw(&mut self, _choice: impl FnOnce() -> Choice, _outcome: u64) {}

    /// A chosen row starts to run. `drops` is the number of stacks so far.
    #[inline]
    fn enter_row(&mut self, _node: &PlanNode, _drops: usize) {}

    #[inline]
    fn leave_row(&mut self) {}

    /// The innermost running row goes on to its next roll or its next child.
    #[inline]
    fn advance(&mut self, _progress: Progress, _drops: usize, _slots: &[u64]) {}
}

pub(crate) enum Progress {
    /// This includes the roll that is about to begin. With none left, the row may still repeat.
    RollsLeft(u64),
    /// The index of the next child, in a group that tests each row.
    NextRow(usize),
}

/// Watches nothing.
impl Observer for () {}

impl Observer for Trace {
    const TRACES: bool = true;

    fn line(&mut self, kind: Kind, origin: Span, text: impl FnOnce() -> String) {
        self.push(kind, Some(origin), text);
    }

    fn indent(&mut self) {
        self.depth += 1;
    }

    fn unindent(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }
}
