//! One event, explained step by step.

use std::fmt;

use lootsmith_source::printable;

/// One step of an event. It displays as its text, indented by its depth.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceLine(pub(crate) lootsmith_answers::loot::TraceLine);

impl TraceLine {
    /// How many tables and rows the step is inside.
    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// A stable name for the kind of step, such as `draw` or `drop`. Later releases may add kinds.
    pub fn kind(&self) -> &str {
        self.0.kind.name()
    }

    /// What happened. The wording may change between releases.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The file that the step comes from, relative to its pack.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line in that file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl fmt::Display for TraceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", "  ".repeat(self.depth()), printable(self.text()))
    }
}
