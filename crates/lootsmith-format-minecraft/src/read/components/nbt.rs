//! NBT in a JSON file, as an object or as text in the syntax of commands.

use std::collections::BTreeMap;

use lootsmith_core::model::PropertyId;
use lootsmith_core::model::minecraft::{Affected, ComponentChange, Data, Label, TextComponent};
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;
use valence_nbt::snbt::{SnbtErrorKind, from_snbt_str, to_snbt_string};
use valence_nbt::{Compound, List, Value};

use crate::ids::full_id;
use crate::read::reader::Reader;
use crate::versions::V1_21_5;

/// The keys of an item's NBT that the game uses itself, and that became components which are not followed.
const OTHER_KEYS_OF_THE_GAME: [&str; 8] = [
    "AttributeModifiers",
    "BlockEntityTag",
    "CustomPotionColor",
    "CustomPotionEffects",
    "Damage",
    "HideFlags",
    "RepairCost",
    "Unbreakable",
];

/// What text gives if it cannot be read.
enum Unreadable {
    Refused,
    /// 1.21.5 added to the syntax, and those additions are not read.
    MayBeNewer,
}

impl Reader<'_> {
    pub fn custom_data(
        &mut self,
        value: JsonValue<'_>,
        change: fn(Data) -> ComponentChange,
    ) -> Option<ComponentChange> {
        if value.is_object() {
            return Some(change(data_of_json(&value.to_value())));
        }
        match self.compound(value) {
            Ok(compound) => Some(change(data_of_compound(&compound))),
            Err(Unreadable::Refused) => None,
            Err(Unreadable::MayBeNewer) => Some(ComponentChange::Unknown(
                Affected::Label(Label::CustomData),
                "custom data in a syntax that is not read".into(),
            )),
        }
    }

    /// The whole NBT of an item, up to 1.20.4. What the game has no use for is custom data.
    pub fn item_nbt(&mut self, value: JsonValue<'_>) -> Vec<ComponentChange> {
        let Ok(mut compound) = self.compound(value) else { return Vec::new() };
        self.use_tables_in_nbt(&compound, value.span(), "item");
        let mut changes = Vec::new();
        if let Some(Value::Compound(display)) = compound.remove("display")
            && let Some(Value::String(name)) = display.get("Name")
        {
            let name = serde_json::from_str(name).unwrap_or_else(|_| name.as_str().into());
            changes.extend(self.name(TextComponent::CustomName, &name, value.span()));
        }
        if let Some(number) = compound.remove("CustomModelData").and_then(|value| value.as_i32()) {
            changes.push(self.custom_model_data(&number.into()));
        }
        if let Some(Value::String(potion)) = compound.remove("Potion") {
            changes.push(self.text_change(TextComponent::Potion, vec![full_id(&potion).into()]));
        }
        for key in ["Enchantments", "StoredEnchantments"] {
            if let Some(Value::List(List::Compound(list))) = compound.remove(key) {
                let levels = self.enchantments_in_nbt(&list);
                changes.push(ComponentChange::Enchantments { levels, are_stored: key != "Enchantments" });
            }
        }
        compound.retain(|key, _| !OTHER_KEYS_OF_THE_GAME.contains(&key.as_str()));
        if !compound.is_empty() {
            changes.push(ComponentChange::MergeData(data_of_compound(&compound)));
        }
        changes
    }

    fn enchantments_in_nbt(&mut self, list: &[Compound]) -> Vec<(PropertyId, i64)> {
        let mut levels = Vec::new();
        for enchantment in list {
            if let Some(Value::String(id)) = enchantment.get("id") {
                levels.push((
                    self.enchantment_property(id),
                    enchantment.get("lvl").and_then(Value::as_i64).unwrap_or(0),
                ));
            }
        }
        levels
    }

    fn compound(&mut self, value: JsonValue<'_>) -> Result<Compound, Unreadable> {
        let text = self.text(Some(value)).ok_or(Unreadable::Refused)?;
        let problem = match from_snbt_str(text.text) {
            Ok(Value::Compound(compound)) => return Ok(compound),
            Ok(_) => "it is not in { }".to_owned(),
            Err(error) if error.error_type == SnbtErrorKind::ReachEndOfStream => {
                "a bracket or a quote is never closed".to_owned()
            }
            Err(_) if !self.version.is_before(V1_21_5) => return Err(Unreadable::MayBeNewer),
            Err(error) => format!("{} at its character {}", error.error_type, error.column),
        };
        self.error(
            Code::Syntax,
            text.span,
            format!("this text is not NBT: {problem}"),
            r#"write it like "{id:\"ruby\",level:2}""#,
        );
        Err(Unreadable::Refused)
    }
}

fn data_of_compound(compound: &Compound) -> Data {
    let member = |(key, value): (&String, &Value)| match value {
        Value::Compound(inner) => (written_key(key), data_of_compound(inner)),
        other => (written_key(key), Data::Value(written_value(other))),
    };
    Data::Compound(compound.iter().map(member).collect())
}

fn written_value(value: &Value) -> String {
    match value {
        Value::String(text) => in_quotes(text),
        Value::Compound(compound) => data_of_compound(compound).to_string(),
        Value::List(list) => {
            let elements: Vec<_> = list.iter().map(|element| written_value(&element.to_value())).collect();
            format!("[{}]", elements.join(","))
        }
        other => to_snbt_string(other),
    }
}

/// The game gives each number the smallest type that holds it, and so does this.
pub(super) fn data_of_json(json: &serde_json::Value) -> Data {
    use serde_json::Value::{Array, Bool, Null, Number, Object, String};
    Data::Value(match json {
        Object(members) => {
            let members: BTreeMap<_, _> =
                members.iter().map(|(key, value)| (written_key(key), data_of_json(value))).collect();
            return Data::Compound(members);
        }
        Array(elements) => {
            let elements: Vec<_> = elements.iter().map(|element| data_of_json(element).to_string()).collect();
            format!("[{}]", elements.join(","))
        }
        String(text) => in_quotes(text),
        Bool(flag) => written_value(&Value::Byte(i8::from(*flag))),
        Number(number) => written_value(&smallest_number(number.as_f64().unwrap_or_default())),
        Null => "{}".to_owned(),
    })
}

fn smallest_number(number: f64) -> Value {
    if f64::from(number as i8) == number {
        Value::Byte(number as i8)
    } else if f64::from(number as i16) == number {
        Value::Short(number as i16)
    } else if f64::from(number as i32) == number {
        Value::Int(number as i32)
    } else if number as i64 as f64 == number {
        Value::Long(number as i64)
    } else if f64::from(number as f32) == number {
        Value::Float(number as f32)
    } else {
        Value::Double(number)
    }
}

fn written_key(key: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-.+".contains(letter);
    if !key.is_empty() && key.chars().all(is_bare) { key.to_owned() } else { in_quotes(key) }
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
