//! An item that takes very long to get, with nothing to cap a player's bad luck.

use std::collections::BTreeSet;

use lootsmith_core::model::Id;
use lootsmith_diagnostics::wording::one_in;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Pack;
use super::drop_rates::DropRates;

const RARE: f64 = 1.0 / 1000.0 * (1.0 - 1e-9);

pub(super) fn check(pack: &Pack<'_>, rates: &mut DropRates<'_>, found: &mut Vec<Diagnostic>) {
    let crafted: BTreeSet<_> = pack.model.recipes.iter().map(|recipe| recipe.output.item).collect();
    for (id, name, item) in pack.model.items.iter() {
        if rates.floor(id) >= RARE || rates.pitied[id.index()] || crafted.contains(&id) {
            continue;
        }
        if let Some((table, rate)) = rates.best(id).filter(|(_, rate)| rate.chance < RARE) {
            let (table, wait) = (pack.model.tables.name(table), one_in(rate.chance));
            let message = format!(
                "{} takes {wait} {table} events on average, and has neither pity nor a recipe",
                quoted(name)
            );
            let help =
                "one player in twenty will need three times as many; add \"pity\" to its row, or a recipe";
            found.push(Diagnostic::advice(Code::RareItem, item.origin, message).help(help));
        }
    }
}
