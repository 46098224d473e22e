//! The pieces of Markdown that hovers are made of.

use lootsmith_source::printable;

pub(super) const MAX_LIST_ITEMS: usize = 15;

/// Puts text from a pack in a code span that nothing in the text can close.
pub(super) fn code(text: &str) -> String {
    let longest_backticks = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_backticks + 1);
    let space = if longest_backticks > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{space}{}{space}{fence}", printable(text))
}

/// Each item starts on a new line. A long list is cut.
pub(super) fn list(items: &[String]) -> String {
    let mut list = String::new();
    for item in items.iter().take(MAX_LIST_ITEMS) {
        // The indent keeps a list inside an item nested.
        list += &format!("\n- {}", item.replace('\n', "\n  "));
    }
    if items.len() > MAX_LIST_ITEMS {
        list += &format!("\n- and {} more", items.len() - MAX_LIST_ITEMS);
    }
    list
}
