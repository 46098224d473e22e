//! A hook that gets stacks with properties, and makes them again without those.

use std::collections::BTreeMap;

use lootsmith_core::model::{Call, Reach};
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    if pack.facts.plain_copies.values().all(Vec::is_empty) {
        return;
    }
    let model = pack.model;
    // By the place of the copy: the first use of its hook that gets properties.
    let mut losses = BTreeMap::new();
    let mut check_hook = |hook: &Call, reach_of_input: &dyn Fn() -> Reach| {
        let copies = pack.facts.plain_copies.get(&*hook.name).map_or(&[][..], Vec::as_slice);
        if copies.iter().any(|copy| !losses.contains_key(copy)) && reach_of_input().has_properties {
            for copy in copies {
                losses.entry(*copy).or_insert(hook.origin);
            }
        }
    };
    for root in pack.complex_tables().flat_map(|(_, table)| table.roots()) {
        root.walk(&mut |row| {
            let Some(hook) = &row.rules().hook else { return };
            check_hook(hook, &|| {
                let mut reach = Reach::default();
                row.walk(&mut |inner| reach.add_single_row(model, inner));
                reach
            });
        });
    }
    for (_, _, status) in model.statuses.iter() {
        let Some(hook) = &status.hook else { continue };
        check_hook(hook, &|| Reach::of(model, model.tables.ids().filter(|table| status.applies_to(*table))));
    }

    for (copy, hook) in losses {
        let message = "this makes a new stack of the same item, without the properties of the old one";
        let help = "give it stack.properties too, or #{} if they are meant to go";
        let diagnostic = Diagnostic::warning(Code::LostProperties, copy, message);
        found.push(diagnostic.related(hook, "this hook gets stacks with properties").help(help));
    }
}
