//! Tests whether an input is one of some ids.
//!
//! An id matches with or without `minecraft:`. A tag matches its members and also its own name, such as
//! `#minecraft:skeletons`.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_core::model::InputId;
use lootsmith_core::model::minecraft::Predicate;
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::logic::{all, any, not, unknown};
use crate::ids::{AIR, full_id};
use crate::layout::ResourceKind;
use crate::read::inputs::names::KILLED_BY_PLAYER;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;

/// Until one of these inputs is set, it is a player if a player kills.
const KILLERS: [&str; 3] = ["attacker.entity", "attacking_player.entity", "damage.source_entity.entity"];

impl Reader<'_> {
    /// For items, blocks and entities, whose tags are read.
    pub(super) fn id_test(
        &mut self,
        input_name: &str,
        tag_kind: ResourceKind,
        wanted: JsonValue<'_>,
        syntax: IdSyntax,
    ) -> Predicate {
        let input = self.text_input(input_name);
        let mut ids = written_ids(wanted, syntax);
        let members = self.id_set(tag_kind, wanted, syntax);
        ids.extend(members.ids);
        let has = |id: &str| ids.iter().any(|listed| full_id(listed) == id);
        let mut is_listed = self.is_one_of(input, &ids);
        if has(AIR) && tag_kind == ResourceKind::ItemTag {
            is_listed = any(vec![is_listed, is_unset(input)]);
        }
        if has("minecraft:player") && KILLERS.contains(&input_name) {
            is_listed = any(vec![is_listed, all(vec![is_unset(input), self.flag_test(KILLED_BY_PLAYER)])]);
        }
        if let Some(is_event) = self.is_event_of(input_name, &ids) {
            is_listed = any(vec![is_listed, is_event]);
        }
        match members.unknown {
            Some(what) => listed_or_unknown(is_listed, input, what, wanted.span()),
            None => is_listed,
        }
    }

    /// For anything else, such as biomes, whose tags are not read.
    pub(super) fn text_test(&mut self, input_name: &str, wanted: JsonValue<'_>) -> Predicate {
        let input = self.text_input(input_name);
        let ids = written_ids(wanted, IdSyntax::IdsOrTags);
        let is_listed = self.is_one_of(input, &ids);
        let Some(tag) = ids.iter().find(|id| id.starts_with('#')) else { return is_listed };
        let what = format!("the members of the tag {tag}; set {input_name}={tag} to say that it is one");
        listed_or_unknown(is_listed, input, what.into(), wanted.span())
    }

    /// The game asks only for a part of the NBT, so a text that differs may still pass.
    pub(super) fn nbt_test(&mut self, input_name: &str, wanted: JsonValue<'_>) -> Predicate {
        let is_same = self.text_test(input_name, wanted);
        let what = format!("whether {input_name} has all of {}; only the same text passes", wanted.raw());
        listed_or_unknown(is_same, self.text_input(input_name), what.into(), wanted.span())
    }

    /// The table `entities/pig` is rolled for a pig, and `blocks/dirt` for dirt, whatever the input says.
    fn is_event_of(&self, input_name: &str, ids: &[String]) -> Option<Predicate> {
        let folder = match input_name {
            "entity" => "entities",
            "block" => "blocks",
            _ => return None,
        };
        let mut tables = BTreeSet::new();
        for id in ids {
            let table = full_id(id).replacen(':', &format!(":{folder}/"), 1);
            // A sheep has a table for each colour, in a folder.
            let in_folder = self.resources.ids_starting_with(ResourceKind::Table, format!("{table}/"));
            tables.extend(in_folder.chain([table.as_str()]).filter_map(|name| self.model.tables.find(name)));
        }
        (!tables.is_empty()).then_some(Predicate::IsEvent(tables))
    }

    pub(super) fn is_one_of(&mut self, input: InputId, ids: &[String]) -> Predicate {
        let mut spellings: Vec<Arc<str>> = Vec::new();
        for id in ids {
            let short = id.replacen("minecraft:", "", 1);
            let full = if id.starts_with('#') { id.clone() } else { full_id(id) };
            spellings.extend([id.as_str().into(), short.into(), full.into()]);
        }
        self.model.inputs[input].tested.extend(spellings.iter().cloned());
        Predicate::OneOf { input, options: spellings }
    }
}

/// Each tag has its `#`.
fn written_ids(wanted: JsonValue<'_>, syntax: IdSyntax) -> Vec<String> {
    let prefix = match syntax {
        IdSyntax::IdsOrTags => "",
        IdSyntax::TagsOnly => "#",
    };
    wanted.one_or_many().filter_map(JsonValue::str).map(|name| format!("{prefix}{name}")).collect()
}

/// For a list that may be incomplete. An empty input, such as a bare hand, is certainly not in it.
fn listed_or_unknown(is_listed: Predicate, input: InputId, what: Arc<str>, span: Span) -> Predicate {
    let is_set = not(is_unset(input));
    any(vec![is_listed, all(vec![is_set, unknown(what, span)])])
}

fn is_unset(input: InputId) -> Predicate {
    Predicate::OneOf { input, options: vec!["".into()] }
}
