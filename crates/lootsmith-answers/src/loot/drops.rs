//! The drops and the trace of one event.

use lootsmith_core::roll::trace::{Kind, Line, Trace};
use lootsmith_core::{Model, Stack};
use lootsmith_source::Sources;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DroppedItem {
    pub item: String,
    pub count: u64,
}

pub fn dropped_items(model: &Model, drops: &[Stack]) -> Vec<DroppedItem> {
    let dropped =
        |stack: &Stack| DroppedItem { item: model.items.name(stack.item).to_owned(), count: stack.count };
    drops.iter().map(dropped).collect()
}

/// For example, `stick (Stick) × 2, coal × 1`.
pub fn describe_drops(model: &Model, drops: &[Stack]) -> String {
    if drops.is_empty() {
        return "nothing".to_owned();
    }
    let describe = |stack: &Stack| {
        let id = model.items.name(stack.item);
        match &model.items[stack.item].name {
            Some(name) => format!("{id} ({name}) × {}", stack.count),
            None => format!("{id} × {}", stack.count),
        }
    };
    drops.iter().map(describe).collect::<Vec<_>>().join(", ")
}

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
