//! Items that can be made only from each other.

use lootsmith_core::model::{Id, Recipe};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;
use crate::shared::recipe_graph;

const MOST_NAMES_SHOWN: usize = 30;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let recipes = &pack.model.recipes;
    let obtainable = obtainable_items(pack);
    let links = recipes
        .iter()
        .flat_map(recipe_graph::links)
        .filter(|link| !obtainable[link.output.index()] && !obtainable[link.ingredient.index()]);
    // An item that only needs one from a cycle is not reported, because that is the same fault.
    for cycle in recipe_graph::components(links).iter().filter(|component| component.has_cycle) {
        if let Some(recipe) =
            recipes.iter().find(|recipe| cycle.items.binary_search(&recipe.output.item).is_ok())
        {
            found.push(report(pack.model, &cycle.items, recipe));
        }
    }
}

/// By item. An item that no recipe makes counts as obtainable, because it may come from the game.
fn obtainable_items(pack: &Pack<'_>) -> Vec<bool> {
    let model = pack.model;
    let mut obtainable = vec![true; model.items.len()];
    let mut recipes_using: Vec<Vec<&Recipe>> = vec![Vec::new(); model.items.len()];
    for recipe in &model.recipes {
        let item = recipe.output.item;
        obtainable[item.index()] =
            pack.reach().items.contains(&item) || pack.script_may_name(model.items.name(item));
        for link in recipe_graph::links(recipe) {
            recipes_using[link.ingredient.index()].push(recipe);
        }
    }
    let mut pending: Vec<_> = model.recipes.iter().collect();
    while let Some(recipe) = pending.pop() {
        let output = recipe.output.item.index();
        let is_obtainable = |item: &ItemId| obtainable[item.index()];
        let can_craft =
            recipe.ingredients.iter().all(|ingredient| ingredient.choices.iter().any(is_obtainable));
        if can_craft && !obtainable[output] {
            obtainable[output] = true;
            pending.extend(&recipes_using[output]);
        }
    }
    obtainable
}

fn report(model: &Model, items: &[ItemId], recipe: &Recipe) -> Diagnostic {
    let names: Vec<_> = items.iter().take(MOST_NAMES_SHOWN).map(|item| model.items.name(*item)).collect();
    let message = match names[..] {
        [name] => format!("{name} is made only from itself, so no player can get the first one"),
        _ => {
            format!("{} are made only from each other, so no player can get the first one", names.join(", "))
        }
    };
    let help = "let one of them drop, or give it a recipe from other items; if the game gives it, allow \"unobtainable-item\" here";
    Diagnostic::warning(Code::UnobtainableItem, recipe.origin, message).help(help)
}
