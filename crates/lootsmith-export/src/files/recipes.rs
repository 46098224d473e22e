//! Recipes, as shapeless ones for the crafting table.

use std::collections::BTreeSet;

use lootsmith_core::model::{Model, Recipe};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format_minecraft::game_facts::full_id;
use serde_json::{Map, Value, json};

use super::Files;
use crate::Game;
use crate::ids::{Ids, path_of};
use crate::items::{DATA_KEY, Form, Forms};

const GRID_SLOTS: u64 = 9;

/// The recipes that the game can express.
pub(crate) struct Recipes<'a> {
    list: Vec<(&'a Recipe, Value)>,
    /// Of their ingredients and results.
    pub forms: Forms,
}

impl<'a> Recipes<'a> {
    /// The others get a warning.
    pub fn new(model: &'a Model, game: Game, found: &mut Vec<Diagnostic>) -> Self {
        let mut recipes = Self { list: Vec::new(), forms: Forms::new() };
        let mut used_ingredients = BTreeSet::new();
        for recipe in &model.recipes {
            let json = recipe_json(model, recipe, game).and_then(|json| {
                let is_new = used_ingredients.insert(sorted_ingredients(&json));
                is_new.then_some(json).ok_or_else(|| "an earlier recipe has the same ingredients".to_owned())
            });
            match json {
                Ok(json) => {
                    let items = recipe.choices().chain([recipe.output.item]);
                    recipes.forms.extend(items.filter_map(|item| Some((item, Form::of(model, item).ok()?))));
                    recipes.list.push((recipe, json));
                }
                Err(reason) => {
                    let output = quoted(model.items.name(recipe.output.item));
                    let subject = recipe
                        .id
                        .as_deref()
                        .map_or(format!("for {output}"), |id| format!("{} for {output}", quoted(id)));
                    let message = format!("the recipe {subject} is not exported: {reason}");
                    let help = "a recipe of the game makes one stack from one to nine plain items, at a crafting table and with no condition";
                    found.push(Diagnostic::warning(Code::NotExported, recipe.origin, message).help(help));
                }
            }
        }
        recipes
    }
}

/// Gives the number of recipes.
pub(crate) fn add_recipes(files: &mut Files, model: &Model, recipes: &Recipes<'_>, namespace: &str) -> usize {
    let mut names = Vec::new();
    for (recipe, _) in &recipes.list {
        // With the namespace of its result, a recipe could replace one of the game's by accident.
        let output = model.items.name(recipe.output.item).rsplit(':').next();
        names.push(recipe.id.as_deref().or(output).unwrap_or_default());
    }
    for ((_, json), id) in recipes.list.iter().zip(Ids::new(namespace).for_all(&names)) {
        files.add(path_of("recipe", &id), json);
    }
    names.len()
}

fn sorted_ingredients(recipe: &Value) -> Vec<String> {
    let mut ingredients: Vec<_> =
        recipe["ingredients"].as_array().into_iter().flatten().map(Value::to_string).collect();
    ingredients.sort();
    ingredients
}

/// The error says why the game cannot express it.
fn recipe_json(model: &Model, recipe: &Recipe, game: Game) -> Result<Value, String> {
    if recipe.when.is_some() {
        return Err("it has a \"when\"".to_owned());
    }
    if let Some(station) =
        recipe.station.as_deref().filter(|station| full_id(station) != "minecraft:crafting_table")
    {
        return Err(format!("its station is {}, and not \"crafting_table\"", quoted(station)));
    }
    let count = recipe.ingredients.iter().map(|ingredient| ingredient.amount).fold(0, u64::saturating_add);
    if !(1..=GRID_SLOTS).contains(&count) {
        return Err(format!("it has {count} ingredients"));
    }
    let mut ingredients = Vec::new();
    for (ingredient, item) in recipe.ingredients.iter().zip(recipe.choices()) {
        let Some(form) =
            Form::of(model, item).ok().filter(|form| !form.is_custom && form.components.is_empty())
        else {
            return Err(format!(
                "its ingredient {} is not a plain item of the game",
                quoted(model.items.name(item))
            ));
        };
        ingredients.extend((0..ingredient.amount).map(|_| game.ingredient(&form.base)));
    }
    Ok(
        json!({"type": "minecraft:crafting_shapeless", "ingredients": ingredients, "result": result(model, recipe, game)?}),
    )
}

fn result(model: &Model, recipe: &Recipe, game: Game) -> Result<Value, String> {
    let output = recipe.output;
    let form = Form::of(model, output.item).map_err(|refusal| refusal.message)?;
    let size = form.stack_size();
    let mut components: Map<_, _> =
        form.components.into_iter().map(|(key, value)| (full_component_id(&key), value)).collect();
    if output.count > size {
        return Err(format!("it makes {}, and one slot holds only {size}", output.count));
    }
    let mut result = json!({"id": form.base, "count": output.count});
    if form.is_custom {
        if let Some(name) = &form.name {
            components.insert("minecraft:item_name".to_owned(), game.text_in_component(name));
        }
        let Value::Object(data) = components.entry("minecraft:custom_data").or_insert_with(|| json!({}))
        else {
            return Err("the \"custom_data\" of its result is not a JSON object".to_owned());
        };
        data.insert(DATA_KEY.to_owned(), json!({"id": model.items.name(output.item)}));
    }
    if !components.is_empty() {
        result["components"] = json!(components);
    }
    Ok(result)
}

/// A `!` before it removes the component.
fn full_component_id(key: &str) -> String {
    key.strip_prefix('!').map_or_else(|| full_id(key), |removed| format!("!{}", full_id(removed)))
}
