//! Recipes in words, and how they differ between two versions of a pack.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::model::{Ingredient, Model, Recipe};

/// For an ingredient with more choices than this, only the first is named.
const MAX_NAMED_CHOICES: usize = 3;

#[derive(Serialize)]
pub struct RecipeChange {
    pub item: String,
    /// The recipes that are gone.
    pub before: Vec<String>,
    /// The recipes that are new.
    pub after: Vec<String>,
}

/// For example, `2 clover + 1 iron → 1 charm, at anvil`.
pub fn describe_recipe(model: &Model, recipe: &Recipe) -> String {
    // The order of the ingredients means nothing, so sorting makes equal recipes read the same.
    let mut sorted: Vec<&Ingredient> = recipe.ingredients.iter().collect();
    sorted.sort_by_cached_key(|ingredient| (describe_choices(model, ingredient), ingredient.amount));
    let describe =
        |ingredient: &Ingredient| format!("{} {}", ingredient.amount, describe_choices(model, ingredient));
    let ingredients: Vec<String> = sorted.into_iter().map(describe).collect();

    let output = model.items.name(recipe.output.item);
    let mut text = format!("{} → {} {output}", ingredients.join(" + "), recipe.output.count);
    if let Some(station) = &recipe.station {
        text += &format!(", at {station}");
    }
    if let Some(when) = &recipe.when {
        text += &format!(", when {}", when.text);
    }
    text
}

fn describe_choices(model: &Model, ingredient: &Ingredient) -> String {
    let mut names: Vec<_> = ingredient.choices.iter().map(|item| model.items.name(*item)).collect();
    names.sort_unstable();
    if names.is_empty() {
        "of something unknown".to_owned()
    } else if names.len() > MAX_NAMED_CHOICES {
        format!("{} or any of {} others", names[0], names.len() - 1)
    } else {
        names.join(" or ")
    }
}

pub(super) fn recipe_changes(old: &Model, new: &Model) -> Vec<RecipeChange> {
    let mut by_item = BTreeMap::<&str, ItemRecipes>::new();
    for recipe in &old.recipes {
        let recipes = by_item.entry(old.items.name(recipe.output.item)).or_default();
        recipes.old.insert(describe_recipe(old, recipe));
    }
    for recipe in &new.recipes {
        let recipes = by_item.entry(new.items.name(recipe.output.item)).or_default();
        recipes.new.insert(describe_recipe(new, recipe));
    }

    let mut changes = Vec::new();
    for (item, recipes) in by_item {
        if recipes.old != recipes.new {
            changes.push(RecipeChange {
                item: item.to_owned(),
                before: recipes.old.difference(&recipes.new).cloned().collect(),
                after: recipes.new.difference(&recipes.old).cloned().collect(),
            });
        }
    }
    changes
}

/// The recipes for one item in each version, in words.
#[derive(Default)]
struct ItemRecipes {
    old: BTreeSet<String>,
    new: BTreeSet<String>,
}
