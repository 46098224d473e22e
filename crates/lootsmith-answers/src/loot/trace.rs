//! The trace of one event.

use lootsmith_core::roll::trace::{Kind, Line, Trace};
use lootsmith_source::Sources;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TraceLine {
    pub depth: usize,
    pub kind: Kind,
    pub text: String,
    pub file: Option<String>,
    pub line: Option<usize>,
}

pub fn trace_lines(trace: &Trace, sources: &Sources) -> Vec<TraceLine> {
    let locate = |line: &Line| TraceLine {
        depth: line.depth,
        kind: line.kind,
        text: line.text.clone(),
        file: line.origin.map(|origin| sources.text(origin).path.clone()),
        line: line.origin.map(|origin| sources.text(origin).line_of(origin.start) + 1),
    };
    trace.lines.iter().map(locate).collect()
}
