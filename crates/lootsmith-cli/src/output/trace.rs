//! Prints the trace of an event.

use lootsmith_core::roll::trace::{Kind, Line, Trace};
use lootsmith_source::{Sources, printable};
use unicode_width::UnicodeWidthStr;

use super::{Out, Style};
use crate::failure::Outcome;

/// A wider line does not push the column of places to the right.
const MAX_ALIGNED_WIDTH: usize = 72;

pub fn print(trace: &Trace, sources: &Sources, out: &mut Out) -> Outcome {
    let texts: Vec<String> = trace.lines.iter().map(indented_text).collect();
    let widths = texts.iter().map(|text| text.width());
    let column = widths.filter(|width| *width <= MAX_ALIGNED_WIDTH).max().unwrap_or(0);
    // With one pack, its folder would only repeat on every line.
    let shows_pack = has_several_packs(sources);

    for (line, text) in trace.lines.iter().zip(&texts) {
        let mut place = String::new();
        if let Some(origin) = line.origin {
            let file = sources.text(origin);
            let path = if shows_pack { file.full_path() } else { file.path.clone() };
            let padding = " ".repeat(column.saturating_sub(text.width()));
            place = format!("{padding}  {path}:{}", file.line_of(origin.start) + 1);
        }
        out.styled(&[(style(line.kind), text), (Style::Dim, &place)])?;
    }
    Ok(())
}

fn indented_text(line: &Line) -> String {
    format!("{}{}", "  ".repeat(line.depth + 1), printable(&line.text))
}

fn has_several_packs(sources: &Sources) -> bool {
    let mut texts = sources.iter();
    let Some(first) = texts.next() else { return false };
    texts.any(|text| text.pack != first.pack)
}

fn style(kind: Kind) -> Style {
    match kind {
        Kind::Drop => Style::Good,
        Kind::Closed => Style::Bad,
        Kind::Table => Style::Bold,
        _ => Style::Plain,
    }
}
