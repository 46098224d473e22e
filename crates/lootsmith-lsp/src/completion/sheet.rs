//! Completion in a sheet. The column says what belongs at the cursor.

use lootsmith_format_native::{fits_id, key_at};
use lootsmith_source::Text;

use super::names::Names;
use super::offer::{Offer, word_end};

pub(super) fn complete(text: &Text, names: &Names<'_>, offset: usize) -> Offer {
    let candidates = match key_at(text, offset).as_deref() {
        Some("item") => names.items(),
        Some("loot_table" | "table" | "with") => names.tables(),
        Some("grants" | "while_held") => names.statuses(),
        Some("script") => names.functions(Some(1)),
        Some("hook") => names.functions(Some(2)),
        _ => Vec::new(),
    };
    let start = text.content[..offset].trim_end_matches(fits_id).len();
    let end = word_end(&text.content, offset, fits_id);
    Offer { candidates, start, end, prefix: "", suffix: "" }
}
