//! Tests of a block and its states.

use lootsmith_core::Value;
use lootsmith_core::model::InputId;
use lootsmith_core::model::minecraft::Predicate;
use lootsmith_source::json::JsonValue;

use super::logic::all;
use crate::layout::ResourceKind;
use crate::read::json::one_or_many;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::vocabulary::numbers::RANGE_KEYS;

/// The values of a range are listed up to here, which is the highest `age` of a block.
const HIGHEST_STATE: u8 = 25;

impl Reader<'_> {
    /// A table is only rolled for its own block. So the block is tested only if the condition tests no state and names
    /// other blocks, as in a file that several blocks share.
    pub(super) fn block_condition(&mut self, condition: JsonValue<'_>) -> Predicate {
        let mut tests = Vec::new();
        for state in condition.entries("properties").chain(condition.entries("state")) {
            tests.push(self.state_test(state.name, state.value));
        }
        if tests.is_empty()
            && let Some(blocks) = condition.get("block").or(condition.get("blocks"))
            && !self.names_own_block(blocks)
        {
            tests.push(self.id_test("block", ResourceKind::BlockTag, blocks, IdSyntax::IdsOrTags));
        }
        all(tests)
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
        one_or_many(blocks).filter_map(JsonValue::str).any(|block| {
            let name = block.rsplit(':').next().unwrap_or(block);
            path.ends_with(&format!("/{name}.json"))
        })
    }
}

/// A state may be written with or without quotes.
fn state_text(value: JsonValue<'_>) -> &str {
    value.str().unwrap_or(value.raw())
}
