//! Items and tables in CSV files.

mod columns;
mod faults;
mod listing;
mod properties;
mod saved_forms;

use serde_json::Value;

use crate::support::{Pack, assert_exact, faults, text, whole_number};

const ITEMS: &str = "id,name\ngem,Gem\ncoal,Coal\nstone,Stone\n";

/// The items `gem`, `coal` and `stone`, and this as `drops.csv`.
pub fn pack_with(drops: impl AsRef<[u8]>) -> Pack {
    Pack::empty()
        .with("pack.json", r#"{"sheets": ["items.csv", "drops.csv"]}"#)
        .with("items.csv", ITEMS)
        .with("drops.csv", drops)
}

#[track_caller]
fn assert_mean(odds: &Value, item: &str, expected: f64) {
    assert_exact(&odds["items"][item]["mean"], expected);
}

/// A diagnostic as `code file:line:column`.
fn cell(found: &Value) -> String {
    format!("{}:{}", crate::support::place(found), whole_number(&found["column"]))
}

/// The pack has one error or warning, at this place, whose message or help has these words.
#[track_caller]
fn assert_only_fault(pack: &Pack, place: &str, words: &str) {
    let found = faults(pack);
    assert_eq!(found.iter().map(cell).collect::<Vec<_>>(), [place], "{found:#?}");
    let said = format!("{} {}", text(&found[0]["message"]), text(&found[0]["help"]));
    assert!(said.contains(words), "expected {words:?} in {said:?}");
}
