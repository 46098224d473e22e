//! Items, statuses, recipes and achievements.

use std::sync::Arc;

use lootsmith_core::Stack;
use lootsmith_core::model::{
    Achievement, Id, Ingredient, Item, ItemId, Recipe, ReplacedRecipe, Row, Source, Stat, Status, StatusId,
    Table,
};
use lootsmith_lint::StatusEvent;
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::Definitions;

fn text(node: JsonValue<'_>, key: &str) -> Option<String> {
    node.text_of(key).map(str::to_owned)
}

pub(super) fn positive(node: JsonValue<'_>) -> Option<u64> {
    node.number().filter(|number| *number >= 1.0).map(|number| number as u64)
}

impl<'a> Reader<'a> {
    /// Gives every name its id first, since definitions refer to each other in any order.
    pub(super) fn declare(&mut self, definitions: &Definitions<'a>) {
        for (name, definition) in &definitions.items {
            self.model.items.insert(name, Item::default());
            self.display_names.extend(definition.node.text_of("name").map(|shown| (shown, *name)));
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
            let (id, node) = (ItemId::from_index(index), definition.node);
            let stat = |stat: lootsmith_source::json::Member<'_>| {
                Some(Stat {
                    origin: stat.key.span(),
                    name: stat.name.to_owned(),
                    points: stat.value.number()?,
                })
            };
            let item = Item {
                origin: definition.id,
                name: text(node, "name"),
                kind: text(node, "type"),
                rarity: text(node, "rarity"),
                max_stack: node.get("max_stack").and_then(positive),
                grants: self.named(node, "grants", Self::status),
                while_held: self.named(node, "while_held", Self::status),
                extra: node.get("extra").map(|extra| extra.raw().to_owned()),
                stats: node.entries("stats").filter_map(stat).collect(),
            };
            self.model.held_statuses.extend(item.while_held.map(|status| (id, status)));
            self.model.items[id] = item;
        }
    }

    pub(super) fn statuses(&mut self, definitions: &Definitions<'_>) {
        for (index, definition) in definitions.statuses.values().enumerate() {
            let node = definition.node;
            let events: Vec<_> = node
                .list("events")
                .filter_map(|event| Some(StatusEvent { table: self.event(event)?, span: event.span() }))
                .collect();
            self.model.statuses[StatusId::from_index(index)] = Status {
                origin: definition.id,
                name: text(node, "name"),
                luck: node.get("luck").and_then(JsonValue::number).unwrap_or(0.0),
                hook: node.get("hook").and_then(|hook| self.call(hook, "hook")),
                events: node.get("events").map(|_| events.iter().map(|event| event.table).collect()),
                seconds: node.get("seconds").and_then(JsonValue::number),
                uses: node.get("uses").and_then(positive),
                max_stacks: node.get("max_stacks").and_then(positive).unwrap_or(1),
            };
            self.facts.status_events.extend(events);
        }
    }

    pub(super) fn recipes(&mut self, definitions: &Definitions<'_>) {
        for &node in &definitions.recipes {
            let winner = node
                .text_of("id")
                .and_then(|id| definitions.named_recipes.get(id))
                .map_or(node.span(), |winner| winner.node.span());
            if winner == node.span() {
                let recipe = self.recipe(node);
                self.model.recipes.extend(recipe);
            } else if let Some(output) =
                node.text_of("output").and_then(|output| self.model.items.find(output))
            {
                self.model.replaced_recipes.push(ReplacedRecipe {
                    output,
                    origin: node.span(),
                    replaced_by: winner,
                });
            }
        }
    }

    fn recipe(&mut self, node: JsonValue<'_>) -> Option<Recipe> {
        let item = self.named(node, "output", Self::item);
        let when = node.get("when").map(|when| self.test_formula(when));
        let ingredient = |member: lootsmith_source::json::Member<'_>| {
            Some(Ingredient {
                choices: vec![self.item(member.name, member.key.span())?],
                amount: positive(member.value)?,
            })
        };
        let ingredients: Vec<_> = node.entries("ingredients").map(ingredient).collect();
        let recipe = Recipe {
            origin: node.span(),
            id: text(node, "id"),
            output: Stack { item: item?, count: node.get("output_amount").and_then(positive).unwrap_or(1) },
            ingredients: ingredients.into_iter().collect::<Option<_>>()?,
            station: text(node, "station"),
            shape: None,
            when: if let Some(when) = when { Some(when?) } else { None },
        };
        self.files.is_sound(node.span()).then_some(recipe)
    }

    pub(super) fn achievements(&mut self, definitions: &Definitions<'_>) {
        for (id, definition) in &definitions.achievements {
            let node = definition.node;
            if let Some((item, total)) =
                self.named(node, "item", Self::item).zip(node.get("total").and_then(positive))
            {
                self.model
                    .achievements
                    .insert(id, Achievement { origin: definition.id, name: text(node, "name"), item, total });
            }
        }
    }
}
