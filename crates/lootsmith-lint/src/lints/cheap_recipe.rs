//! A recipe that makes a rare drop pointless.

use lootsmith_core::ItemId;
use lootsmith_core::model::Recipe;
use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

/// A drop is rare from this many events on.
const RARE_EVENTS: f64 = 100.0;
/// A recipe is cheap at this fraction of the drop's cost.
const CHEAP: f64 = 0.1;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for recipe in pack.model.recipes.iter().filter(|recipe| recipe.when.is_none()) {
        let item = recipe.output.item;
        if pack.drop_rates().least_chance(item) * RARE_EVENTS > 1.0 + 1e-9 {
            continue;
        }
        let Some(dropping) = events_to_drop(pack, item) else { continue };
        if dropping < RARE_EVENTS * (1.0 - 1e-9) {
            continue;
        }
        let Some(crafting) = events_to_craft(pack, recipe) else { continue };
        if crafting <= dropping * CHEAP {
            let message = format!(
                "{} takes {} events to drop, but its ingredients take only {}",
                quoted(pack.model.items.name(item)),
                significant(dropping, 3),
                significant(crafting, 3)
            );
            let help = "raise the recipe's cost, or the drop's chance";
            found.push(Diagnostic::advice(Code::CheapRecipe, recipe.origin, message).help(help));
        }
    }
}

fn events_to_drop(pack: &Pack<'_>, item: ItemId) -> Option<f64> {
    Some(1.0 / pack.best_event(item)?.rate.mean)
}

/// `None` if an ingredient never drops, or runs out. Its cost is then not known, and it may be the hard part.
fn events_to_craft(pack: &Pack<'_>, recipe: &Recipe) -> Option<f64> {
    let mut events = 0.0;
    for ingredient in &recipe.ingredients {
        let best = pack.best_event(*ingredient.choices.first()?).filter(|best| !best.runs_out)?;
        events += ingredient.amount as f64 / best.rate.mean;
    }
    Some(events / recipe.output.count as f64)
}
