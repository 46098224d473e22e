//! Drops and traces.

use lootsmith_core::roll::trace::{Kind, Trace};
use lootsmith_core::{Model, Stack};
use lootsmith_source::{Sources, printable};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Out, Style};
use crate::failure::Outcome;

pub fn drops_to_json(model: &Model, drops: &[Stack]) -> Value {
    drops.iter().map(|stack| json!({"item": model.items.name(stack.item), "count": stack.count})).collect()
}

pub fn describe_drops(model: &Model, drops: &[Stack]) -> String {
    let describe = |stack: &Stack| {
        let name = model.items[stack.item].name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        format!("{}{name} × {}", model.items.name(stack.item), stack.count)
    };
    if drops.is_empty() {
        "nothing".to_owned()
    } else {
        drops.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}

pub fn to_json(trace: &Trace, sources: &Sources) -> Value {
    let line = |line: &lootsmith_core::roll::trace::Line| {
        let place = line
            .origin
            .map(|origin| (&sources.text(origin).path, sources.text(origin).line_of(origin.start) + 1));
        json!({"depth": line.depth, "kind": line.kind, "text": line.text, "file": place.map(|place| place.0), "line": place.map(|place| place.1)})
    };
    trace.lines.iter().map(line).collect()
}

pub fn print(trace: &Trace, sources: &Sources, out: &mut Out) -> Outcome {
    let texts: Vec<_> =
        trace.lines.iter().map(|line| "  ".repeat(line.depth + 1) + &*printable(&line.text)).collect();
    let column = texts.iter().map(|text| text.width()).filter(|width| *width <= 72).max().unwrap_or(0);
    // With one pack, its folder would only repeat on every line.
    let layered =
        sources.iter().any(|text| sources.iter().next().is_some_and(|first| first.pack != text.pack));
    for (line, text) in trace.lines.iter().zip(&texts) {
        let style = match line.kind {
            Kind::Drop => Style::Good,
            Kind::Closed => Style::Bad,
            Kind::Table => Style::Bold,
            _ => Style::Plain,
        };
        let place = line.origin.map_or(String::new(), |origin| {
            let file = sources.text(origin);
            let path = if layered { file.full_path() } else { file.path.clone() };
            format!(
                "{}  {path}:{}",
                " ".repeat(column.saturating_sub(text.width())),
                file.line_of(origin.start) + 1
            )
        });
        out.styled(&[(style, text), (Style::Dim, &place)])?;
    }
    Ok(())
}
