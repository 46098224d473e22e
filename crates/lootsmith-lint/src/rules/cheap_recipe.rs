//! A recipe that makes a rare drop pointless.

use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Pack;
use super::drop_rates::DropRates;

/// A drop is rare from this many events on.
const RARE_EVENTS: f64 = 100.0;
/// A recipe is cheap at this fraction of the drop's cost.
const CHEAP: f64 = 0.1;

pub(super) fn check(pack: &Pack<'_>, rates: &mut DropRates<'_>, found: &mut Vec<Diagnostic>) {
    for recipe in pack.model.recipes.iter().filter(|recipe| recipe.when.is_none()) {
        let item = recipe.output.item;
        if rates.floor(item) * RARE_EVENTS > 1.0 + 1e-9 {
            continue;
        }
        let mut events_for = |item| rates.best(item).map(|(_, rate)| 1.0 / rate.mean);
        let Some(dropping) = events_for(item).filter(|events| *events >= RARE_EVENTS * (1.0 - 1e-9)) else {
            continue;
        };
        // An ingredient that never drops has no known cost, and may be the hard part.
        let costs = recipe
            .ingredients
            .iter()
            .map(|ingredient| Some(events_for(*ingredient.choices.first()?)? * ingredient.amount as f64));
        let Some(crafting) = costs.sum::<Option<f64>>().map(|events| events / recipe.output.count as f64)
        else {
            continue;
        };
        if crafting <= dropping * CHEAP {
            let (name, dropping, crafting) =
                (quoted(pack.model.items.name(item)), significant(dropping, 3), significant(crafting, 3));
            let message =
                format!("{name} takes {dropping} events to drop, but its ingredients take only {crafting}");
            found.push(
                Diagnostic::advice(Code::CheapRecipe, recipe.origin, message)
                    .help("raise the recipe's cost, or the drop's chance"),
            );
        }
    }
}
