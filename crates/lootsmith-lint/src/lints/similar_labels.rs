//! A rarity, type or tag that is written in two ways.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lootsmith_core::model::Item;
use lootsmith_diagnostics::{Code, Diagnostic, Span, from_full_width, quoted};

use crate::pack::Pack;

/// One way to write a label.
struct Spelling<'a> {
    text: &'a str,
    items: usize,
    first_item: Span,
}

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    check_labels(pack, "rarity", |item| item.rarity.as_slice(), found);
    check_labels(pack, "type", |item| item.kind.as_slice(), found);
    check_labels(pack, "tag", |item| &item.tags, found);
}

fn check_labels(pack: &Pack<'_>, noun: &str, labels_of: fn(&Item) -> &[String], found: &mut Vec<Diagnostic>) {
    let mut spellings: BTreeMap<&str, Spelling<'_>> = BTreeMap::new();
    for (_, _, item) in pack.model.items.iter() {
        for text in labels_of(item) {
            spellings.entry(text).or_insert(Spelling { text, items: 0, first_item: item.origin }).items += 1;
        }
    }
    let mut usual_first: Vec<_> = spellings.into_values().collect();
    usual_first.sort_by_key(|spelling| (Reverse(spelling.items), spelling.first_item));

    let mut usual_spellings = BTreeMap::new();
    for spelling in &usual_first {
        let usual = *usual_spellings.entry(plain_form(spelling.text)).or_insert(spelling);
        if usual.text != spelling.text {
            found.push(diagnostic(noun, spelling, usual));
        }
    }
}

/// Other signs are kept, since `A`, `A-` and `A+` are different grades.
fn plain_form(label: &str) -> String {
    let narrow: String =
        label.chars().map(|character| from_full_width(character).unwrap_or(character)).collect();
    narrow.trim().trim_end_matches('.').to_lowercase().replace([' ', '-'], "_")
}

fn diagnostic(noun: &str, spelling: &Spelling<'_>, usual: &Spelling<'_>) -> Diagnostic {
    let message = format!(
        "the {noun} {} looks like {}, but it is another {noun}",
        quoted(spelling.text),
        quoted(usual.text)
    );
    Diagnostic::warning(Code::SimilarLabels, spelling.first_item, message)
        .related(usual.first_item, format!("this item has {}", quoted(usual.text)))
        .help("write it in the same way for every item")
}
