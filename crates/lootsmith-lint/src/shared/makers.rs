//! Everything that may give a player an item, at any inputs. Whatever the files leave in doubt counts as a source.

use std::collections::BTreeSet;

use lootsmith_core::ItemId;
use lootsmith_core::analysis::supply::{ENDLESS, GateTester, Maker, RowDrop, RowDrops};
use lootsmith_core::model::{Formula, Id};

use crate::pack::Pack;

pub fn all<'a>(pack: &Pack<'a>, tester: GateTester<'_>) -> Vec<Maker<'a>> {
    let model = pack.model;
    let reach = pack.reach();
    // Without these, all that drops is endless, and the rows need not be read.
    let has_limits = reach.has_once_per_player || reach.asks;
    let rows = has_limits.then(|| RowDrops::of(model, &model.entry_tables()));

    let mut makers = Vec::new();
    let mut drops_freely = vec![true; model.items.len()];
    for recipe in &model.recipes {
        let mut maker = Maker::of_recipe(model, recipe);
        maker.gates.retain(|gate| depends_only_on_items(tester, gate));
        makers.push(maker);
        // An item with neither a recipe nor a drop comes from the game.
        drops_freely[recipe.output.item.index()] = reach.items.contains(&recipe.output.item);
    }
    for (&item, drop) in rows.iter().flat_map(|rows| &rows.items) {
        drops_freely[item.index()] = false;
        makers.extend(row_makers(pack, tester, item, drop));
    }

    let gates = makers.iter().flat_map(|maker| &maker.gates);
    let gate_items: BTreeSet<_> = gates.flat_map(|gate| tester.questions(gate).items).collect();
    for (item, name, definition) in model.items.iter() {
        // The id in `owned("key")` is a string too, but it gives no key.
        let is_only_asked = || gate_items.contains(&item) && !reach.any_item && !is_in_a_script(pack, name);
        if drops_freely[item.index()] || (pack.script_may_name(name) && !is_only_asked()) {
            makers.push(Maker::of_amount(definition.origin, item, ENDLESS));
        }
    }
    makers
}

fn row_makers(pack: &Pack<'_>, tester: GateTester<'_>, item: ItemId, drop: &RowDrop) -> Vec<Maker<'static>> {
    let ungated = Maker::of_amount(pack.model.items[item].origin, item, drop.limit.most());
    let mut gated = Vec::new();
    for gates in &drop.gates_by_row {
        let gates: Vec<_> =
            gates.iter().filter(|gate| depends_only_on_items(tester, gate)).cloned().collect();
        let Some(first) = gates.first() else { return vec![ungated] };
        gated.push(Maker { origin: first.origin, gates, ..ungated.clone() });
    }
    gated
}

/// Any other gate may be true at some inputs or with some status, or it has a fault that other lints report.
fn depends_only_on_items(tester: GateTester<'_>, gate: &Formula) -> bool {
    gate.effects.asks()
        && gate.effects.inputs.is_empty()
        && !tester.questions(gate).asks_status
        && tester.passing_player(gate, &|_| ENDLESS).is_some()
}

fn is_in_a_script(pack: &Pack<'_>, name: &str) -> bool {
    let quoted = format!("\"{name}\"");
    let mut files = BTreeSet::new();
    let origins = pack.checked.functions.iter().map(|function| function.span);
    origins
        .filter(|origin| files.insert(origin.file))
        .any(|origin| pack.checked.sources.text(origin).content.contains(&quoted))
}
