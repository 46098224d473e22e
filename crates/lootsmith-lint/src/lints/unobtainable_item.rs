//! Items that are needed to get each other, or whose recipes need more of an item than ever drops.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::analysis::supply::{GateTester, Lack, Maker, Need, Role, Supply};
use lootsmith_core::{ItemId, Model, Scenario};
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, Span};

use crate::pack::Pack;
use crate::shared::makers;
use crate::shared::recipe_graph::{self, MadeFrom};

const MOST_NAMES_SHOWN: usize = 30;
const ALLOW_HELP: &str = "if the game gives it, allow \"unobtainable-item\" here";

/// Something that a recipe or a row of an unobtainable item needs, and cannot get.
struct Missing {
    origin: Span,
    need: Need,
}

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    if model.recipes.is_empty() {
        return;
    }
    let scenario = Scenario::new(model);
    let tester = GateTester { model, scenario: &scenario };
    let makers = makers::all(pack, tester);
    let supply = Supply::new(tester, &makers);
    let missing = missing_by_item(&supply, &makers);

    // An item that only needs an unobtainable one is not reported, because that is the same fault.
    let mut links = Vec::new();
    for (&output, missing) in &missing {
        links.extend(missing.iter().map(|missing| MadeFrom { output, ingredient: missing.need.item }));
        if let Some(scarce) = missing.iter().find(|missing| supply.of(missing.need.item) > 0) {
            found.push(report_shortage(model, output, scarce, supply.of(scarce.need.item)));
        }
    }
    let crafted: BTreeSet<_> = model.recipes.iter().map(|recipe| recipe.output.item).collect();
    for cycle in recipe_graph::components(links.into_iter()).iter().filter(|component| component.has_cycle) {
        // A row that drops only for owners of its item is a common design. The game gives the first one.
        if cycle.items.iter().any(|item| crafted.contains(item)) {
            found.extend(report_cycle(model, &cycle.items, &missing));
        }
    }
}

fn missing_by_item(supply: &Supply<'_>, makers: &[Maker<'_>]) -> BTreeMap<ItemId, Vec<Missing>> {
    let mut missing = BTreeMap::<_, Vec<_>>::new();
    for maker in makers.iter().filter(|maker| supply.of(maker.output.item) == 0) {
        for lack in supply.lacks(maker) {
            if let Lack::Item(need) = lack {
                missing.entry(maker.output.item).or_default().push(Missing { origin: maker.origin, need });
            }
        }
    }
    missing
}

fn report_shortage(model: &Model, item: ItemId, scarce: &Missing, most: u64) -> Diagnostic {
    let message = format!(
        "{} needs {}, but a player can get only {}",
        model.items.name(item),
        scarce.need.describe(model),
        grouped(most)
    );
    let help = format!("ask for fewer, or add a drop without \"once\": \"player\"; {ALLOW_HELP}");
    Diagnostic::warning(Code::UnobtainableItem, scarce.origin, message).help(help)
}

/// `items` is sorted.
fn report_cycle(
    model: &Model,
    items: &[ItemId],
    missing: &BTreeMap<ItemId, Vec<Missing>>,
) -> Option<Diagnostic> {
    let mut origins = BTreeSet::new();
    // A station or a gate is easy to overlook, so the message names it.
    let mut prerequisite = None;
    for item in items {
        for link in &missing[item] {
            origins.insert(link.origin);
            let is_ingredient = matches!(link.need.role, Role::Ingredient { .. });
            if !is_ingredient && items.binary_search(&link.need.item).is_ok() {
                prerequisite.get_or_insert((*item, link));
            }
        }
    }
    let mut names: Vec<_> = items.iter().take(MOST_NAMES_SHOWN).map(|item| model.items.name(*item)).collect();
    if items.len() > MOST_NAMES_SHOWN {
        names.push("…");
    }
    let names = names.join(", ");
    let is_alone = items.len() == 1;

    let Some((item, link)) = prerequisite else {
        let fault = if is_alone { "is made only from itself" } else { "are made only from each other" };
        let message = format!("{names} {fault}, so no player can get the first one");
        let help = format!("let one of them drop, or give it a recipe from other items; {ALLOW_HELP}");
        return Some(Diagnostic::warning(Code::UnobtainableItem, *origins.first()?, message).help(help));
    };
    let fault = if is_alone { "is needed to get itself" } else { "are needed to get each other" };
    let message = format!(
        "{names} {fault}, so no player can get the first one: {} needs {}",
        model.items.name(item),
        link.need.describe(model)
    );
    let help = format!(
        "add a drop or a recipe for {} that does not need it; {ALLOW_HELP}",
        model.items.name(link.need.item)
    );
    Some(Diagnostic::warning(Code::UnobtainableItem, link.origin, message).help(help))
}
