//! The functions that change only a stack's components.

use std::sync::Arc;

use lootsmith_core::model::Destination;
use lootsmith_core::model::minecraft::{Affected, ComponentChange, Label, Operation, TextComponent};
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;

use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::versions::{V1_19, V1_21_4, V26_3};
use crate::vocabulary::numbers::NumberKind;
use crate::vocabulary::{changes, containers, registries};

const MODEL_DATA_LISTS: [&str; 4] = ["floats", "flags", "strings", "colors"];

impl Reader<'_> {
    /// `None` if the function changes no property.
    pub(super) fn decoration(&mut self, type_name: &str, function: JsonValue<'_>) -> Option<Operation> {
        let copied = |affected| {
            vec![ComponentChange::Unknown(affected, format!("what {type_name} copies from the world").into())]
        };
        let changes = match type_name {
            "set_name" => self.set_name(function)?,
            "set_potion" => {
                let id = self.required(function, "id")?;
                vec![self.potion(id)?]
            }
            "set_random_potion" => vec![self.set_random_potion(function)],
            "set_custom_model_data" => vec![self.set_custom_model_data(function)?],
            "set_components" => {
                let components = self.required(function, "components")?;
                self.components(components)
            }
            "set_custom_data" => {
                let tag = self.required(function, "tag")?;
                vec![self.custom_data(tag, ComponentChange::MergeData)?]
            }
            "set_nbt" => {
                let tag = self.required(function, "tag")?;
                self.item_nbt(tag)
            }
            "copy_name" => copied(Affected::Label(Label::Name)),
            "copy_custom_data" | "copy_nbt" => copied(Affected::Label(Label::CustomData)),
            "copy_components" => copied(Affected::All),
            _ => {
                self.check_other_function(type_name, function);
                Vec::new()
            }
        };
        (!changes.is_empty())
            .then_some(Operation::Change { changes, must_fit: type_name == "set_components" })
    }

    fn set_name(&mut self, function: JsonValue<'_>) -> Option<Vec<ComponentChange>> {
        self.check_key_versions(function, changes::SET_NAME_KEYS);
        let target = self.get_current(function, "target", changes::SET_NAME_KEYS);
        if let Some(target) = target {
            self.check_id(target, &registries::NAME_TARGETS);
        }
        let name = function.get("name")?;
        if name.str().is_some_and(|text| text.starts_with("{\"")) {
            let message = "this name is plain text, so players see its brackets and quotes";
            self.warning(
                Code::WrongType,
                name.span(),
                message,
                "write the object without the quotes around it",
            );
        }
        let is_item_name = target.and_then(JsonValue::str) == Some("item_name");
        let component = if is_item_name { TextComponent::ItemName } else { TextComponent::CustomName };
        Some(self.name(component, &name.to_value(), name.span()))
    }

    fn set_random_potion(&mut self, function: JsonValue<'_>) -> ComponentChange {
        let unknown = |what| ComponentChange::Unknown(Affected::Label(Label::Potion), what);
        let Some(options) = function.get("options") else {
            return unknown("all the potions of the game".into());
        };
        for id in options.one_or_many() {
            self.check_id(id, &registries::POTIONS);
        }
        let potions = self.id_set(ResourceKind::PotionTag, options, IdSyntax::IdsOrTags);
        match potions.unknown {
            Some(what) => unknown(what),
            None => self.text_change(
                TextComponent::Potion,
                potions.ids.iter().map(|id| Arc::from(id.as_str())).collect(),
            ),
        }
    }

    /// Only numbers that stand in the file are known.
    fn set_custom_model_data(&mut self, function: JsonValue<'_>) -> Option<ComponentChange> {
        self.check_key_versions(function, changes::MODEL_DATA_KEYS);
        if self.version.is_before(V1_21_4) {
            self.required(function, "value");
        }
        let mut lists = serde_json::Map::new();
        if let Some(value) = self.get_current(function, "value", changes::MODEL_DATA_KEYS) {
            // Halves round upward.
            let rounded =
                value.number().map_or_else(|| value.to_value(), |number| (number + 0.5).floor().into());
            lists.insert("floats".to_owned(), vec![rounded].into());
        }
        let mut replaces_all = true;
        for member in function.members().filter(|member| MODEL_DATA_LISTS.contains(&member.name)) {
            replaces_all &= member.value.text_of("mode") == Some("replace_all");
            lists.insert(member.name.to_owned(), member.value.get("values")?.to_value());
        }
        let mut values = lists.values().filter_map(serde_json::Value::as_array).flatten();
        if !replaces_all || values.any(serde_json::Value::is_object) {
            let what = "custom model data that is computed, or that builds on what the stack has";
            return Some(ComponentChange::Unknown(Affected::Label(Label::CustomModelData), what.into()));
        }
        let keeps_other_lists = function.get("value").is_none() && lists.len() < MODEL_DATA_LISTS.len();
        match self.custom_model_data(&lists.into()) {
            ComponentChange::Text(_, mut texts) if keeps_other_lists => {
                texts.pop().map(ComponentChange::PartOfModelData)
            }
            change => Some(change),
        }
    }

    /// These give nothing that is followed, but they hold ids and numbers that the game may refuse.
    fn check_other_function(&mut self, type_name: &str, function: JsonValue<'_>) {
        match type_name {
            "set_loot_table" => self.set_loot_table(function),
            "set_stew_effect" => {
                for effect in function.list("effects").filter_map(|effect| effect.get("type")) {
                    self.check_id(effect, &registries::EFFECTS);
                }
            }
            "set_damage" => {
                if let Some(damage) = function.get("damage") {
                    self.provider(damage, NumberKind::Real);
                    if damage.number().is_some_and(|share| share > 1.0) {
                        let message = "\"damage\" is the share of the durability that is left, from 0 to 1";
                        self.warning(Code::OutOfRange, damage.span(), message, "write 50 percent as 0.5");
                    }
                }
            }
            "set_ominous_bottle_amplifier" => {
                if let Some(amplifier) = function.get("amplifier") {
                    self.provider(amplifier, NumberKind::Whole);
                }
            }
            "set_contents" => {
                let entries = self.list(function.get("entries"));
                self.check_entries(entries.into_iter());
            }
            "modify_contents" => {
                if let Some(functions) = function.get("modifier") {
                    self.modifier_list(functions);
                }
            }
            _ => {}
        }
    }

    fn set_loot_table(&mut self, function: JsonValue<'_>) {
        self.check_key_versions(function, changes::SET_LOOT_TABLE_KEYS);
        if self.version.is_at_least(V1_19) && self.version.is_before(V26_3) {
            self.required(function, "type");
        }
        let id =
            self.required_current(function, &["name", "tag", "loot_table_id"], changes::SET_LOOT_TABLE_KEYS);
        let Some(id) = self.text(id) else { return };
        let slots = function.text_of("type").and_then(|block| containers::slots(short_id(block)));
        let destination = slots.map_or(Destination::Open, |slots| Destination::Container { slots });
        self.use_table(&full_id(id.text), id.span, "item", destination);
    }
}
