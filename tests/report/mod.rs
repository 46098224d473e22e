//! The report's figures and its server. The browser tests are in crates/lootsmith-report/tests.

mod figures;
mod scope;
mod server;
mod shared_tables;
mod unlocks;

use serde_json::Value;

use crate::support::{Pack, list, read};

/// Writes a guide beside the pack, and gives the answers in it.
pub fn answers(pack: &Pack, flags: &str) -> Value {
    pack.run(&format!("report --out ../guide.html {flags}")).succeeds();
    let page = read(pack.path("../guide.html"));
    let embedded = page.split_once(r#"id="answers">"#).and_then(|(_, rest)| rest.split_once("</script>"));
    serde_json::from_str(embedded.expect("the page holds its answers").0).expect("they are JSON")
}

/// The entry of a list whose `key` has this value.
fn entry<'a>(entries: &'a Value, key: &str, value: &str) -> &'a Value {
    list(entries)
        .iter()
        .find(|entry| entry[key] == value)
        .unwrap_or_else(|| panic!("no {value} in {entries}"))
}
