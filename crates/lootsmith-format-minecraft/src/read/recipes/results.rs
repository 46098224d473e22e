//! What a recipe makes.

use lootsmith_core::model::minecraft::{ComponentChange, Smelted};
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;

use crate::ids::AIR;
use crate::read::reader::Reader;
use crate::versions::{V1_20_5, V26_1};
use crate::vocabulary::recipes::RecipeType;
use crate::vocabulary::{changes, items};

const MAX_COUNT: f64 = 1e9;

impl Reader<'_> {
    pub(super) fn recipe_result(
        &mut self,
        recipe_type: &RecipeType,
        recipe: JsonValue<'_>,
    ) -> Option<Smelted> {
        let result = self.required(recipe, "result")?;
        let is_transmute = recipe_type.name == "crafting_transmute";
        // A transmutation without a result keeps the item of its input, as when a map is copied.
        if is_transmute && super::result_id(result).is_none() {
            return None;
        }
        let has_one_ingredient = recipe_type.slot_keys == ["ingredient"];
        let may_be_bare = is_transmute
            || !self.version.is_before(V26_1)
            || (has_one_ingredient && !self.version.is_at_least(V1_20_5));
        let mut id = Some(result);
        if result.is_object() {
            self.check_key_versions(result, changes::RECIPE_RESULT_KEYS);
            id = self.required_current(result, &["id", "item"], changes::RECIPE_RESULT_KEYS);
        } else if !may_be_bare {
            let key = if self.version.is_before(V1_20_5) { "item" } else { "id" };
            let help = format!("write {{\"{key}\": {}}}", result.raw());
            self.error(
                Code::WrongType,
                result.span(),
                "in this game version, this result must be an object",
                help,
            );
        }
        let name = self.text(id)?;
        let item = self.item(name.text, name.span);
        if self.model.items.name(item) == AIR {
            self.error(
                Code::UnknownItem,
                name.span,
                "a recipe cannot make air",
                "to remove a recipe, use \"filter\" in pack.mcmeta",
            );
        }

        let is_cooked = has_one_ingredient && recipe_type.name != "stonecutting";
        let mut count = result.get("count").filter(|_| !is_cooked || !self.version.is_before(V26_1));
        if recipe_type.name == "stonecutting" && self.version.is_before(V1_20_5) {
            self.text(Some(result));
            count = self.required(recipe, "count");
        } else if recipe_type.name == "stonecutting" && !result.is_object() {
            count = recipe.get("count").filter(|_| !self.version.is_at_least(V1_20_5));
        }
        let components = self.get_current(result, "components", changes::RECIPE_RESULT_KEYS);
        let components = components.map_or(Vec::new(), |components| self.components(components));
        let result = Smelted {
            item,
            count: self.number(count).unwrap_or(1.0).clamp(1.0, MAX_COUNT) as u64,
            components,
            doubt: None,
        };
        if let Some(count) = count.filter(|_| self.version.is_at_least(V1_20_5)) {
            self.check_count(count, &result);
        }
        Some(result)
    }

    fn check_count(&mut self, count: JsonValue<'_>, result: &Smelted) {
        let own_size = result.components.iter().find_map(|change| match change {
            ComponentChange::StackSize(size) => Some(*size),
            _ => None,
        });
        let of_item = self.model.items.name(result.item).strip_prefix("minecraft:").map(items::stack_size);
        let most = own_size.or(of_item).unwrap_or(items::LARGEST_STACK_SIZE);
        if let Some(number) = count.number().filter(|number| !(1.0..=most as f64).contains(number)) {
            let message = format!("the count of this result is from 1 to {most}, and this is {number}");
            self.error(Code::OutOfRange, count.span(), message, "a recipe makes at most one stack");
        }
    }
}
