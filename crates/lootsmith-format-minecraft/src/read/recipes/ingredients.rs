//! What a recipe takes, and how that is arranged.

use std::collections::BTreeMap;

use lootsmith_core::ItemId;
use lootsmith_core::model::Ingredient;
use lootsmith_source::json::JsonValue;

use super::grid;
use crate::layout::ResourceKind;
use crate::read::json::one_or_many;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::vocabulary::recipes::RecipeType;

/// In `crafting_imbue`, the material fills the cells around the source.
const IMBUE_MATERIAL_CELLS: usize = 8;

pub(super) struct Arrangement {
    /// For each filled slot, the items that it accepts.
    pub slots: Vec<Vec<ItemId>>,
    /// Two recipes with the same ingredients can clash only if this is equal. `None` for a shapeless recipe.
    pub shape: Option<String>,
}

/// Slots that accept the same items become one ingredient with an amount.
pub(super) fn count_equal_slots(slots: Vec<Vec<ItemId>>) -> Vec<Ingredient> {
    let mut amounts = BTreeMap::new();
    for choices in slots {
        *amounts.entry(choices).or_default() += 1;
    }
    amounts.into_iter().map(|(choices, amount)| Ingredient { choices, amount }).collect()
}

impl Reader<'_> {
    pub(super) fn arrangement(
        &mut self,
        id: &str,
        recipe_type: &RecipeType,
        recipe: JsonValue<'_>,
    ) -> Option<Arrangement> {
        match recipe_type.name {
            "crafting_shaped" => {
                let cells = self.grid(recipe)?;
                let shape = grid::shape(&cells)?;
                let slots = cells.into_iter().map(|cell| cell.choices).collect();
                Some(Arrangement { slots, shape: Some(shape) })
            }
            "crafting_shapeless" => {
                let ingredients = self.required_list(recipe, "ingredients");
                let slots =
                    ingredients.into_iter().map(|ingredient| self.ingredient_choices(ingredient)).collect();
                Some(Arrangement { slots, shape: None })
            }
            _ => Some(self.named_slots(id, recipe_type, recipe)),
        }
    }

    /// The items that an ingredient accepts. It is empty if the files cannot tell.
    pub(super) fn ingredient_choices(&mut self, ingredient: JsonValue<'_>) -> Vec<ItemId> {
        let mut choices = Vec::new();
        for option in one_or_many(ingredient) {
            // Only a mod's ingredient has a type.
            if option.get("type").is_some() {
                return Vec::new();
            }
            let names =
                if option.str().is_some() { Some(option) } else { option.get("item").or(option.get("tag")) };
            let Some(names) = names else { return Vec::new() };
            let syntax = if option.get("tag").is_some() { IdSyntax::TagsOnly } else { IdSyntax::IdsOrTags };
            for id in self.id_set(ResourceKind::ItemTag, names, syntax).ids {
                choices.push(self.unchecked_item(&id));
            }
        }
        choices.sort();
        choices.dedup();
        choices
    }

    /// For a recipe with a key for each slot, such as `base` and `addition`.
    fn named_slots(&mut self, id: &str, recipe_type: &RecipeType, recipe: JsonValue<'_>) -> Arrangement {
        let mut slots = Vec::new();
        for key in recipe_type.slot_keys {
            if let Some(ingredient) = recipe.get(key) {
                slots.push(self.ingredient_choices(ingredient));
            }
        }
        let shape = match recipe_type.name {
            // A stonecutter lets the player choose among its results, so its recipes never clash.
            "stonecutting" => id.to_owned(),
            type_name => format!("{type_name} {slots:?}"),
        };
        if recipe_type.name == "crafting_imbue"
            && let Some(material) = slots.pop()
        {
            slots.extend(vec![material; IMBUE_MATERIAL_CELLS]);
        }
        Arrangement { slots, shape: Some(shape) }
    }
}
