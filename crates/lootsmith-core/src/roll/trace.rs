//! A roll explained line by line.

use lootsmith_diagnostics::Span;

use crate::dice::Choice;
use crate::plan::PlanNode;

/// Past this many lines a trace stops growing, and says so.
const LINE_LIMIT: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub depth: usize,
    pub kind: Kind,
    pub text: String,
    pub origin: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Luck,
    Table,
    Closed,
    Open,
    Weight,
    Draw,
    Script,
    Print,
    Drop,
    Note,
}

/// Watches an event being rolled. The default of each method does nothing, and then costs nothing.
pub(crate) trait Observer {
    const TRACES: bool = false;

    #[inline]
    fn line(&mut self, _kind: Kind, _origin: Span, _text: impl FnOnce() -> String) {}

    #[inline]
    fn indent(&mut self, _by: isize) {}

    /// Told of every draw, in order.
    #[inline]
    fn drew(&mut self, _choice: impl FnOnce() -> Choice, _outcome: u64) {}

    /// A chosen row starts to run, when this many stacks have dropped.
    #[inline]
    fn enter(&mut self, _node: &PlanNode, _drops: usize) {}

    #[inline]
    fn leave(&mut self) {}

    /// The innermost running row goes on.
    #[inline]
    fn advance(&mut self, _progress: Progress, _drops: usize, _slots: &[u64]) {}
}

pub(crate) enum Progress {
    /// The one about to begin included. With none left, the row may still repeat.
    RollsLeft(u64),
    /// Of a group that tests each row.
    NextRow(usize),
}

impl Observer for () {}

#[derive(Default)]
pub struct Trace {
    pub lines: Vec<Line>,
    depth: usize,
}

impl Trace {
    pub(crate) fn push(&mut self, kind: Kind, origin: Option<Span>, text: impl FnOnce() -> String) {
        if self.lines.len() < LINE_LIMIT {
            self.lines.push(Line { depth: self.depth, kind, text: text(), origin });
        } else if self.lines.len() == LINE_LIMIT {
            let text = "the rest of this event is too long to trace".to_owned();
            self.lines.push(Line { depth: 0, kind: Kind::Note, text, origin: None });
        }
    }
}

impl Observer for Trace {
    const TRACES: bool = true;

    fn line(&mut self, kind: Kind, origin: Span, text: impl FnOnce() -> String) {
        self.push(kind, Some(origin), text);
    }

    fn indent(&mut self, by: isize) {
        self.depth = self.depth.saturating_add_signed(by);
    }
}
