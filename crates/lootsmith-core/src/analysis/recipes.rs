//! Recipes in words, and how they differ between two versions of a pack.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::model::{Model, Recipe};

#[derive(Serialize)]
pub struct RecipeChange {
    pub item: String,
    /// The recipes that are gone, and those that are new.
    pub before: Vec<String>,
    pub after: Vec<String>,
}

pub(super) fn recipe_changes(old: &Model, new: &Model) -> Vec<RecipeChange> {
    let mut by_item = BTreeMap::<&str, [BTreeSet<String>; 2]>::new();
    for (side, model) in [old, new].into_iter().enumerate() {
        for recipe in &model.recipes {
            by_item.entry(model.items.name(recipe.output.item)).or_default()[side]
                .insert(describe_recipe(model, recipe));
        }
    }
    let change = |(item, [before, after]): (&str, [BTreeSet<String>; 2])| {
        let only = |these: &BTreeSet<String>, those| these.difference(those).cloned().collect();
        (before != after).then(|| RecipeChange {
            item: item.to_owned(),
            before: only(&before, &after),
            after: only(&after, &before),
        })
    };
    by_item.into_iter().filter_map(change).collect()
}

/// `2 clover + 1 iron → 1 charm, at anvil`
pub fn describe_recipe(model: &Model, recipe: &Recipe) -> String {
    let describe = |ingredient: &crate::model::Ingredient| {
        let mut names: Vec<_> = ingredient.choices.iter().map(|item| model.items.name(*item)).collect();
        names.sort_unstable();
        match names[..] {
            [] => ("of something unknown".to_owned(), ingredient.amount),
            [first, _, _, _, ..] => {
                (format!("{first} or any of {} others", names.len() - 1), ingredient.amount)
            }
            _ => (names.join(" or "), ingredient.amount),
        }
    };
    let mut ingredients: Vec<_> = recipe.ingredients.iter().map(describe).collect();
    ingredients.sort();
    let ingredients: Vec<_> = ingredients.iter().map(|(name, amount)| format!("{amount} {name}")).collect();
    let mut text = format!(
        "{} → {} {}",
        ingredients.join(" + "),
        recipe.output.count,
        model.items.name(recipe.output.item)
    );
    text.extend(recipe.station.iter().map(|station| format!(", at {station}")));
    text.extend(recipe.when.iter().map(|when| format!(", when {}", when.text)));
    text
}
