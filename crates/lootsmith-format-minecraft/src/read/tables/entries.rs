//! Entries: their weights, conditions and functions, and how they offer candidates to the pool's draw.

use lootsmith_core::model::minecraft::{MinecraftRules, Role};
use lootsmith_core::model::{Mode, Row};
use lootsmith_diagnostics::{Code, Span};
use lootsmith_source::json::JsonValue;

use super::outer_modifiers::OuterModifiers;
use super::rows::group_row;
use crate::read::json::{Family, TypeName};
use crate::read::reader::Reader;
use crate::versions::{V1_20_5, V1_21_2, V26_3};
use crate::vocabulary::{changes, entries};

const ENTRIES: Family = Family {
    noun: "an entry",
    type_keys: &["type"],
    type_key_changes: &[],
    shared_keys: &["conditions", "condition", "functions", "modifier"],
    types: entries::TYPES,
};

impl Reader<'_> {
    pub(super) fn entry(&mut self, entry: JsonValue<'_>, outer: &OuterModifiers<'_>) -> Row {
        let entry_type = self.read_type(entry, &ENTRIES);
        if let TypeName::Known(type_name) = entry_type
            && let Some(role) = composite_role(type_name)
        {
            let conditions = self.conditions(entry);
            let rules = MinecraftRules {
                name: Some(type_name.into()),
                role,
                conditions,
                ..MinecraftRules::default()
            };
            return self.composite_entry(entry, rules, outer);
        }

        let quality = self.quality(entry);
        let weight = self.weight(entry, quality);
        let conditions = self.conditions(entry);
        let modifiers = self.modifiers(entry);
        let expands = self.expands(&entry_type, entry);
        let mut rules = MinecraftRules { quality, conditions, modifiers, ..MinecraftRules::default() };
        if expands && matches!(entry_type, TypeName::Known("tag")) {
            self.drop_functions_of_expanded_tag(entry, &mut rules);
        }
        let contents = self.entry_contents(&entry_type, entry, &outer.with_inner(&rules.modifiers));
        if !expands {
            return with_weight(
                single_candidate(entry.span(), &entry_type, contents, rules),
                weight,
                quality,
            );
        }

        // Each part of an expanded entry is a candidate of its own, with the full weight.
        let candidates = contents.into_iter().map(|row| with_weight(row, weight, quality)).collect();

        rules.name = Some(group_name(&entry_type).into());
        rules.role = Role::Union;
        group_row(entry.span(), Mode::Each, candidates, rules)
    }

    /// For entries that fill a container item. They drop nothing themselves.
    pub fn check_entries<'j>(&mut self, entries: impl Iterator<Item = JsonValue<'j>>) {
        for entry in entries {
            self.entry(entry, &OuterModifiers::default());
        }
    }

    fn expands(&mut self, entry_type: &TypeName, entry: JsonValue<'_>) -> bool {
        let expand = match entry_type {
            TypeName::Known("tag")
                if self.get_current(entry, "items", changes::TAG_ENTRY_KEYS).is_none()
                    && !self.version.is_at_least(V26_3) =>
            {
                self.required(entry, "expand")
            }
            TypeName::Known("tag") => entry.get("expand"),
            TypeName::Known("loot_table") => {
                self.check_key_versions(entry, changes::TABLES_ENTRY_KEYS);
                self.get_current(entry, "expand", changes::TABLES_ENTRY_KEYS)
            }
            _ => None,
        };
        self.boolean(expand) == Some(true)
    }

    fn weight(&mut self, entry: JsonValue<'_>, quality: f64) -> f64 {
        let value = entry.get("weight");
        let written = self.number(value).unwrap_or(1.0);
        let weight = written.trunc();
        let Some(value) = value else { return weight };
        if written != weight {
            let message = format!("a weight is a whole number, so the game reads this as {}", weight as i64);
            let help = "multiply all of the pool's weights until they are whole";
            self.warning(Code::WrongType, value.span(), message, help);
        } else if weight < 0.0 && quality == 0.0 {
            let message = "this weight is negative, so the game reads it as 0";
            let help = "make it positive; a negative weight is of use only with a \"quality\"";
            self.warning(Code::WrongType, value.span(), message, help);
        }
        weight
    }

    fn quality(&mut self, entry: JsonValue<'_>) -> f64 {
        let quality = self.number(entry.get("quality")).unwrap_or(0.0).trunc();
        if quality != 0.0 {
            self.read_luck(entry.span());
        }
        quality
    }

    /// An entry with children. It has no weight of its own.
    fn composite_entry(
        &mut self,
        entry: JsonValue<'_>,
        mut rules: MinecraftRules,
        outer: &OuterModifiers<'_>,
    ) -> Row {
        // The key `modifier` of 26.3 does apply here.
        let current = |key| self.get_current(entry, key, changes::ATTACHMENT_KEYS);
        let ignored = current("functions").filter(|_| current("modifier").is_none());
        if ignored.is_none() {
            rules.modifiers = self.modifiers(entry);
        }
        if let Some(functions) = ignored.filter(|functions| functions.count() > 0) {
            let message =
                "an entry with children has no \"functions\", so the game and the odds ignore these";
            self.warning(Code::IgnoredFunction, functions.span(), message, "put them on each child");
        }
        let around_children = outer.with_inner(&rules.modifiers);
        let list = if self.version.is_before(V1_20_5) {
            self.required(entry, "children")
        } else {
            entry.get("children")
        };
        if list.is_none_or(|list| list.is_array() && list.count() == 0) {
            self.warning(
                Code::EmptyTable,
                entry.span(),
                "this entry has no children, so it offers nothing",
                "add entries under \"children\"",
            );
        }
        let mut children = Vec::new();
        for child in self.list(list) {
            children.push(self.entry(child, &around_children));
        }
        group_row(entry.span(), Mode::Each, children, rules)
    }

    fn drop_functions_of_expanded_tag(&mut self, entry: JsonValue<'_>, rules: &mut MinecraftRules) {
        if self.get_current(entry, "modifier", changes::ATTACHMENT_KEYS).is_none()
            && let Some(first) = rules.modifiers.first()
        {
            if self.version.is_at_least(V1_21_2) {
                self.add_doubt(
                    "whether this game version still ignores the functions of an expanded tag".to_owned(),
                    first.origin,
                );
            }
            let message = "an expanded tag ignores its own functions (bug MC-212671), and so do these odds";
            let help = "put the function on the pool, where every version applies it";
            self.warning(Code::IgnoredFunction, first.origin, message, help);
            rules.modifiers.clear();
        }
    }
}

fn composite_role(type_name: &str) -> Option<Role> {
    match type_name {
        "alternatives" => Some(Role::Alternatives),
        "sequence" => Some(Role::Sequence),
        "group" => Some(Role::Union),
        _ => None,
    }
}

/// One candidate that drops all of its contents when it is picked.
fn single_candidate(
    origin: Span,
    entry_type: &TypeName,
    mut contents: Vec<Row>,
    mut rules: MinecraftRules,
) -> Row {
    // A single item or table needs no group around it.
    if contents.len() == 1 && contents[0].children().is_empty() {
        let only = contents.remove(0);
        if let Some(own_rules) = only.minecraft_rules() {
            rules.becomes = own_rules.becomes.clone();
            rules.transforms = own_rules.transforms;
        }
        return Row::with_minecraft_rules(origin, only.source, rules);
    }
    rules.name = Some(group_name(entry_type).into());
    group_row(origin, Mode::Each, contents, rules)
}

/// What a trace calls the group of an entry's contents.
fn group_name(entry_type: &TypeName) -> &'static str {
    match entry_type {
        TypeName::Known("tag") => "tag",
        TypeName::Known("loot_table") => "tables",
        _ => "",
    }
}

fn with_weight(mut row: Row, weight: f64, quality: f64) -> Row {
    row.weight.factor = weight;
    if let Some(rules) = row.minecraft_rules_mut() {
        rules.quality = quality;
    }
    row
}
