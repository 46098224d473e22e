//! The conditions that mod loaders and mods add.

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::{Parameter, Predicate};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::logic::{all, any, never};
use crate::ids::full_id;
use crate::read::inputs::names::{TOOL, join};
use crate::read::reader::Reader;
use crate::vocabulary::items::{TOOL_KINDS, TOOL_MATERIALS};

/// An input's name is cut off after this many characters of a condition's values.
const LONGEST_SUFFIX: usize = 80;

impl Reader<'_> {
    /// `what` describes the condition.
    pub(super) fn condition_of_mod(&mut self, condition: JsonValue<'_>, what: &str) -> Predicate {
        let id = condition.text_of("condition").or(condition.text_of("type")).unwrap_or_default();
        match id.split_once(':') {
            Some(("forge" | "neoforge", "loot_table_id")) => self.table_id_test(condition),
            Some(("neoforge", "can_item_perform_ability")) => self.ability_test(condition, "ability"),
            Some(("forge" | "neoforge", "can_tool_perform_action")) => self.ability_test(condition, "action"),
            _ => self.assumed_test(&join(id, &name_of_values(condition)), what, condition.span()),
        }
    }

    /// A test that cannot be known, so that an input gives its result.
    pub fn assumed_test(&mut self, input_name: &str, what: &str, origin: Span) -> Predicate {
        let input = self.flag_input(input_name);
        let what = format!("{what}; the input {} says whether it passes", self.model.inputs.name(input));
        Predicate::Unknown { unknown: Unknown { what: what.into(), origin }, input: Some(input) }
    }

    fn table_id_test(&mut self, condition: JsonValue<'_>) -> Predicate {
        let Some(name) = self.required_text(condition, "loot_table_id") else { return never() };
        Predicate::IsEvent(self.watched_table(&full_id(name.text), name.span).into_iter().collect())
    }

    /// The game's own tools are known. What a mod's tool can do is in its code.
    fn ability_test(&mut self, condition: JsonValue<'_>, key: &str) -> Predicate {
        let Some(ability) = self.required_text(condition, key) else { return never() };
        let has_tool = self.has(Parameter::Tool, condition.span());
        let tool = self.text_input(TOOL);
        let what = format!("the ability {} of the tool", ability.text);
        let input_name = join(TOOL, ability.text);
        let tools: Vec<_> = match ability.text.strip_suffix("_dig") {
            Some("shears") => vec![full_id("shears")],
            Some(kind) if TOOL_KINDS.contains(&kind) => {
                TOOL_MATERIALS.iter().map(|(material, _)| format!("minecraft:{material}_{kind}")).collect()
            }
            _ => return all(vec![self.assumed_test(&input_name, &what, condition.span()), has_tool]),
        };
        let of_mod =
            all(vec![Predicate::IsModId(tool), self.assumed_test(&input_name, &what, condition.span())]);
        all(vec![any(vec![self.is_one_of(tool, &tools), of_mod]), has_tool])
    }
}

/// Two conditions of one type ask different questions if their values differ.
fn name_of_values(condition: JsonValue<'_>) -> String {
    let values = condition.members().filter(|member| !matches!(member.name, "condition" | "type"));
    let mut words = Vec::new();
    for member in values {
        words.extend(
            member
                .value
                .raw()
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty()),
        );
    }
    let name = words.join("_");
    if name.len() <= LONGEST_SUFFIX {
        return name;
    }
    let start = &name[..name.floor_char_boundary(LONGEST_SUFFIX)];
    let mut checksum = flate2::Crc::new();
    checksum.update(name.as_bytes());
    format!("{start}_{:08x}", checksum.sum())
}
