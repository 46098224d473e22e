//! The tables that advancements, processor lists, template pools and trial spawners name.

use lootsmith_core::model::Destination;
use lootsmith_source::json::JsonValue;

use super::{destination, names_a_table};
use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;

impl Reader<'_> {
    pub(super) fn read_uses_in_json(&mut self, kind: ResourceKind, root: JsonValue<'_>) {
        let place =
            if kind == ResourceKind::Advancement { Place::RecipeOrAdvancement } else { Place::OtherFile };
        let Some(root) = self.if_loaded(root, place) else { return };
        if kind == ResourceKind::Advancement {
            self.read_advancement(root);
        } else {
            self.use_tables_in_json(root, "", None, kind.noun());
        }
    }

    fn read_advancement(&mut self, advancement: JsonValue<'_>) {
        let rewards = advancement.get("rewards").and_then(|rewards| rewards.get("loot"));
        for reward in
            rewards.into_iter().flat_map(JsonValue::one_or_many).filter(|reward| reward.str().is_some())
        {
            for id in self.id_set(ResourceKind::TableTag, reward, IdSyntax::IdsOrTags).ids {
                self.use_table(&id, reward.span(), ResourceKind::Advancement.noun(), Destination::Open);
            }
        }
        for criterion in advancement.entries("criteria").map(|member| member.value) {
            if criterion.text_of("trigger").map(short_id) != Some("player_generates_container_loot") {
                continue;
            }
            let watched =
                criterion.entries("conditions").filter(|member| member.name.starts_with("loot_table"));
            for value in watched.flat_map(|member| member.value.one_or_many()) {
                if let Some(id) = value.str().filter(|id| !id.starts_with('#')) {
                    self.watched_table(&full_id(id), value.span());
                }
            }
        }
    }

    /// `parent` is the key above the value, and `block` is the block that a rule around it places.
    pub fn use_tables_in_json(
        &mut self,
        value: JsonValue<'_>,
        parent: &str,
        block: Option<&str>,
        kind: &'static str,
    ) {
        for element in value.elements() {
            self.use_tables_in_json(element, parent, block, kind);
        }
        let placed = value
            .get("output_state")
            .and_then(|state| state.str().or(state.text_of("Name")).or(state.text_of("id")));
        let block = placed.or(block);
        for member in value.members() {
            // A rule that appends loot sets that key of the block's NBT.
            let key = if (parent, member.name) == ("block_entity_modifier", "loot_table") {
                "LootTable"
            } else {
                member.name
            };
            match member.value.str() {
                Some(id) if names_a_table(parent, key) => {
                    self.use_table(&full_id(id), member.value.span(), kind, destination(key, block))
                }
                _ => self.use_tables_in_json(member.value, key, block, kind),
            }
        }
    }
}
