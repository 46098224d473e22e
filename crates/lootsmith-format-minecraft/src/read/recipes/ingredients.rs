//! What a recipe takes, and how that is arranged.

use std::collections::BTreeMap;

use lootsmith_core::ItemId;
use lootsmith_core::model::Ingredient;
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::{JsonValue, Member};

use super::grid;
use crate::ids::{AIR, full_id, short_id};
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::versions::V1_21_2;
use crate::vocabulary::recipes::{GRID_SIZE, RecipeType};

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
                if let Some(list) = recipe.get("ingredients").filter(|list| list.is_array())
                    && !(1..=GRID_SIZE * GRID_SIZE).contains(&ingredients.len())
                {
                    let message = format!(
                        "a shapeless recipe has 1 to 9 ingredients, and this has {}",
                        ingredients.len()
                    );
                    self.error(
                        Code::OutOfRange,
                        list.span(),
                        message,
                        "each ingredient fills one cell of the grid",
                    );
                }
                let slots =
                    ingredients.into_iter().map(|ingredient| self.ingredient_choices(ingredient)).collect();
                Some(Arrangement { slots, shape: None })
            }
            _ => Some(self.named_slots(id, recipe_type, recipe)),
        }
    }

    /// The items that an ingredient accepts. It is empty if the files cannot tell.
    pub(super) fn ingredient_choices(&mut self, ingredient: JsonValue<'_>) -> Vec<ItemId> {
        if ingredient.is_array() && ingredient.count() == 0 {
            self.error(
                Code::OutOfRange,
                ingredient.span(),
                "this list of choices is empty",
                "name at least one item",
            );
        }
        let mut choices = Vec::new();
        let mut unknown = None;
        for option in ingredient.one_or_many() {
            // Only a mod's ingredient has a type.
            let is_of_mod = |member: Member<'_>| {
                member.name.ends_with(":type")
                    || (member.name == "type"
                        && member.value.str().is_some_and(|id| short_id(id).contains(':')))
            };
            if option.members().any(is_of_mod) {
                self.notes.has_unknown_choices = true;
                self.notes.unknown_ingredient.get_or_insert("an ingredient of a type from a mod".into());
                return Vec::new();
            }
            let Some(names) = self.ingredient_names(option, ingredient.is_array()) else { continue };
            let syntax = if option.get("tag").is_some() { IdSyntax::TagsOnly } else { IdSyntax::IdsOrTags };
            let members = self.item_set(names, syntax);
            self.notes.has_unknown_choices |= members.unknown.is_some();
            if names.str().is_some_and(|name| full_id(name) == AIR) {
                self.error(
                    Code::UnknownItem,
                    names.span(),
                    "air cannot be an ingredient",
                    "leave the cell empty, with a space",
                );
            }
            let tag = full_id(names.str().unwrap_or_default().trim_start_matches('#'));
            unknown =
                members.unknown.clone().or_else(|| Some(format!("the tag {tag}, which has no items").into()));
            choices.extend(&members.items);
        }
        if choices.is_empty() {
            self.notes.unknown_ingredient = self.notes.unknown_ingredient.take().or(unknown);
        }
        choices.sort();
        choices.dedup();
        choices
    }

    /// The id of an item or a tag. Before 1.21.2 it is inside an object.
    fn ingredient_names<'j>(&mut self, option: JsonValue<'j>, is_in_list: bool) -> Option<JsonValue<'j>> {
        let Some(name) = option.str() else {
            if self.version.is_at_least(V1_21_2) {
                let message = "from Minecraft 1.21.2, an ingredient is an id, a #tag or a list of ids";
                self.error(
                    Code::VersionMismatch,
                    option.span(),
                    message,
                    "write it like \"minecraft:stick\"",
                );
                return None;
            }
            let value = self.required_current(option, &["item", "tag"], &[]);
            let name = self.text(value)?;
            if option.get("tag").is_none() && name.text.starts_with('#') {
                let help = "put it under \"tag\", without the \"#\"";
                self.error(Code::InvalidId, name.span, "\"item\" cannot name a tag", help);
            }
            return value;
        };
        if self.version.is_before(V1_21_2) {
            let help = match name.strip_prefix('#') {
                Some(tag) => format!("write {{\"tag\": {}}}", quoted(tag)),
                None => format!("write {{\"item\": {}}}", quoted(name)),
            };
            self.error(
                Code::VersionMismatch,
                option.span(),
                "an ingredient that is only an id needs Minecraft 1.21.2 or later",
                help,
            );
        } else if is_in_list && name.starts_with('#') {
            self.error(
                Code::WrongType,
                option.span(),
                "a list of choices cannot hold a tag",
                "make a tag that has all of them",
            );
        }
        Some(option)
    }

    /// For a recipe with a key for each slot, such as `base` and `addition`.
    fn named_slots(&mut self, id: &str, recipe_type: &RecipeType, recipe: JsonValue<'_>) -> Arrangement {
        let mut slots = Vec::new();
        for key in recipe_type.slot_keys {
            // A smithing table can leave a slot empty.
            let is_optional =
                recipe_type.name.starts_with("smithing") && (*key != "base" || recipe.get(key).is_some());
            let ingredient = if is_optional {
                recipe.get(key).filter(|list| !list.is_array() || list.count() > 0)
            } else {
                self.required(recipe, key)
            };
            if let Some(ingredient) = ingredient {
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
