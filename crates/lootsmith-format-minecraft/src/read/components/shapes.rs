//! Common mistakes in the values of components. Most are the form of another version.

use lootsmith_diagnostics::{Code, Help, closest, quoted};
use lootsmith_source::json::JsonValue;

use crate::read::reader::Reader;
use crate::versions::{V1_21_4, V1_21_5};

const RARITIES: [&str; 4] = ["common", "uncommon", "rare", "epic"];

impl Reader<'_> {
    pub(super) fn check_component_value(&mut self, name: &str, value: JsonValue<'_>) {
        match name {
            "custom_name" | "item_name" => self.check_text_component(name, value),
            "lore" => {
                for line in self.list(Some(value)) {
                    self.check_text_component(name, line);
                }
            }
            "rarity" => self.check_rarity(value),
            "enchantments" | "stored_enchantments" => self.check_wrapper(name, "levels", value),
            "attribute_modifiers" => self.check_wrapper(name, "modifiers", value),
            "custom_model_data" => self.check_model_data(value),
            _ => {}
        }
    }

    fn check_text_component(&mut self, name: &str, value: JsonValue<'_>) {
        let text = value.str().map(str::trim);
        // The game's parser also takes one bare word, and keys without quotes.
        let may_be_json =
            text.is_some_and(|text| text.starts_with(['{', '[', '\'', '"']) || !text.contains(' '));
        if self.version.is_before(V1_21_5) && !may_be_json {
            let message = format!("before Minecraft 1.21.5, \"{name}\" needs JSON inside a text");
            self.error(Code::WrongType, value.span(), message, r#"write it like "{\"text\": \"My words\"}""#);
        }
        if self.version.is_at_least(V1_21_5) && text.is_some_and(|text| text.starts_with("{\"")) {
            let message =
                format!("from Minecraft 1.21.5, players see this JSON in \"{name}\" as it is written");
            self.warning(Code::WrongType, value.span(), message, r#"write it like {"text": "My words"}"#);
        }
    }

    fn check_rarity(&mut self, value: JsonValue<'_>) {
        let Some(rarity) = self.text(Some(value)).filter(|rarity| !RARITIES.contains(&rarity.text)) else {
            return;
        };
        let message = format!("Minecraft has no such rarity: {}", quoted(rarity.text));
        let help = Help::suggest_or(closest(rarity.text, RARITIES), "use common, uncommon, rare or epic");
        let may_be_from_a_mod = rarity.text.contains(':');
        if !may_be_from_a_mod {
            self.report(self.version.is_fully_known(), Code::UnknownChoice, rarity.span, message, help);
        }
    }

    fn check_wrapper(&mut self, name: &str, key: &str, value: JsonValue<'_>) {
        if self.version.is_at_least(V1_21_5) && value.get(key).is_some() {
            let message = format!("from Minecraft 1.21.5, \"{name}\" has no key \"{key}\"");
            let help = format!("put the value of \"{key}\" in place of this object");
            self.error(Code::WrongType, value.span(), message, help);
        }
    }

    fn check_model_data(&mut self, value: JsonValue<'_>) {
        if self.version.is_at_least(V1_21_4) && value.number().is_some() {
            let message = "from Minecraft 1.21.4, \"custom_model_data\" is an object of lists";
            self.error(
                Code::WrongType,
                value.span(),
                message,
                format!("write {{\"floats\": [{}]}}", value.raw()),
            );
        }
        if self.version.is_before(V1_21_4) && value.is_object() {
            let message = "before Minecraft 1.21.4, \"custom_model_data\" is one whole number";
            self.error(Code::WrongType, value.span(), message, "write the number alone");
        }
    }
}
