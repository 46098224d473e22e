//! What can be typed at the cursor. The text is half-written by nature, so it is scanned here, not parsed.

mod code;
mod names;
mod scan;
mod schema;

use lootsmith_format::{Expected, Spot, TextMember};
use lootsmith_format_native::fits_id;
use serde_json::{Value, json};

use crate::positions::Position;
use crate::version::Edited;
use names::{Candidate, Names};
use scan::Cursor;

/// Past this many, the editor gets those that hold what is typed, and asks again.
const MOST: usize = 2000;

/// Candidates for the text from `start` to the end of the word, and what to write around one.
struct Offer {
    candidates: Vec<Candidate>,
    start: usize,
    end: usize,
    around: [&'static str; 2],
}

pub(crate) fn complete(file: &Edited, position: Position) -> Value {
    let (text, offset, names) = (&file.text, file.offset(position), Names(&file.version.pack));
    let Offer { mut candidates, start, end, around: [before, after] } =
        match text.path.to_lowercase().ends_with(".rhai") {
            true => code::in_script(&names, &text.content, text.line(text.line_of(offset as u32)).0, offset),
            false => in_json(file, &names, offset),
        };
    let is_cut = candidates.len() > MOST;
    if is_cut {
        candidates.retain(|candidate| candidate.name.contains(&text.content[start..offset]));
        candidates.truncate(MOST);
    }
    let range = file.version.range(text.span(start, end));
    let item = |Candidate { name, kind, detail }: Candidate| {
        let mut item = json!({"label": name, "kind": kind as u8, "textEdit": {"range": range, "newText": format!("{before}{name}{after}")}});
        detail.into_iter().for_each(|detail| item["detail"] = detail.into());
        item
    };
    json!({"isIncomplete": is_cut, "items": candidates.into_iter().map(item).collect::<Vec<_>>()})
}

/// The end of the word that goes on from here.
fn word_end(content: &str, offset: usize, fits: fn(char) -> bool) -> usize {
    content.len() - content[offset..].trim_start_matches(fits).len()
}

fn in_json(file: &Edited, names: &Names<'_>, offset: usize) -> Offer {
    let content = &file.text.content;
    let cursor = Cursor::at(content, offset);
    let mut candidates = match file.version.pack.format.expected_at(&spot(&file.text.path, &cursor)) {
        Expected::Items => names.items(),
        Expected::Tables => names.tables(),
        Expected::Words(words) => names::words(words.iter().map(String::as_str)),
        Expected::BySchema => match schema::candidates(&file.text.path, names, &cursor) {
            Some(candidates) => candidates,
            None if cursor.is_quoted => return code::in_formula(names, content, cursor.start, offset),
            None => Vec::new(),
        },
    };
    if let Some(object) = cursor.frames.last().filter(|_| cursor.is_key) {
        candidates.retain(|candidate| object.members.iter().all(|(key, _)| *key != candidate.name));
    }
    let end = word_end(content, offset, if cursor.is_quoted { fits_id } else { scan::fits_word });
    let closing = if cursor.is_key { "\": " } else { "\"" };
    let around = match cursor.is_quoted {
        true if content[end..].starts_with('"') => ["", ""],
        true => ["", closing],
        false => ["\"", closing],
    };
    Offer { candidates, start: cursor.start, end, around }
}

fn spot<'a>(file: &'a str, cursor: &Cursor<'a>) -> Spot<'a> {
    let mut objects = cursor.frames.iter().rev().filter(|frame| frame.is_object);
    let (inner, outer) = (objects.next(), objects.next());
    let members = inner.iter().flat_map(|object| &object.members);
    Spot {
        file,
        under: outer.and_then(|object| object.key),
        texts: members.filter_map(|&(key, text)| Some(TextMember { key, text: text? })).collect(),
        key: inner.and_then(|object| object.key).filter(|_| !cursor.is_key),
    }
}
