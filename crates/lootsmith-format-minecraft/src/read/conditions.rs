//! Loot conditions.

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Condition, Predicate, Provider};
use lootsmith_source::json::JsonValue;

use super::context::{self, Subject};
use super::keys::{Type, Vocabulary};
use super::{Named, Reader};
use crate::layout::Kind;
use crate::versions;

pub(super) const CONDITIONS: &Vocabulary = &[
    "random_chance chance",
    "random_chance_with_looting chance looting_multiplier",
    "random_chance_with_enchanted_bonus unenchanted_chance enchanted_chance enchantment",
    "table_bonus enchantment chances",
    "survives_explosion",
    "inverted term",
    "all_of terms",
    "any_of terms",
    "alternative terms",
    "reference name",
    "killed_by_player inverse",
    "match_tool predicate",
    "block_state_property block properties",
    "match_block blocks state",
    "entity_properties entity predicate",
    "damage_source_properties predicate",
    "location_check predicate offsetX offsetY offsetZ",
    "entity_scores entity scores",
    "value_check value range",
    "time_check value period clock",
    "weather_check raining thundering",
    "enchantment_active_check active",
    "environment_attribute_check attribute value",
];

pub(super) fn all(terms: Vec<Predicate>) -> Predicate {
    <[_; 1]>::try_from(terms)
        .map_or_else(|terms| Predicate::All(terms.into_iter().map(Arc::new).collect()), |[only]| only)
}

pub(super) fn expect(predicate: Predicate, expected: bool) -> Predicate {
    if expected { predicate } else { Predicate::Not(Arc::new(predicate)) }
}

impl Reader<'_> {
    /// The conditions of a pool, an entry or a function.
    pub(super) fn conditions(&mut self, node: JsonValue<'_>) -> Vec<Condition> {
        let nodes = self.under(node, ["conditions", "condition"]);
        let condition = |node: JsonValue<'_>| {
            let name =
                node.str().or(node.text_of("condition")).or(node.text_of("type")).unwrap_or("the condition");
            Condition {
                origin: node.span(),
                name: name.trim_start_matches("minecraft:").into(),
                test: self.predicate(node),
            }
        };
        nodes.into_iter().map(condition).collect()
    }

    pub(super) fn predicate(&mut self, node: JsonValue<'_>) -> Arc<Predicate> {
        if node.is_array() {
            return Arc::new(Predicate::All(node.elements().map(|term| self.predicate(term)).collect()));
        }
        self.check_key_versions(node, versions::CONDITION);
        let name = match node.str() {
            Some(_) => "reference",
            None => match self.typed(node, "a condition", ["condition", "type"], "", CONDITIONS) {
                Type::Known(name) => name,
                Type::Unknown(what) => return Arc::new(Predicate::Unknown(what.into(), node.span())),
            },
        };
        if name != "reference" {
            return Arc::new(self.known_predicate(name, node));
        }
        let target = node.str().map(|name| (name, node.span())).or_else(|| self.required_text(node, "name"));
        match target.map(|(name, span)| self.named(Kind::Predicate, name, span)) {
            Some(Ok(Named::Predicate(predicate))) => predicate,
            other => {
                Arc::new(Predicate::Unknown(other.and_then(Result::err).unwrap_or_default(), node.span()))
            }
        }
    }

    fn known_predicate(&mut self, name: &str, node: JsonValue<'_>) -> Predicate {
        ["chance", "unenchanted_chance"]
            .into_iter()
            .filter_map(|key| node.get(key))
            .for_each(|chance| self.check_chance(chance));
        match name {
            "random_chance" => Predicate::Chance(self.required_number(node, "chance")),
            "random_chance_with_looting" => {
                let (values, step) = (
                    vec![self.required_figure(node, "chance")],
                    self.required_figure(node, "looting_multiplier"),
                );
                Predicate::Chance(Provider::ByLevel { level: self.enchantment("looting"), values, step })
            }
            "random_chance_with_enchanted_bonus" => {
                let (level, at_zero) =
                    (self.enchantment_of(node), self.required_figure(node, "unenchanted_chance"));
                Predicate::Chance(
                    self.required(node, "enchanted_chance")
                        .map_or(Provider::Constant(0.0), |chance| self.by_level(level, at_zero, chance)),
                )
            }
            "table_bonus" => {
                let chances = self.required(node, "chances");
                let values: Vec<_> =
                    self.list(chances).into_iter().filter_map(|chance| self.figure(Some(chance))).collect();
                let bare = Provider::Constant(values.first().copied().unwrap_or(0.0));
                let by_level = Provider::ByLevel { level: self.enchantment_of(node), values, step: 0.0 };
                let with_tool = (Arc::new(self.has_tool(node.span())), by_level);
                Predicate::Chance(Provider::Cases(vec![with_tool], Arc::new(bare)))
            }
            "survives_explosion" => {
                Predicate::Chance(Provider::Reciprocal(self.number_input(context::EXPLOSION_RADIUS)))
            }
            "inverted" => Predicate::Not(
                self.required(node, "term").map_or(Arc::new(all(Vec::new())), |term| self.predicate(term)),
            ),
            "all_of" | "any_of" | "alternative" => {
                let terms = self
                    .required(node, "terms")
                    .into_iter()
                    .flat_map(super::keys::one_or_many)
                    .map(|term| self.predicate(term))
                    .collect();
                if name == "all_of" { Predicate::All(terms) } else { Predicate::Any(terms) }
            }
            "value_check" => {
                let (min, max) =
                    self.required(node, "range").map_or((None, None), |range| self.bounds(range));
                Predicate::Within(self.required_number(node, "value"), min, max)
            }
            _ => self.context_predicate(name, node),
        }
    }

    /// The conditions that are fixed for one use of a table, and so are inputs.
    fn context_predicate(&mut self, name: &str, node: JsonValue<'_>) -> Predicate {
        node.get("entity").into_iter().for_each(|target| self.check_entity(target));
        let entity = context::entity_prefix(node.text_of("entity").unwrap_or("this"));
        let mut ask = |subject, prefix: &str| {
            node.get("predicate")
                .map_or(all(Vec::new()), |predicate| self.question(subject, prefix, predicate))
        };
        match name {
            "match_tool" => all(vec![ask(Subject::Item, "tool"), self.has_tool(node.span())]),
            "entity_properties" => {
                all(vec![ask(Subject::Entity, &entity), self.exists(&entity, node.get("predicate"))])
            }
            "damage_source_properties" => ask(Subject::Damage, "damage"),
            "location_check" => match ["offsetX", "offsetY", "offsetZ"]
                .map(|key| node.get(key).and_then(JsonValue::number).unwrap_or(0.0))
            {
                [0.0, 0.0, 0.0] => ask(Subject::Location, ""),
                [0.0, 1.0, 0.0] => ask(Subject::Location, "above"),
                [0.0, -1.0, 0.0] => ask(Subject::Location, "below"),
                [x, y, z] => ask(Subject::Location, &format!("at_{x}_{y}_{z}")),
            },
            "killed_by_player" => {
                expect(Predicate::Flag(self.flag_input(name)), self.flag(node.get("inverse")) != Some(true))
            }
            "block_state_property" | "match_block" => self.block_test(node),
            "entity_scores" | "time_check" => {
                let period = node
                    .get("period")
                    .map_or("time".to_owned(), |period| format!("time_mod_{}", period.raw()));
                let mut ranges: Vec<_> = node
                    .entries("scores")
                    .map(|score| {
                        (self.score(node.text_of("entity").unwrap_or("this"), score.name), score.value)
                    })
                    .collect();
                ranges.extend(node.get("value").map(|range| (self.number_input(&period), range)));
                let within = |(input, range)| {
                    let (min, max) = self.bounds(range);
                    Predicate::Within(Provider::Input(input, 1.0), min, max)
                };
                all(ranges.into_iter().map(within).collect())
            }
            "environment_attribute_check" => {
                let attribute =
                    node.text_of("attribute").unwrap_or_default().trim_start_matches("minecraft:");
                self.required(node, "value")
                    .map_or(all(Vec::new()), |value| self.question(Subject::Other, attribute, value))
            }
            _ => {
                let flags = node.members().filter(|member| !matches!(member.name, "condition" | "type"));
                all(flags
                    .filter_map(|member| {
                        Some(expect(
                            Predicate::Flag(self.flag_input(member.name)),
                            self.flag(Some(member.value))?,
                        ))
                    })
                    .collect())
            }
        }
    }
}
