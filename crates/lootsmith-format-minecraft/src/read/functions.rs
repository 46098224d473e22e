//! Loot functions. Those that only decorate a stack are checked and then left out.

use std::sync::Arc;

use lootsmith_core::ItemId;
use lootsmith_core::model::minecraft::{Condition, Modifier, Operation, Predicate, Provider};
use lootsmith_diagnostics::{Code, did_you_mean, quoted};
use lootsmith_source::json::JsonValue;

use super::conditions::all;
use super::context::{EXPLOSION_RADIUS, STRUCTURE_FOUND};
use super::keys::{Type, Vocabulary, one_or_many};
use super::{Named, Reader};
use crate::layout::Kind;
use crate::versions;

pub(super) const FUNCTIONS: &Vocabulary = &[
    "set_count count add",
    "limit_count limit",
    "apply_bonus enchantment formula parameters",
    "enchanted_count_increase enchantment count limit",
    "looting_enchant count limit",
    "explosion_decay",
    "furnace_smelt use_input_count",
    "set_item item",
    "enchant_randomly enchantments options only_compatible include_additional_cost_component",
    "enchant_with_levels levels treasure options include_additional_cost_component",
    "set_enchantments enchantments add",
    "exploration_map destination decoration zoom search_radius skip_existing_chunks",
    "discard",
    "sequence functions",
    "reference name",
    "filtered item_filter modifier on_pass on_fail",
    "copy_components source include exclude",
    "copy_custom_data source ops",
    "copy_name source",
    "copy_nbt source ops",
    "copy_state block properties",
    "fill_player_head entity",
    "modify_contents component modifier",
    "set_attributes modifiers replace",
    "set_banner_pattern patterns append",
    "set_book_cover title author generation",
    "set_components components",
    "set_contents component entries",
    "set_custom_data tag",
    "set_custom_model_data value floats flags strings colors",
    "set_damage damage add",
    "set_firework_explosion shape colors fade_colors trail twinkle",
    "set_fireworks explosions flight_duration",
    "set_instrument options",
    "set_loot_table name seed loot_table_id",
    "set_lore lore entity mode replace offset size",
    "set_name name entity target",
    "set_nbt tag",
    "set_ominous_bottle_amplifier amplifier",
    "set_potion id",
    "set_random_dyes number_of_dyes",
    "set_random_potion options",
    "set_stew_effect effects",
    "set_writable_book_pages pages mode offset size",
    "set_written_book_pages pages mode offset size",
    "toggle_tooltips toggles",
];
const FORMULAS: [&str; 3] = ["ore_drops", "uniform_bonus_count", "binomial_with_bonus_count"];

impl Reader<'_> {
    /// The functions of a table, a pool or an entry.
    pub(super) fn modifiers(&mut self, node: JsonValue<'_>) -> Vec<Modifier> {
        self.under(node, ["functions", "modifier"])
            .into_iter()
            .filter_map(|function| self.modifier(function))
            .collect()
    }

    pub(super) fn modifiers_in(&mut self, node: JsonValue<'_>) -> Vec<Modifier> {
        one_or_many(node).filter_map(|function| self.modifier(function)).collect()
    }

    fn modifier(&mut self, node: JsonValue<'_>) -> Option<Modifier> {
        let (origin, reads_before) = (node.span(), self.notes.reads.clone());
        let (name, operation) = match (node.str(), node.is_array()) {
            (Some(name), _) => (name, Some(self.reference(name, node))),
            (_, true) => ("sequence", Some(Operation::Sequence(self.modifiers_in(node)))),
            _ => {
                self.check_key_versions(node, versions::FUNCTION);
                match self.typed(node, "a function", ["function", "type"], "conditions condition", FUNCTIONS)
                {
                    Type::Known(name) => (name, self.operation(name, node)),
                    Type::Unknown(what) => ("unknown", Some(Operation::Unknown(what.into()))),
                }
            }
        };
        let mut conditions = self.conditions(node);
        if name == "apply_bonus" {
            conditions.push(Condition {
                origin,
                name: "reading the tool".into(),
                test: Arc::new(self.has_tool(origin)),
            });
        }
        if name == "exploration_map" {
            conditions.push(Condition {
                origin,
                name: STRUCTURE_FOUND.into(),
                test: Arc::new(Predicate::Flag(self.flag_input(STRUCTURE_FOUND))),
            });
        }
        if operation.is_none() {
            // The odds do not depend on what a decoration asks.
            self.notes.reads = reads_before;
        }
        Some(Modifier { origin, name: name.into(), conditions, operation: Arc::new(operation?) })
    }

    fn reference(&mut self, name: &str, node: JsonValue<'_>) -> Operation {
        match self.named(Kind::Modifier, name, node.span()) {
            Ok(Named::Modifiers(modifiers)) => Operation::Sequence(modifiers),
            other => Operation::Unknown(other.err().unwrap_or_default()),
        }
    }

    fn operation(&mut self, name: &str, node: JsonValue<'_>) -> Option<Operation> {
        Some(match name {
            "set_count" if self.flag(node.get("add")) == Some(true) => {
                Operation::Add(self.required_number(node, "count"))
            }
            "set_count" => Operation::Set(self.required_number(node, "count")),
            "limit_count" => self
                .required(node, "limit")
                .map(|limit| self.bounds(limit))
                .map(|(min, max)| Operation::Clamp(min, max))?,
            "apply_bonus" => self.bonus(node)?,
            "enchanted_count_increase" | "looting_enchant" => {
                let level = if name == "looting_enchant" {
                    self.enchantment("looting")
                } else {
                    self.enchantment_of(node)
                };
                let cap = self
                    .figure(node.get("limit"))
                    .filter(|limit| *limit >= 1.0)
                    .map(|limit| limit.min(1e15) as u64);
                Operation::AddPerLevel { level, amount: self.required_number(node, "count"), cap }
            }
            "explosion_decay" => Operation::Thin(Provider::Reciprocal(self.number_input(EXPLOSION_RADIUS))),
            "furnace_smelt" if node.get("use_input_count").and_then(JsonValue::bool) == Some(false) => {
                Operation::Unknown("smelting with \"use_input_count\": false".into())
            }
            "furnace_smelt" => Operation::Replace(
                self.smelting.clone(),
                (!self.resources.has_game())
                    .then(|| "the game's smelting recipes, since it was not given".into()),
            ),
            "set_item" => self
                .required_text(node, "item")
                .map(|(item, span)| Operation::Become(self.item(item, span)))?,
            "enchant_randomly" | "enchant_with_levels" | "set_enchantments" => {
                self.swap("minecraft:book", "minecraft:enchanted_book")
            }
            "exploration_map" => self.swap("minecraft:map", "minecraft:filled_map"),
            "discard" => Operation::Discard,
            "sequence" => self
                .required(node, "functions")
                .map(|functions| Operation::Sequence(self.modifiers_in(functions)))?,
            "reference" => self.required_text(node, "name").map(|(name, _)| self.reference(name, node))?,
            "filtered" => self.filtered(node)?,
            _ => return None,
        })
    }

    fn swap(&mut self, from: &str, to: &str) -> Operation {
        Operation::Replace(Arc::new([(self.trusted_item(from), self.trusted_item(to))].into()), None)
    }

    fn bonus(&mut self, node: JsonValue<'_>) -> Option<Operation> {
        let (level, (formula, span)) = (self.enchantment_of(node), self.required_text(node, "formula")?);
        let formula = formula.trim_start_matches("minecraft:");
        if !FORMULAS.contains(&formula) {
            if !formula.contains(':') {
                let help = did_you_mean(formula, FORMULAS)
                    .unwrap_or_else(|| format!("there are {}", FORMULAS.join(", ")).into());
                self.error(
                    Code::UnknownChoice,
                    span,
                    format!("no bonus formula is called {}", quoted(formula)),
                    help,
                );
            }
            return Some(Operation::Unknown(format!("the bonus formula {}", quoted(formula)).into()));
        }
        if formula == "ore_drops" {
            return Some(Operation::MultiplyByLevel(level));
        }
        let parameters = self.required(node, "parameters")?;
        self.check_keys(parameters, "these parameters", &["bonusMultiplier extra probability"]);
        Some(match formula {
            "uniform_bonus_count" => {
                Operation::AddUpToLevel(level, self.required_figure(parameters, "bonusMultiplier"))
            }
            _ => Operation::AddTrials {
                level,
                extra: self.required_figure(parameters, "extra"),
                chance: self.required_figure(parameters, "probability"),
            },
        })
    }

    /// A stack's decorations are not followed, so a filter on them cannot be known. A map's is whether it was made.
    fn filtered(&mut self, node: JsonValue<'_>) -> Option<Operation> {
        self.check_key_versions(node, versions::FILTERED);
        let (filter, mut items, mut tests) = (self.required(node, "item_filter")?, None, Vec::new());
        for member in filter.members() {
            let only_key = member
                .value
                .members()
                .map(|inner| inner.name.trim_start_matches("minecraft:"))
                .collect::<Vec<_>>()
                .join(" ");
            if member.name == "items" {
                let found = self.members(Kind::ItemTag, member.value, false);
                tests.extend(found.doubt.map(|what| Predicate::Unknown(what, member.span())));
                items = Some(found.members.iter().map(|id| self.trusted_item(id)).collect());
            } else if only_key == "map_id" {
                tests.push(Predicate::Flag(self.flag_input(STRUCTURE_FOUND)));
            } else {
                tests.push(Predicate::Unknown(
                    format!("a filter on a stack's {}", quoted(member.name)).into(),
                    member.span(),
                ));
            }
        }
        let [pass, fail] = [node.get("on_pass").or(node.get("modifier")), node.get("on_fail")]
            .map(|branch| branch.map_or_else(Vec::new, |branch| self.modifiers_in(branch)));
        (pass.len() + fail.len() > 0).then(|| Operation::Branch {
            items,
            test: Arc::new(all(tests)),
            pass,
            fail,
        })
    }
}

/// Adds what these modifiers may turn any of the items into. Gives whether they can change an item at all.
pub(super) fn add_products(modifiers: &[Modifier], items: &mut Vec<ItemId>) -> bool {
    let (mut pending, mut transforms) = (modifiers.iter().rev().collect::<Vec<_>>(), false);
    // Shared files can make the tree huge, and past this size anything is possible.
    for _ in 0..10_000 {
        let Some(modifier) = pending.pop() else { return transforms };
        let products: Vec<_> = match &*modifier.operation {
            Operation::Replace(map, _) => items.iter().filter_map(|item| map.get(item)).copied().collect(),
            Operation::Become(item) => vec![*item],
            Operation::Sequence(inner) => {
                pending.extend(inner.iter().rev());
                continue;
            }
            Operation::Branch { pass, fail, .. } => {
                pending.extend(pass.iter().chain(fail).rev());
                continue;
            }
            _ => continue,
        };
        transforms = true;
        items.extend(products.into_iter().filter(|item| !items.contains(item)).collect::<Vec<_>>());
    }
    true
}
