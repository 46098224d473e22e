//! Two recipes that a crafting grid cannot tell apart.

use std::collections::HashMap;

use lootsmith_core::Model;
use lootsmith_diagnostics::{Code, Diagnostic};

pub fn check(model: &Model, found: &mut Vec<Diagnostic>) {
    let mut firsts = HashMap::new();
    for recipe in model
        .recipes
        .iter()
        .filter(|recipe| recipe.ingredients.iter().all(|ingredient| !ingredient.choices.is_empty()))
    {
        let mut ingredients: Vec<_> = recipe.ingredients.iter().collect();
        ingredients.sort();
        let key = (ingredients, &recipe.station, &recipe.shape, recipe.when.as_ref().map(|when| &when.text));
        let first = *firsts.entry(key).or_insert(recipe);
        if first.origin != recipe.origin {
            let [this, that] = [recipe, first].map(|recipe| model.items.name(recipe.output.item));
            let message = format!(
                "this recipe for {this} takes the same ingredients as one for {that}, so only one can be made"
            );
            let diagnostic = Diagnostic::warning(Code::ShadowedRecipe, recipe.origin, message)
                .related(first.origin, "the other recipe");
            found.push(diagnostic.help("change an ingredient, or craft one of them at another station"));
        }
    }
}
