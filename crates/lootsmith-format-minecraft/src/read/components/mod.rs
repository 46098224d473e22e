//! The components that tell two stacks of one item apart. Up to 1.20.4 they are the stack's NBT.

mod nbt;
mod shapes;
mod text;

use std::sync::Arc;

use lootsmith_core::model::PropertyId;
use lootsmith_core::model::minecraft::{Affected, ComponentChange, Data, Label, TextComponent};
use lootsmith_core::model::{Destination, Input, InputKind};
use lootsmith_diagnostics::{Code, Span};
use lootsmith_source::json::JsonValue;
use serde_json::Value;

use crate::ids::{full_id, short_id};
use crate::read::json::SpannedText;
use crate::read::reader::Reader;
use crate::versions::V1_19_4;
use crate::versions::V1_21_5;
use crate::vocabulary::changes;
use crate::vocabulary::items::LARGEST_STACK_SIZE;
use crate::vocabulary::registries;

impl Reader<'_> {
    /// Every data pack has these, so that a pattern can always name them.
    pub fn declare_properties(&mut self) {
        for label in Label::ALL {
            self.model
                .properties
                .insert(label.name(), Input::new(InputKind::String, InputKind::String.zero()));
        }
        self.declare_enchantments();
    }

    /// Each key replaces one component, or removes it if it starts with `!`.
    pub fn components(&mut self, components: JsonValue<'_>) -> Vec<ComponentChange> {
        if !components.is_object() {
            self.report_not_an_object(components, "\"components\"");
        }
        let mut changes = Vec::new();
        for member in components.members() {
            self.check_id(member.key, &registries::COMPONENTS);
            self.check_version(short_id(member.name), changes::COMPONENTS, member.key.span());
            match member.name.strip_prefix('!') {
                Some(removed) => changes.extend(removal(short_id(removed))),
                None => {
                    changes.extend(self.component(short_id(member.name), member.value).unwrap_or_default())
                }
            }
        }
        changes
    }

    /// `None` if it is not followed, or has an error.
    fn component(&mut self, name: &str, value: JsonValue<'_>) -> Option<Vec<ComponentChange>> {
        self.check_component_value(name, value);
        let change = match name {
            "custom_name" => return Some(self.name_component(TextComponent::CustomName, value)),
            "item_name" => return Some(self.name_component(TextComponent::ItemName, value)),
            "custom_data" => self.custom_data(value, ComponentChange::ReplaceData)?,
            "custom_model_data" => self.custom_model_data(&value.to_value()),
            "item_model" => {
                let id = full_id(self.text(Some(value))?.text);
                self.text_change(TextComponent::ItemModel, vec![id.into()])
            }
            "potion_contents" if value.is_object() && value.get("potion").is_none() => removal(name)?,
            "potion_contents" => self.potion(value.get("potion").unwrap_or(value))?,
            "enchantments" | "stored_enchantments" => ComponentChange::Enchantments {
                levels: self.enchantment_levels(value),
                are_stored: name != "enchantments",
            },
            "block_entity_data" | "entity_data" | "container" => {
                self.use_tables_in_json(value, name, None, "item");
                return None;
            }
            "max_stack_size" => ComponentChange::StackSize(self.stack_size(value)?),
            "enchantable" => ComponentChange::Enchantability(self.required_number(value, "value") as u32),
            "container_loot" => {
                let id = self.required_text(value, "loot_table")?;
                self.use_table(&full_id(id.text), id.span, "item", Destination::Open);
                return None;
            }
            _ => return None,
        };
        Some(vec![change])
    }

    pub fn potion(&mut self, id: JsonValue<'_>) -> Option<ComponentChange> {
        self.check_id(id, &registries::POTIONS);
        let id = full_id(self.text(Some(id))?.text);
        Some(self.text_change(TextComponent::Potion, vec![id.into()]))
    }

    /// One number is written alone, as it was before 1.21.4.
    pub fn custom_model_data(&mut self, value: &Value) -> ComponentChange {
        let mut lists: Vec<_> = value.as_object().into_iter().flatten().collect();
        lists.retain(|(_, list)| list.as_array().is_none_or(|list| !list.is_empty()));
        let only_value = match lists[..] {
            [(_, Value::Array(list))] if list.len() == 1 => &list[0],
            _ => value,
        };
        let text = match only_value {
            Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
            Value::String(text) => text.clone(),
            other => nbt::data_of_json(other).to_string(),
        };
        self.text_change(TextComponent::CustomModelData, vec![text.into()])
    }

    /// `name` is a text component.
    pub fn name(&mut self, component: TextComponent, name: &Value, span: Span) -> Vec<ComponentChange> {
        let plain = text::plain(name, &self.resources.language, !self.version.is_before(V1_19_4));
        if plain.has_empty_part && self.version.is_fully_known() {
            let help = "give it \"text\" or \"translate\"";
            self.error(Code::MissingKey, span, "a part of this name has no content", help);
        }
        let mut changes = vec![self.text_change(component, vec![plain.text.into()])];
        if plain.has_unknown_part {
            changes.push(ComponentChange::Unknown(
                Affected::Label(Label::Name),
                "a name with a part that comes from the world".into(),
            ));
        }
        changes
    }

    /// It also notes the texts, so that a pattern can leave out their namespace.
    pub fn text_change(&mut self, component: TextComponent, texts: Vec<Arc<str>>) -> ComponentChange {
        if let Some(property) = self.model.properties.find(component.label().name()) {
            self.model.properties[property].tested.extend(texts.iter().cloned());
        }
        ComponentChange::Text(component, texts)
    }

    /// Before 1.21.5, the name is JSON inside a text.
    fn name_component(&mut self, component: TextComponent, value: JsonValue<'_>) -> Vec<ComponentChange> {
        let json = value.str().filter(|_| !self.version.is_at_least(V1_21_5));
        let Some(json) = json else { return self.name(component, &value.to_value(), value.span()) };
        if let Ok(inner) = serde_json::from_str(json) {
            return self.name(component, &inner, value.span());
        }
        // The game's parser also takes keys without quotes.
        if json.trim_start().starts_with(['{', '[', '\'']) {
            let what = "a name that is not strict JSON";
            return vec![ComponentChange::Unknown(Affected::Label(Label::Name), what.into())];
        }
        self.name(component, &value.to_value(), value.span())
    }

    /// Up to 1.21.4 the levels may be under the key `levels`.
    fn enchantment_levels(&mut self, value: JsonValue<'_>) -> Vec<(PropertyId, i64)> {
        let mut levels = Vec::new();
        for member in
            value.get("levels").unwrap_or(value).members().filter(|member| member.name != "show_in_tooltip")
        {
            self.check_enchantment(SpannedText { text: member.name, span: member.key.span() });
            let level = self.number(Some(member.value)).unwrap_or(0.0);
            levels.push((self.enchantment_property(member.name), level as i64));
        }
        levels
    }

    fn stack_size(&mut self, value: JsonValue<'_>) -> Option<u64> {
        let size = self.number(Some(value))? as u64;
        if !(1..=LARGEST_STACK_SIZE).contains(&size) {
            let message = format!("a stack size is from 1 to {LARGEST_STACK_SIZE}, and this is {size}");
            self.error(Code::OutOfRange, value.span(), message, "use a number in that range");
            return None;
        }
        Some(size)
    }
}

fn removal(name: &str) -> Option<ComponentChange> {
    let component = match name {
        "custom_name" => TextComponent::CustomName,
        "item_name" => TextComponent::ItemName,
        "potion_contents" => TextComponent::Potion,
        "item_model" => TextComponent::ItemModel,
        "custom_model_data" => TextComponent::CustomModelData,
        "custom_data" => return Some(ComponentChange::ReplaceData(Data::default())),
        "enchantments" | "stored_enchantments" => {
            return Some(ComponentChange::Enchantments {
                levels: Vec::new(),
                are_stored: name != "enchantments",
            });
        }
        "enchantable" => return Some(ComponentChange::Enchantability(0)),
        "max_stack_size" => return Some(ComponentChange::StackSize(1)),
        _ => return None,
    };
    Some(ComponentChange::Text(component, Vec::new()))
}
