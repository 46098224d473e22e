//! Tests of a block and its states.

use lootsmith_core::Value;
use lootsmith_core::model::InputId;
use lootsmith_core::model::minecraft::Predicate;
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::JsonValue;

use super::logic::{all, any, not, unknown};
use crate::layout::{ResourceKind, ResourcePath};
use crate::read::inputs::names::join;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::vocabulary::numbers::RANGE_KEYS;
use crate::vocabulary::predicates::Subject;

/// The values of a range are listed up to here, which is the highest `age` of a block.
const HIGHEST_STATE: u8 = 25;

impl Reader<'_> {
    /// The game lets it fail for any other block than the one that it names. An event of a table outside `blocks/` does
    /// not tell its block, so a test of states is then taken to be about the right one.
    pub(super) fn block_condition(&mut self, condition: JsonValue<'_>) -> Predicate {
        let mut tests = Vec::new();
        for state in condition.entries("properties").chain(condition.entries("state")) {
            tests.push(self.state_test(state.name, state.value));
        }
        for member in
            condition.members().filter(|member| matches!(member.name, "nbt" | "components" | "predicates"))
        {
            tests.push(self.input_test(Subject::Other, &join("block", member.name), member.value));
        }
        let file = ResourcePath::parse(&self.sources.text(condition.span()).path);
        let is_in_table = file.as_ref().is_some_and(|file| file.kind == ResourceKind::Table);
        let own_block = file
            .as_ref()
            .and_then(|file| file.name.strip_prefix("blocks/"))
            .filter(|name| is_in_table && !name.contains('/'));
        let Some(blocks) = condition.get("block").or(condition.get("blocks")) else { return all(tests) };
        if self.names_own_block(blocks) {
            let own_table = file.filter(|_| is_in_table).map(|file| file.id());
            tests.push(self.may_be_event_of(blocks, own_table));
            return all(tests);
        }
        if let Some(own_block) = own_block
            && let Some(other) = blocks.str().filter(|name| !name.starts_with('#'))
        {
            let message = format!(
                "this asks for the block {}, so it fails when {} rolls its table",
                quoted(other),
                quoted(own_block)
            );
            self.warning(
                Code::ClosedRow,
                blocks.span(),
                message,
                "name the table's own block, unless the other block shares this table",
            );
        }
        let is_in_global_modifier = self.sources.text(condition.span()).path.contains("/loot_modifiers/");
        if tests.is_empty() || own_block.is_some() || is_in_global_modifier {
            tests.push(self.id_test("block", ResourceKind::BlockTag, blocks, IdSyntax::IdsOrTags));
        } else {
            tests.push(self.may_be_event_of(blocks, None));
        }
        all(tests)
    }

    /// Fails if the event is that of another block. `own_table` counts as a table of these blocks.
    fn may_be_event_of(&mut self, blocks: JsonValue<'_>, own_table: Option<String>) -> Predicate {
        let members = self.id_set(ResourceKind::BlockTag, blocks, IdSyntax::IdsOrTags);
        let ids = members.ids.iter().map(|block| block.replacen(':', ":blocks/", 1)).chain(own_table);
        let tables = ids.filter_map(|id| self.model.tables.find(&id)).collect();
        let mut terms = vec![Predicate::IsEvent(tables), not(Predicate::IsEventOfBlock)];
        terms.extend(members.unknown.map(|what| unknown(what, blocks.span())));
        any(terms)
    }

    /// A state is compared as text, or as a number if a range is wanted.
    pub(super) fn state_test(&mut self, input_name: &str, wanted: JsonValue<'_>) -> Predicate {
        let input = self.text_input(input_name);
        if wanted.is_object() {
            return self.state_range_test(input, wanted);
        }
        let text = state_text(wanted);
        let state = &mut self.model.inputs[input];
        if matches!(text, "true" | "false") && state.default == Value::Text("".into()) {
            state.default = Value::Text("false".into());
        }
        state.tested.insert(text.into());
        Predicate::OneOf { input, options: vec![text.into()] }
    }

    fn state_range_test(&mut self, input: InputId, range: JsonValue<'_>) -> Predicate {
        self.check_keys(range, "a range", RANGE_KEYS);
        let end = |key| state_text(range.get(key)?).parse::<f64>().ok();
        let min = end("min");
        let max = end("max");
        let accepted = min.unwrap_or(0.0)..=max.unwrap_or(f64::MAX);
        for state in 0..=HIGHEST_STATE {
            if accepted.contains(&f64::from(state)) {
                self.model.inputs[input].tested.insert(state.to_string().into());
            }
        }
        Predicate::Range { input, min, max }
    }

    /// Whether the file is named after one of these blocks.
    fn names_own_block(&self, blocks: JsonValue<'_>) -> bool {
        let path = &self.sources.text(blocks.span()).path;
        blocks.one_or_many().filter_map(JsonValue::str).any(|block| {
            let name = block.rsplit(':').next().unwrap_or(block);
            path.ends_with(&format!("/{name}.json"))
        })
    }
}

/// A state may be written with or without quotes.
fn state_text(value: JsonValue<'_>) -> &str {
    value.str().unwrap_or(value.raw())
}
