//! Completion in the pattern of a test, such as `#weapon[maker=elves]`.

use lootsmith_core::model::ITEM_KEYS;
use lootsmith_format_native::fits_id;

use super::names::Names;
use super::offer::{Offer, keywords, word_end};
use super::scan::Cursor;

/// `None` unless the cursor is in a test's `item`, `until` or `each`, after a `#` or a `[`.
pub(super) fn complete(
    names: &Names<'_>,
    content: &str,
    cursor: &Cursor<'_>,
    offset: usize,
) -> Option<Offer> {
    let [file, _, test, ..] = &cursor.frames[..] else { return None };
    if !cursor.is_quoted || file.key != Some("tests") || !matches!(test.key, Some("item" | "until" | "each"))
    {
        return None;
    }
    let before = content[cursor.start..offset].trim_end_matches(fits_id);
    let candidates = match before.split_once('[') {
        None if before == "#" => names.tags(),
        None => return None,
        Some((_, tests)) if tests.ends_with(']') => Vec::new(),
        Some((_, tests)) => {
            let last_test = tests.rsplit(',').next().unwrap_or_default();
            match last_test.split_once(['=', '!', '<', '>']) {
                Some((name, _)) => {
                    let mut texts = names.texts_of(name.trim());
                    // Any other text would need quotes.
                    texts.retain(|text| text.name.chars().all(fits_id));
                    texts
                }
                None => names.properties().into_iter().chain(keywords(ITEM_KEYS)).collect(),
            }
        }
    };
    let start = cursor.start + before.len();
    Some(Offer { candidates, start, end: word_end(content, offset, fits_id), prefix: "", suffix: "" })
}
