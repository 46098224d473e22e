//! Items, statuses, recipes and achievements.

use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::Stack;
use lootsmith_core::model::{
    Achievement, HeldStatus, Id, Ingredient, Item, ItemId, Recipe, ReplacedRecipe, Row, Source, Stat, Status,
    StatusId, Table,
};
use lootsmith_lint::StatusEvent;
use lootsmith_source::json::{JsonValue, Member};

use super::Reader;
use super::definitions::Definitions;
use super::numbers::positive;
use super::scripts::CallKind;

impl<'a> Reader<'a> {
    /// Gives every name its id first, since definitions refer to each other in any order.
    pub(super) fn declare(&mut self, definitions: &Definitions<'a>) {
        self.model.items.reserve(definitions.items.len());
        self.model.tables.reserve(definitions.tables.len());
        for (name, definition) in &definitions.items {
            self.model.items.insert(name, Item::default());
            if let Some(display_name) = definition.json.text_of("name") {
                self.display_names.insert(display_name, name);
            }
        }
        for name in definitions.statuses.keys() {
            self.model.statuses.insert(name, Status::default());
        }
        let root = Arc::new(Row::new(Default::default(), Source::Nothing));
        for (name, definition) in &definitions.tables {
            self.model.tables.insert(
                name,
                Table { origin: definition.id, root: root.clone(), timed: Vec::new(), removed: Vec::new() },
            );
        }
    }

    pub(super) fn items(&mut self, definitions: &Definitions<'_>) {
        for (index, definition) in definitions.items.values().enumerate() {
            let id = ItemId::from_index(index);
            let json = definition.json;
            let item = Item {
                origin: definition.id,
                name: text(json, "name"),
                kind: text(json, "type"),
                rarity: text(json, "rarity"),
                tags: self.tags(json),
                value: json.get("value").and_then(JsonValue::number),
                max_stack: json.get("max_stack").and_then(positive),
                grants: self.named(json, "grants", Self::status),
                while_held: self.named(json, "while_held", Self::status),
                extra: json.get("extra").map(JsonValue::to_json),
                stats: json.entries("stats").filter_map(stat).collect(),
            };
            if let Some(status) = item.while_held {
                self.model.held_statuses.push(HeldStatus { item: id, status });
            }
            self.model.items[id] = item;
        }
    }

    fn tags(&mut self, item: JsonValue<'_>) -> Vec<String> {
        let mut tags = Vec::new();
        for json in item.list("tags") {
            let Some(tag) = json.str() else { continue };
            self.check_tag(json);
            tags.push(tag.to_owned());
        }
        tags.into_iter().collect::<IndexSet<_>>().into_iter().collect()
    }

    pub(super) fn statuses(&mut self, definitions: &Definitions<'_>) {
        for (index, definition) in definitions.statuses.values().enumerate() {
            let json = definition.json;
            let events: Vec<_> = json
                .list("events")
                .filter_map(|event| Some(StatusEvent { table: self.event(event)?, span: event.span() }))
                .collect();
            self.model.statuses[StatusId::from_index(index)] = Status {
                origin: definition.id,
                name: text(json, "name"),
                luck: json.get("luck").and_then(JsonValue::number).unwrap_or(0.0),
                hook: json.get("hook").and_then(|hook| self.call(hook, CallKind::Hook)),
                events: json.get("events").map(|_| events.iter().map(|event| event.table).collect()),
                seconds: json.get("seconds").and_then(JsonValue::number),
                uses: json.get("uses").and_then(positive),
                max_stacks: json.get("max_stacks").and_then(positive).unwrap_or(1),
            };
            self.facts.status_events.extend(events);
        }
    }

    pub(super) fn recipes(&mut self, definitions: &Definitions<'_>) {
        for &json in &definitions.recipes {
            let last_with_id = json.text_of("id").and_then(|id| definitions.named_recipes.get(id));
            let replaced_by = last_with_id.map(|last| last.json.span()).filter(|last| *last != json.span());
            if let Some(replaced_by) = replaced_by {
                if let Some(output) = json.text_of("output").and_then(|output| self.model.items.find(output))
                {
                    self.model.replaced_recipes.push(ReplacedRecipe {
                        output,
                        origin: json.span(),
                        replaced_by,
                    });
                }
            } else if let Some(recipe) = self.recipe(json) {
                self.model.recipes.push(recipe);
            }
        }
    }

    /// Reads every part before it gives up, so that all faults are reported.
    fn recipe(&mut self, json: JsonValue<'_>) -> Option<Recipe> {
        let item = self.named(json, "output", Self::item);
        let when = json.get("when").map(|when| self.when_formula(when));
        let ingredients: Vec<_> = json.entries("ingredients").map(|member| self.ingredient(member)).collect();
        let recipe = Recipe {
            origin: json.span(),
            id: text(json, "id"),
            output: Stack { item: item?, count: json.get("output_amount").and_then(positive).unwrap_or(1) },
            ingredients: ingredients.into_iter().collect::<Option<_>>()?,
            station: text(json, "station"),
            shape: None,
            unknown_ingredient: None,
            when: match when {
                Some(formula) => Some(formula?),
                None => None,
            },
        };
        self.files.is_well_formed(json.span()).then_some(recipe)
    }

    fn ingredient(&mut self, member: Member<'_>) -> Option<Ingredient> {
        let item = self.item(member.name, member.key.span())?;
        Some(Ingredient { choices: vec![item], amount: positive(member.value)? })
    }

    pub(super) fn achievements(&mut self, definitions: &Definitions<'_>) {
        for (id, definition) in &definitions.achievements {
            let json = definition.json;
            if let Some(item) = self.named(json, "item", Self::item)
                && let Some(total) = json.get("total").and_then(positive)
            {
                let achievement =
                    Achievement { origin: definition.id, name: text(json, "name"), item, total };
                self.model.achievements.insert(id, achievement);
            }
        }
    }
}

fn text(json: JsonValue<'_>, key: &str) -> Option<String> {
    json.text_of(key).map(str::to_owned)
}

fn stat(member: Member<'_>) -> Option<Stat> {
    Some(Stat { origin: member.key.span(), name: member.name.to_owned(), points: member.value.number()? })
}
