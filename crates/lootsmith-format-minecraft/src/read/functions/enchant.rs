//! The functions that enchant a stack.

use lootsmith_core::model::minecraft::{Enchanting, Operation};
use lootsmith_source::json::JsonValue;

use crate::read::json::SpannedText;
use crate::read::reader::Reader;
use crate::versions::V1_21;
use crate::vocabulary::changes;
use crate::vocabulary::numbers::NumberKind;

impl Reader<'_> {
    pub(super) fn enchant(&mut self, type_name: &str, function: JsonValue<'_>) -> Option<Operation> {
        let book = self.unchecked_item("minecraft:book");
        let enchanted_book = self.unchecked_item("minecraft:enchanted_book");
        let how = match type_name {
            "set_enchantments" => self.set_enchantments(function),
            "enchant_randomly" => self.enchant_randomly(function),
            _ => self.enchant_with_levels(function),
        };
        Some(Operation::Enchant { how, book, enchanted_book })
    }

    fn set_enchantments(&mut self, function: JsonValue<'_>) -> Enchanting {
        self.check_is_object(function, "enchantments");
        let mut levels = Vec::new();
        for member in function.entries("enchantments") {
            self.check_enchantment(SpannedText { text: member.name, span: member.key.span() });
            levels.push((
                self.enchantment_property(member.name),
                self.provider(member.value, NumberKind::Whole),
            ));
        }
        let adds =
            self.or_default_if_faulty(|reader| reader.boolean(function.get("add"))) == Some(Some(true));
        Enchanting::Levels { levels, adds }
    }

    fn enchant_randomly(&mut self, function: JsonValue<'_>) -> Enchanting {
        self.check_key_versions(function, changes::ENCHANT_KEYS);
        if self.has_enchantments_in_code(function) {
            let list = self.list(function.get("enchantments"));
            let names: Vec<_> = list.into_iter().filter_map(|name| self.text(Some(name))).collect();
            return Enchanting::Randomly {
                only_compatible: names.is_empty(),
                options: self.options_in_code(&names, true),
            };
        }
        let only_compatible = self.boolean(function.get("only_compatible")) != Some(false);
        Enchanting::Randomly { options: self.enchant_options(function.get("options")), only_compatible }
    }

    fn enchant_with_levels(&mut self, function: JsonValue<'_>) -> Enchanting {
        self.check_key_versions(function, changes::ENCHANT_KEYS);
        let levels = self.required_provider(function, "levels", NumberKind::Whole);
        let options = if self.has_enchantments_in_code(function) {
            let has_treasure = self.boolean(function.get("treasure")) == Some(true);
            self.options_in_code(&[], has_treasure)
        } else {
            self.enchant_options(function.get("options"))
        };
        Enchanting::WithLevels { options, levels }
    }

    /// If the version is not certain, the function's own keys may show it.
    fn has_enchantments_in_code(&self, function: JsonValue<'_>) -> bool {
        let has_new_key = self.get_current(function, "options", changes::ENCHANT_KEYS).is_some();
        self.version.behaves_as_before(V1_21) && !has_new_key
    }
}
