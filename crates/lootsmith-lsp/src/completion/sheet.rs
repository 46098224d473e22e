//! Completion in a sheet. The column says what belongs at the cursor.

use lootsmith_format_native::{fits_id, keys_at};
use lootsmith_source::Text;

use super::names::Names;
use super::offer::{Offer, word_end};

pub(super) fn complete(text: &Text, names: &Names<'_>, offset: usize) -> Offer {
    let keys = keys_at(text, offset).unwrap_or_default();
    let keys: Vec<_> = keys.iter().map(String::as_str).collect();
    let candidates = match keys[..] {
        [.., "properties", name] => {
            let mut texts = names.texts_of_property(name);
            // A text with a separator would need quotes.
            texts.retain(|text| !text.name.contains([',', ';']));
            texts
        }
        [.., "item"] => names.items(),
        [.., "loot_table" | "table" | "with"] => names.tables(),
        [.., "grants" | "while_held"] => names.statuses(),
        [.., "script"] => names.functions(Some(1)),
        [.., "hook"] => names.functions(Some(2)),
        ["tags"] => names.tags(),
        _ => Vec::new(),
    };
    let start = text.content[..offset].trim_end_matches(fits_id).len();
    let end = word_end(&text.content, offset, fits_id);
    Offer { candidates, start, end, prefix: "", suffix: "" }
}
