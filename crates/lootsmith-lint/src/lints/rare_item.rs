//! An item that takes very long to get, with nothing to limit a player's bad luck.

use std::collections::BTreeSet;

use lootsmith_diagnostics::wording::one_in;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

/// A little under 1 in 1000, so that rounding does not report an item of exactly that chance.
const RARE: f64 = 1.0 / 1000.0 * (1.0 - 1e-9);

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let rates = pack.drop_rates();
    let crafted: BTreeSet<_> = pack.model.recipes.iter().map(|recipe| recipe.output.item).collect();
    for (id, name, item) in pack.model.items.iter() {
        if rates.least_chance(id) >= RARE || rates.has_pity(id) || crafted.contains(&id) {
            continue;
        }
        if let Some(best) = pack.best_event(id)
            && best.rate.chance < RARE
        {
            let message = format!(
                "{} takes {} {} events on average, and has neither pity nor a recipe",
                quoted(name),
                one_in(best.rate.chance),
                pack.model.tables.name(best.table)
            );
            let help =
                "one player in twenty will need three times as many; add \"pity\" to its row, or a recipe";
            found.push(Diagnostic::advice(Code::RareItem, item.origin, message).help(help));
        }
    }
}
