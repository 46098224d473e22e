//! Tests whether an input is one of some ids.
//!
//! An id matches with or without `minecraft:`. A tag matches its members and also its own name, such as
//! `#minecraft:skeletons`.

use std::sync::Arc;

use lootsmith_core::model::minecraft::Predicate;
use lootsmith_core::model::{InputId, Unknown};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::logic::{all, any, not};
use crate::ids::full_id;
use crate::layout::ResourceKind;
use crate::read::json::one_or_many;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;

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
        let is_listed = self.is_one_of(input, &ids);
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

    fn is_one_of(&mut self, input: InputId, ids: &[String]) -> Predicate {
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
    one_or_many(wanted).filter_map(JsonValue::str).map(|name| format!("{prefix}{name}")).collect()
}

/// For a list that may be incomplete. An empty input, such as a bare hand, is certainly not in it.
fn listed_or_unknown(is_listed: Predicate, input: InputId, what: Arc<str>, span: Span) -> Predicate {
    let is_set = not(Predicate::OneOf { input, options: vec!["".into()] });
    any(vec![is_listed, all(vec![is_set, Predicate::Unknown(Unknown { what, origin: span })])])
}
