//! Two recipes that a crafting grid cannot tell apart.

use std::collections::HashMap;

use lootsmith_core::model::{Ingredient, Recipe};
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;

/// All that decides whether a recipe applies.
#[derive(PartialEq, Eq, Hash)]
struct Requirements<'a> {
    ingredients: Vec<&'a Ingredient>,
    station: Option<&'a str>,
    shape: Option<&'a str>,
    when: Option<&'a str>,
}

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let items = &pack.model.items;
    let mut first_recipes = HashMap::new();
    for recipe in &pack.model.recipes {
        let Some(requirements) = requirements(recipe) else { continue };
        let first = *first_recipes.entry(requirements).or_insert(recipe);
        if first.origin != recipe.origin {
            let message = format!(
                "this recipe for {} takes the same ingredients as one for {}, so only one can be made",
                items.name(recipe.output.item),
                items.name(first.output.item)
            );
            let diagnostic = Diagnostic::warning(Code::ShadowedRecipe, recipe.origin, message)
                .related(first.origin, "the other recipe")
                .help("change an ingredient, or craft one of them at another station");
            found.push(diagnostic);
        }
    }
}

/// `None` if the files do not tell what an ingredient is.
fn requirements(recipe: &Recipe) -> Option<Requirements<'_>> {
    if recipe.has_unknown_ingredient() {
        return None;
    }
    let mut ingredients: Vec<_> = recipe.ingredients.iter().collect();
    ingredients.sort();
    Some(Requirements {
        ingredients,
        station: recipe.station.as_deref(),
        shape: recipe.shape.as_deref(),
        when: recipe.when.as_ref().map(|when| &*when.text),
    })
}
