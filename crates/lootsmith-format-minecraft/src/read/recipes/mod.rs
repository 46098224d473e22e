//! Recipes with a fixed result. For special, brewing and modded recipes, only the results are noted.

mod grid;
mod ingredients;

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::Stack;
use lootsmith_core::model::{Recipe, ReplacedRecipe, UnreadRecipe};
use lootsmith_diagnostics::quoted;
use lootsmith_source::json::JsonValue;

use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::read::json::one_or_many;
use crate::read::reader::Reader;
use crate::vocabulary::changes;
use crate::vocabulary::recipes::{self, FURNACE};

const MAX_RESULT_COUNT: f64 = 1e9;
/// Each mod has its own keys. These are the usual ones for what a recipe makes.
const RESULT_KEYS_OF_MODS: [&str; 4] = ["result", "results", "output", "outputs"];

impl Reader<'_> {
    pub fn read_recipes(&mut self) {
        for id in self.resources.ids(ResourceKind::Recipe) {
            let definitions = self.resources.definitions(ResourceKind::Recipe, id);
            let Some((current, replaced)) = definitions.split_last() else { continue };
            if current.document.broken {
                continue;
            }
            let root = current.document.root();
            let recipe = self.recipe(id, root);
            for old in replaced {
                self.note_replaced_recipe(old.document.root(), root, recipe.as_ref());
            }
            if let Some(recipe) = recipe {
                self.model.recipes.push(recipe);
            }
        }

        let mut smelting = BTreeMap::new();
        for recipe in self.model.recipes.iter().filter(|recipe| recipe.station.as_deref() == Some(FURNACE)) {
            for &item in recipe.ingredients.iter().flat_map(|ingredient| &ingredient.choices) {
                smelting.insert(item, recipe.output.item);
            }
        }
        self.smelting = smelting.into();
    }

    fn recipe(&mut self, id: &str, recipe: JsonValue<'_>) -> Option<Recipe> {
        let type_name = short_id(recipe.text_of("type")?);
        let Some(recipe_type) = recipes::TYPES.iter().find(|known| known.name == type_name) else {
            self.note_unread_recipe(recipe, &format!("recipes of type {} are not read", quoted(type_name)));
            return None;
        };
        // A recipe with a mod loader's conditions may name items that do not exist, and is then not loaded.
        if recipe.members().any(|member| member.name.ends_with("conditions")) {
            self.note_unread_recipe(recipe, "a mod loader decides whether this recipe exists");
            return None;
        }
        let known_keys = [recipes::SHARED_KEYS, recipe_type.slot_keys, recipe_type.other_keys].concat();
        self.check_keys(recipe, "this recipe", &known_keys);

        let output = self.recipe_output(type_name, recipe)?;
        let arrangement = self.arrangement(id, recipe_type, recipe)?;
        Some(Recipe {
            origin: recipe.span(),
            id: Some(id.to_owned()),
            output,
            ingredients: ingredients::count_equal_slots(arrangement.slots),
            station: Some(recipe_type.station.to_owned()),
            shape: arrangement.shape,
            when: None,
        })
    }

    fn recipe_output(&mut self, type_name: &str, recipe: JsonValue<'_>) -> Option<Stack> {
        let result = self.required(recipe, "result")?;
        let id = result_id(result);
        // A transmutation without a result keeps the item of its input, as when a map is copied.
        if type_name == "crafting_transmute" && id.is_none() {
            return None;
        }
        self.check_key_versions(result, changes::RECIPE_RESULT_KEYS);
        let name = self.text(id.or(Some(result)))?;
        let count = self.number(result.get("count").or(recipe.get("count"))).unwrap_or(1.0);
        let item = self.item(name.text, name.span);
        Some(Stack { item, count: count.clamp(1.0, MAX_RESULT_COUNT) as u64 })
    }

    /// Notes what the old recipe made, unless the new one makes the same item.
    fn note_replaced_recipe(&mut self, old: JsonValue<'_>, new: JsonValue<'_>, new_recipe: Option<&Recipe>) {
        let Some(name) = old.get("result").and_then(result_id).and_then(JsonValue::str) else { return };
        let Some(output) = self.model.items.find(&full_id(name)) else { return };
        if new_recipe.is_none_or(|recipe| recipe.output.item != output) {
            self.model.replaced_recipes.push(ReplacedRecipe {
                output,
                origin: old.span(),
                replaced_by: new.span(),
            });
        }
    }

    fn note_unread_recipe(&mut self, recipe: JsonValue<'_>, reason: &str) {
        let results = RESULT_KEYS_OF_MODS.into_iter().filter_map(|key| recipe.get(key)).flat_map(one_or_many);
        let ids: BTreeSet<_> = results.filter_map(innermost_id).map(full_id).collect();
        for id in ids {
            let output = self.unchecked_item(&id);
            self.model.unread_recipes.push(UnreadRecipe {
                output,
                origin: recipe.span(),
                reason: reason.into(),
            });
        }
    }
}

/// A result is an id, or an object with the id under `id` or the older `item`.
fn result_id(result: JsonValue<'_>) -> Option<JsonValue<'_>> {
    if result.str().is_some() { Some(result) } else { result.get("id").or(result.get("item")) }
}

/// Mods may nest the id, as in `{"item": {"id": "diamond"}}`.
fn innermost_id(mut result: JsonValue<'_>) -> Option<&str> {
    while let Some(inner) = result.get("id").or(result.get("item")) {
        result = inner;
    }
    result.str()
}
