//! Items that can be made only from each other.

use lootsmith_core::ItemId;
use lootsmith_core::model::Id;
use lootsmith_diagnostics::{Code, Diagnostic};
use petgraph::graph::{DiGraph, NodeIndex};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let (model, recipes) = (pack.model, &pack.model.recipes);
    // An item that nothing makes or drops comes from the game.
    let mut obtainable = vec![true; model.items.len()];
    let mut users = vec![Vec::new(); model.items.len()];
    for (index, recipe) in recipes.iter().enumerate() {
        let item = recipe.output.item;
        obtainable[item.index()] =
            pack.reach.items.contains(&item) || pack.may_be_computed(model.items.name(item));
        recipe
            .ingredients
            .iter()
            .flat_map(|ingredient| &ingredient.choices)
            .for_each(|item| users[item.index()].push(index));
    }
    let mut pending: Vec<_> = (0..recipes.len()).collect();
    while let Some(recipe) = pending.pop().map(|index| &recipes[index]) {
        let ready = recipe
            .ingredients
            .iter()
            .all(|ingredient| ingredient.choices.iter().any(|item| obtainable[item.index()]));
        if ready && !std::mem::replace(&mut obtainable[recipe.output.item.index()], true) {
            pending.extend(&users[recipe.output.item.index()]);
        }
    }
    let needs = recipes.iter().flat_map(|recipe| {
        recipe
            .ingredients
            .iter()
            .flat_map(|ingredient| &ingredient.choices)
            .map(|item| (recipe.output.item.0, item.0))
    });
    let needs = DiGraph::<(), ()>::from_edges(
        needs.filter(|(output, item)| !obtainable[*output as usize] && !obtainable[*item as usize]),
    );
    // What merely needs an item of the circle is the same fault.
    for mut circle in petgraph::algo::kosaraju_scc(&needs) {
        circle.sort();
        if circle.len() == 1 && !needs.contains_edge(circle[0], circle[0]) {
            continue;
        }
        let names: Vec<_> =
            circle.iter().take(30).map(|node| model.items.name(ItemId::from_index(node.index()))).collect();
        let Some(recipe) = recipes
            .iter()
            .find(|recipe| circle.binary_search(&NodeIndex::new(recipe.output.item.index())).is_ok())
        else {
            continue;
        };
        let message = match names[..] {
            [name] => format!("{name} is made only from itself, so no player can get the first one"),
            _ => format!(
                "{} are made only from each other, so no player can get the first one",
                names.join(", ")
            ),
        };
        let help = "let one of them drop, or give it a recipe from other items; if the game gives it, allow \"unobtainable-item\" here";
        found.push(Diagnostic::warning(Code::UnobtainableItem, recipe.origin, message).help(help));
    }
}
