//! Recipes with a fixed result. Of special, brewing and modded ones, only what they make is noted.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::{Ingredient, Recipe, ReplacedRecipe, UnreadRecipe};
use lootsmith_core::{ItemId, Stack};
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::keys::one_or_many;
use crate::layout::{Kind, full_id};
use crate::versions;

const SHARED: &str = "type group category result show_notification";
const COOKING: &str = "experience cookingtime";

/// A type's station, its keys that hold ingredients, and its other keys.
fn layout(kind: &str) -> Option<(&'static str, &'static str, &'static str)> {
    Some(match kind {
        "crafting_shaped" => ("crafting table", "", "key pattern"),
        "crafting_shapeless" => ("crafting table", "", "ingredients"),
        "crafting_transmute" => {
            ("crafting table", "input material", "material_count add_material_count_to_result")
        }
        "crafting_dye" => ("crafting table", "target dye", ""),
        "crafting_imbue" => ("crafting table", "source material", ""),
        "smelting" => ("furnace", "ingredient", COOKING),
        "blasting" => ("blast furnace", "ingredient", COOKING),
        "smoking" => ("smoker", "ingredient", COOKING),
        "campfire_cooking" => ("campfire", "ingredient", COOKING),
        "stonecutting" => ("stonecutter", "ingredient", "count"),
        "smithing" | "smithing_transform" => ("smithing table", "template base addition", ""),
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn recipes(&mut self) {
        let mut smelting = BTreeMap::new();
        for (id, versions) in self.resources.all(Kind::Recipe) {
            let Some(((_, document), replaced)) =
                versions.split_last().filter(|((_, document), _)| !document.broken)
            else {
                continue;
            };
            let recipe = self.recipe(id, document.root());
            for (_, old) in replaced {
                let output = old
                    .root()
                    .get("result")
                    .and_then(result_id)
                    .and_then(|id| self.model.items.find(&full_id(id.str()?)));
                let lost = output
                    .filter(|output| recipe.as_ref().is_none_or(|recipe| recipe.output.item != *output));
                self.model.replaced_recipes.extend(lost.map(|output| ReplacedRecipe {
                    output,
                    origin: old.root().span(),
                    replaced_by: document.root().span(),
                }));
            }
            if let Some(recipe) =
                recipe.as_ref().filter(|recipe| recipe.station.as_deref() == Some("furnace"))
            {
                smelting.extend(
                    recipe
                        .ingredients
                        .iter()
                        .flat_map(|ingredient| &ingredient.choices)
                        .map(|item| (*item, recipe.output.item)),
                );
            }
            self.model.recipes.extend(recipe);
        }
        self.smelting = smelting.into();
    }

    fn recipe(&mut self, id: &str, node: JsonValue<'_>) -> Option<Recipe> {
        let kind = node.text_of("type")?.trim_start_matches("minecraft:");
        let Some((station, slots, others)) = layout(kind) else {
            self.note_unread(node, &format!("recipes of type {} are not read", quoted(kind)));
            return None;
        };
        // One with a mod loader's conditions may name items that are not there, and is then not loaded.
        if node.members().any(|member| member.name.ends_with("conditions")) {
            self.note_unread(node, "a mod loader decides whether this recipe exists");
            return None;
        }
        self.check_keys(node, "this recipe", &[SHARED, slots, others]);
        // A transmutation without a result keeps its input's item, as the cloning of a map does.
        let is_fixed = |result: &JsonValue<'_>| kind != "crafting_transmute" || result_id(*result).is_some();
        let result = self.required(node, "result").filter(is_fixed)?;
        self.check_key_versions(result, versions::RECIPE_RESULT);
        let (name, span) = self.text(result_id(result).or(Some(result)))?;
        let count = self
            .figure(result.get("count").or(node.get("count")))
            .map_or(1, |count| count.clamp(1.0, 1e9) as u64);
        let output = Stack { item: self.item(name, span), count };
        let (cells, shape) = match kind {
            "crafting_shaped" => self.grid(node)?,
            "crafting_shapeless" => {
                let list = self.required(node, "ingredients");
                (self.list(list).into_iter().map(|ingredient| self.choices(ingredient)).collect(), None)
            }
            _ => {
                let mut cells: Vec<_> = slots
                    .split(' ')
                    .filter_map(|key| node.get(key))
                    .map(|ingredient| self.choices(ingredient))
                    .collect();
                // A stonecutter lets the player choose among its results. Elsewhere each slot has its own role.
                let shape = if kind == "stonecutting" { id.to_owned() } else { format!("{kind} {cells:?}") };
                if kind == "crafting_imbue" {
                    cells.extend(cells.last().cloned().into_iter().flat_map(|material| vec![material; 7]));
                }
                (cells, Some(shape))
            }
        };
        let mut amounts = BTreeMap::<Vec<ItemId>, u64>::new();
        cells.into_iter().for_each(|choices| *amounts.entry(choices).or_default() += 1);
        let ingredients =
            amounts.into_iter().map(|(choices, amount)| Ingredient { choices, amount }).collect();
        Some(Recipe {
            origin: node.span(),
            id: Some(id.to_owned()),
            output,
            ingredients,
            station: Some(station.to_owned()),
            shape,
            when: None,
        })
    }

    /// Each mod has its own keys, so any id under the usual ones counts.
    fn note_unread(&mut self, node: JsonValue<'_>, reason: &str) {
        let results = ["result", "results", "output", "outputs"].into_iter().filter_map(|key| node.get(key));
        let ids = results.flat_map(one_or_many).filter_map(|result| {
            std::iter::successors(Some(result), |outer| outer.get("id").or(outer.get("item"))).last()?.str()
        });
        for id in ids.map(full_id).collect::<BTreeSet<_>>() {
            let item = self.trusted_item(&id);
            self.model.unread_recipes.push(UnreadRecipe {
                output: item,
                origin: node.span(),
                reason: reason.into(),
            });
        }
    }

    /// The filled cells, and a description that is the same for a pattern and its mirror image.
    fn grid(&mut self, node: JsonValue<'_>) -> Option<(Vec<Vec<ItemId>>, Option<String>)> {
        let (key, pattern) = (self.required(node, "key")?, self.required(node, "pattern")?);
        let symbols: BTreeMap<_, _> = key
            .members()
            .filter_map(|symbol| Some((symbol.name.chars().next()?, self.choices(symbol.value))))
            .collect();
        let mut cells = Vec::new();
        for (line, y) in self.list(Some(pattern)).into_iter().zip(0..) {
            for (symbol, x) in self.text(Some(line))?.0.chars().zip(0..).filter(|(symbol, _)| *symbol != ' ')
            {
                let Some(choices) = symbols.get(&symbol) else {
                    self.error(
                        Code::UnknownName,
                        line.span(),
                        format!("\"key\" has no symbol {}", quoted(&symbol.to_string())),
                        "add it, or use a space for an empty cell",
                    );
                    return None;
                };
                cells.push((y, x, choices.clone()));
            }
        }
        let (top, left, right): (i32, i32, i32) = (
            cells.first()?.0,
            cells.iter().map(|cell| cell.1).min()?,
            cells.iter().map(|cell| cell.1).max()?,
        );
        let image = |column: &dyn Fn(i32) -> i32| {
            let mut image: Vec<_> =
                cells.iter().map(|(y, x, choices)| (y - top, column(*x), choices)).collect();
            image.sort();
            image
        };
        let shape = format!(
            "{:x}",
            std::hash::BuildHasher::hash_one(
                &rustc_hash::FxBuildHasher,
                image(&|x| x - left).min(image(&|x| right - x))
            )
        );
        Some((cells.into_iter().map(|(_, _, choices)| choices).collect(), Some(shape)))
    }

    /// Empty where the files cannot tell.
    fn choices(&mut self, ingredient: JsonValue<'_>) -> Vec<ItemId> {
        let mut choices = Vec::new();
        for option in one_or_many(ingredient) {
            let Some(names) = option
                .str()
                .map(|_| option)
                .or(option.get("item"))
                .or(option.get("tag"))
                .filter(|_| option.get("type").is_none())
            else {
                return Vec::new();
            };
            let found = self.members(Kind::ItemTag, names, option.get("tag").is_some());
            choices.extend(found.members.iter().map(|id| self.trusted_item(id)));
        }
        choices.sort();
        choices.dedup();
        choices
    }
}

fn result_id(result: JsonValue<'_>) -> Option<JsonValue<'_>> {
    result.get("id").or(result.get("item")).or(result.str().map(|_| result))
}
