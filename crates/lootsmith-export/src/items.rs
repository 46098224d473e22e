//! What the game drops for each of the pack's items.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::Value as PropertyValue;
use lootsmith_core::model::{Fault, ItemId, Model, Properties};
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_format_minecraft::game_facts::{AIR, GAME_NAMESPACE, full_id, is_valid_id, stack_size};
use serde_json::{Map, Value};

/// The key in `custom_data` under which a stack has its id and its properties.
pub(crate) const DATA_KEY: &str = "lootsmith";

pub(crate) type Forms = BTreeMap<ItemId, Form>;

/// An item in the game.
pub(crate) struct Form {
    /// The id of the game's item.
    pub base: String,
    /// False if it is that item, so that it gets no name and no id in its data.
    pub is_custom: bool,
    pub components: Map<String, Value>,
    /// `None` if the game's name stays, or the components have one.
    pub name: Option<String>,
    pub origin: Span,
}

/// The items that have no form are reported.
pub(crate) fn forms(model: &Model, items: &BTreeSet<ItemId>, found: &mut Vec<Diagnostic>) -> Forms {
    let mut forms = Forms::new();
    for &item in items {
        match Form::of(model, item) {
            Ok(form) => {
                forms.insert(item, form);
            }
            Err(refusal) => found.push(Diagnostic::from(&*refusal)),
        }
    }
    forms
}

impl Form {
    pub fn of(model: &Model, item: ItemId) -> Result<Self, Box<Fault>> {
        let id = model.items.name(item);
        let origin = model.items[item].origin;
        let Some(game_item) = model.counterparts.items.get(&item) else {
            if id.split_once(':').is_none_or(|(namespace, _)| namespace != GAME_NAMESPACE) {
                let message = format!("the item {} does not say which of the game's items it is", quoted(id));
                let help = if id.contains(':') {
                    format!(
                        "for a mod's item, add \"minecraft\": {{\"id\": {}}}; for a custom item, put the game's item to base it on there",
                        quoted(id)
                    )
                } else {
                    "add \"minecraft\": {\"id\": \"minecraft:paper\"} with the game's item to base it on; \
                            for one of the game's own items, start its id with minecraft:"
                        .to_owned()
                };
                return Err(Fault::new(Code::NotExportable, origin, message).help(help));
            }
            let base = checked_id(id, origin)?;
            return Ok(Self { base, is_custom: false, components: Map::new(), name: None, origin });
        };
        let components: Map<_, _> = serde_json::from_str(game_item.components.as_deref().unwrap_or("{}"))
            .map_err(|error| {
                Fault::new(
                    Code::NotExportable,
                    game_item.origin,
                    format!("these components cannot be written: {error}"),
                )
            })?;
        let has_own_name = component(&components, "item_name").is_some();
        let base = checked_id(&game_item.id.value, game_item.id.span)?;
        let is_custom = base != id;
        let form = Self {
            base,
            is_custom,
            components,
            name: model.items[item].name.clone().filter(|_| is_custom && !has_own_name),
            origin: game_item.origin,
        };
        form.check_durability()?;
        Ok(form)
    }

    pub fn stack_size(&self) -> u64 {
        let own_size = component(&self.components, "max_stack_size").and_then(Value::as_u64);
        own_size.unwrap_or_else(|| stack_size(&self.base))
    }

    /// The stack size of a mod's item is not known.
    fn check_durability(&self) -> Result<(), Box<Fault>> {
        let stacks = self.base.starts_with("minecraft:") && self.stack_size() > 1;
        if stacks && component(&self.components, "max_damage").is_some() {
            let message = "the game refuses \"max_damage\" on an item that stacks";
            return Err(
                Fault::new(Code::NotExportable, self.origin, message).help("add \"max_stack_size\": 1")
            );
        }
        Ok(())
    }
}

/// Its key may have the game's namespace or not.
fn component<'a>(components: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    components.iter().find(|(key, _)| full_id(key) == full_id(name)).map(|(_, value)| value)
}

fn checked_id(id: &str, origin: Span) -> Result<String, Box<Fault>> {
    let id = full_id(id);
    let help = if id == AIR {
        "to drop nothing, write \"item\": \"nothing\" in the row"
    } else if !is_valid_id(&id) {
        "the game's ids have only lower-case ASCII letters, digits and _ - . /"
    } else {
        return Ok(id);
    };
    Err(Fault::new(Code::NotExportable, origin, format!("the game cannot drop {}", quoted(&id))).help(help))
}

/// As SNBT, which keeps the type of each number: `{lootsmith:{id:"sword",properties:{damage:14}}}`.
pub(crate) fn custom_data(model: &Model, item: ItemId, properties: &Properties) -> String {
    let mut members = Vec::new();
    for property in properties.iter() {
        members.push(format!("{}:{}", model.properties.name(property.id), snbt(property.value.value())));
    }
    let properties =
        if members.is_empty() { String::new() } else { format!(",properties:{{{}}}", members.join(",")) };
    format!("{{{}{properties}}}}}", start_of_data(model, item))
}

/// The part of [`custom_data`] that is the same for every stack of the item, and for no other.
pub(crate) fn start_of_data(model: &Model, item: ItemId) -> String {
    format!("{DATA_KEY}:{{id:{}", snbt_text(model.items.name(item)))
}

fn snbt(value: &PropertyValue) -> String {
    match value {
        PropertyValue::Bool(flag) => format!("{}b", u8::from(*flag)),
        PropertyValue::Int(number) if i32::try_from(*number).is_ok() => number.to_string(),
        PropertyValue::Int(number) => format!("{number}L"),
        PropertyValue::Float(number) => format!("{number}d"),
        PropertyValue::Text(text) => snbt_text(text),
    }
}

/// Always in quotes, or a text such as `1b` would be a number. 1.21.1 knows no other escapes.
fn snbt_text(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
