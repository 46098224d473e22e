//! Recipes with a fixed result. For special, brewing and modded recipes, only the results are noted.

mod grid;
mod ingredients;
mod results;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::minecraft::Smelted;
use lootsmith_core::model::{Recipe, ReplacedRecipe, UnreadRecipe};
use lootsmith_core::{ItemId, Stack};
use lootsmith_diagnostics::{Code, Help, closest, quoted};
use lootsmith_source::json::JsonValue;

use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::json::SpannedText;
use crate::read::reader::Reader;
use crate::vocabulary::changes;
use crate::vocabulary::recipes::{self, FURNACE, RecipeType};

/// Each mod has its own keys. These are the usual ones for what a recipe makes.
const RESULT_KEYS_OF_MODS: [&str; 4] = ["result", "results", "output", "outputs"];

impl Reader<'_> {
    pub fn read_recipes(&mut self) {
        let mut smelting = BTreeMap::new();
        for id in self.resources.ids(ResourceKind::Recipe) {
            let Some(file) = self.resources.in_effect(ResourceKind::Recipe, id) else { continue };
            let (recipe, _) = self.in_file(file, |reader, root| reader.recipe(id, root, &mut smelting));
            for old in self.resources.definitions(ResourceKind::Recipe, id).iter().rev().skip(1).rev() {
                self.note_replaced_recipe(old.document.root(), file.document.root(), recipe.as_ref());
            }
            self.model.recipes.extend(recipe);
        }
        self.smelting = smelting.into();
    }

    /// A recipe for the furnace is also added to `smelting`.
    fn recipe(
        &mut self,
        id: &str,
        file: JsonValue<'_>,
        smelting: &mut BTreeMap<ItemId, Smelted>,
    ) -> Option<Recipe> {
        let recipe = self.loaded_recipe(file)?;
        let type_id = self.required_text(recipe, "type")?;
        let Some(recipe_type) = self.recipe_type(type_id) else {
            self.note_unread_recipe(
                recipe,
                &format!("recipes of type {} are not read", quoted(short_id(type_id.text))),
            );
            return None;
        };
        let doubt_about_loading = self.notes.doubts.first().map(|doubt| doubt.what.clone());
        let known_keys = [recipes::SHARED_KEYS, recipe_type.slot_keys, recipe_type.other_keys].concat();
        self.check_keys(recipe, "this recipe", &known_keys);

        let result = self.recipe_result(recipe_type, recipe);
        let arrangement = self.arrangement(id, recipe_type, recipe)?;
        let result = result?;
        if recipe_type.station == FURNACE {
            self.add_smelting(id, &arrangement.slots, &result, doubt_about_loading.clone(), smelting);
        }
        if let Some(what) = doubt_about_loading {
            self.note_unread_recipe(
                recipe,
                &format!("a mod loader decides {what}, and so whether this recipe exists"),
            );
            return None;
        }
        Some(Recipe {
            origin: recipe.span(),
            id: Some(id.to_owned()),
            output: Stack { item: result.item, count: result.count },
            unknown_ingredient: self.notes.unknown_ingredient.take(),
            ingredients: ingredients::count_equal_slots(arrangement.slots),
            station: Some(recipe_type.station.to_owned()),
            shape: arrangement.shape,
            when: None,
        })
    }

    fn add_smelting(
        &mut self,
        id: &str,
        slots: &[Vec<ItemId>],
        result: &Smelted,
        doubt: Option<Arc<str>>,
        smelting: &mut BTreeMap<ItemId, Smelted>,
    ) {
        if self.notes.has_unknown_choices {
            self.smelting_doubt
                .get_or_insert_with(|| format!("all the items that the recipe {id} smelts").into());
        }
        for &item in slots.iter().flatten() {
            let has_rival =
                smelting.get(&item).is_some_and(|other| other.item != result.item || other.doubt.is_some());
            let rivalry =
                has_rival.then(|| format!("which recipe smelts {}", self.model.items.name(item)).into());
            smelting.insert(item, Smelted { doubt: rivalry.or(doubt.clone()), ..result.clone() });
        }
    }

    /// Of Forge's conditional recipe, the first choice whose conditions pass.
    fn loaded_recipe<'j>(&mut self, file: JsonValue<'j>) -> Option<JsonValue<'j>> {
        let recipe = self.if_loaded(file, Place::RecipeOrAdvancement)?;
        if recipe.text_of("type") != Some("forge:conditional") {
            return Some(recipe);
        }
        recipe
            .list("recipes")
            .find_map(|choice| self.if_loaded(choice, Place::RecipeOrAdvancement))?
            .get("recipe")
    }

    fn recipe_type(&mut self, id: SpannedText<'_>) -> Option<&'static RecipeType> {
        let name = short_id(id.text);
        self.check_version(name, changes::RECIPE_TYPES, id.span);
        let known = recipes::TYPES.iter().find(|known| known.name == name);
        if known.is_none()
            && !name.contains(':')
            && !recipes::UNREAD_TYPES.iter().any(|start| name.starts_with(start))
        {
            let meant = closest(name, recipes::TYPES.iter().map(|known| known.name)).map(full_id);
            let is_refused = meant.is_some() || self.version.is_fully_known();
            let help = Help::suggest_or(meant.as_deref(), "a mod's type needs the mod's namespace");
            self.report(
                is_refused,
                Code::UnknownChoice,
                id.span,
                format!("Minecraft has no such type of recipe: {}", quoted(id.text)),
                help,
            );
        }
        known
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
        let results = RESULT_KEYS_OF_MODS
            .into_iter()
            .filter_map(|key| recipe.get(key))
            .flat_map(JsonValue::one_or_many);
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
