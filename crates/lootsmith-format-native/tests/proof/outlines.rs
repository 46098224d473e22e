//! Outlines and other facts only save work here: the lints find the same faults from the model alone.

use std::cell::Cell;

use lootsmith_lint::{Facts, Selection};

use crate::generate::for_packs;
use crate::loaded::check;

#[test]
fn the_lints_find_the_same_without_facts() {
    let packs_with_findings = Cell::new(0);
    let pack_count = for_packs(6, 150, |pack| {
        let text = pack.text();
        let mut checked = check(&text.data, &text.script);
        let mut with_facts = std::mem::take(&mut checked.diagnostics);
        lootsmith_lint::run(&mut checked, &Facts::default(), Selection::All);
        lootsmith_diagnostics::sort(&mut checked.diagnostics);
        // `unused-item` needs the strings of the scripts, which are among the facts.
        for diagnostics in [&mut with_facts, &mut checked.diagnostics] {
            diagnostics.retain(|diagnostic| diagnostic.code != lootsmith_diagnostics::Code::UnusedItem);
        }
        assert_eq!(checked.diagnostics, with_facts);
        if !with_facts.is_empty() {
            packs_with_findings.update(|count| count + 1);
        }
    });
    assert!(packs_with_findings.get() * 2 > pack_count, "{packs_with_findings:?} of {pack_count}");
}
