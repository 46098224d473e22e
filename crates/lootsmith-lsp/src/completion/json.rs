//! Completion in a JSON file. The pack's format says what belongs at the cursor.

use lootsmith_format::{Expected, Spot, TextMember};
use lootsmith_format_native::fits_id;

use super::names::Names;
use super::offer::{Offer, keywords, word_end};
use super::scan::{Cursor, fits_word};
use super::{code, pattern, schema};
use crate::snapshot::Document;

pub(super) fn complete(document: &Document, names: &Names<'_>, offset: usize) -> Offer {
    let path = &document.text.path;
    let content = &document.text.content;
    let cursor = Cursor::at(content, offset);
    if let Some(offer) = pattern::complete(names, content, &cursor, offset) {
        return offer;
    }
    let mut candidates = match document.snapshot.pack.format.expected_at(&spot(path, &cursor)) {
        Expected::Items => names.items(),
        Expected::Tables => names.tables(),
        Expected::Words(words) => keywords(words.iter().map(String::as_str)),
        Expected::BySchema => match schema::candidates(path, names, &cursor) {
            Some(candidates) => candidates,
            None if cursor.is_quoted => return code::in_formula(names, content, cursor.start, offset),
            None => Vec::new(),
        },
    };
    if cursor.is_key
        && let Some(object) = cursor.frames.last()
    {
        candidates.retain(|candidate| object.members.iter().all(|member| member.key != candidate.name));
    }

    let end = word_end(content, offset, if cursor.is_quoted { fits_id } else { fits_word });
    let prefix = if cursor.is_quoted { "" } else { "\"" };
    let suffix = if cursor.is_quoted && content[end..].starts_with('"') {
        ""
    } else if cursor.is_key {
        "\": "
    } else {
        "\""
    };
    Offer { candidates, start: cursor.start, end, prefix, suffix }
}

fn spot<'a>(file: &'a str, cursor: &Cursor<'a>) -> Spot<'a> {
    let mut objects = cursor.frames.iter().rev().filter(|frame| frame.is_object);
    let inner = objects.next();
    let outer = objects.next();
    let members = inner.iter().flat_map(|object| &object.members);
    let texts = members.filter_map(|member| Some(TextMember { key: member.key, text: member.text? }));
    Spot {
        file,
        under: outer.and_then(|object| object.key),
        texts: texts.collect(),
        key: if cursor.is_key { None } else { inner.and_then(|object| object.key) },
    }
}
