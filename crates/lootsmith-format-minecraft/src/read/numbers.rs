//! Number providers.

use std::sync::Arc;

use lootsmith_core::model::InputId;
use lootsmith_core::model::minecraft::{Combination, Provider};
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::JsonValue;

use super::keys::{Type, Vocabulary};
use super::{Named, Reader};
use crate::layout::Kind;

pub(super) const PROVIDERS: &Vocabulary = &[
    "constant value",
    "uniform min max",
    "binomial n p",
    "sum summands operands",
    "product operands",
    "minimum operands",
    "maximum operands",
    "average operands",
    "conditional condition on_true on_false",
    "number_dispatcher cases default",
    "weighted_list distribution",
    "score target score scale",
    "storage storage path",
    "enchantment_level amount",
    "environment_attribute attribute",
];
const LEVEL_VALUES: &Vocabulary = &[
    "linear base per_level_above_first",
    "lookup values fallback",
    "clamped value min max",
    "fraction numerator denominator",
    "levels_squared added",
    "exponent base power",
];
/// An enchantment cannot have a higher level.
pub(super) const TOP_LEVEL: u8 = u8::MAX;

impl Reader<'_> {
    pub(super) fn required_number(&mut self, node: JsonValue<'_>, key: &str) -> Provider {
        self.required(node, key).map_or(Provider::Constant(0.0), |value| self.number(value))
    }

    pub(super) fn number(&mut self, node: JsonValue<'_>) -> Provider {
        if let Some(value) = node.number() {
            return Provider::Constant(value.clamp(-1e15, 1e15));
        }
        if let Some(name) = node.str() {
            if name.trim().replace(',', ".").parse::<f64>().is_ok() {
                self.figure(Some(node));
                return Provider::Constant(0.0);
            }
            return match self.named(Kind::Number, name, node.span()) {
                Ok(Named::Number(number)) => number,
                other => Provider::Unknown(other.err().unwrap_or_default(), node.span()),
            };
        }
        let kind = if node.is_object() && node.get("type").is_none() {
            self.check_keys(node, "a range", &["min max"]);
            Type::Known("uniform")
        } else {
            self.typed(node, "a number provider", ["type"; 2], "", PROVIDERS)
        };
        match kind {
            Type::Known("constant") => self.required_number(node, "value"),
            Type::Known("uniform") => {
                self.check_order(node);
                Provider::Uniform(
                    Arc::new(self.required_number(node, "min")),
                    Arc::new(self.required_number(node, "max")),
                )
            }
            Type::Known("binomial") => {
                node.get("p").into_iter().for_each(|chance| self.check_chance(chance));
                Provider::Binomial(
                    Arc::new(self.required_number(node, "n")),
                    Arc::new(self.required_number(node, "p")),
                )
            }
            Type::Known("sum") => self.combined(Combination::Sum, node),
            Type::Known("product") => self.combined(Combination::Product, node),
            Type::Known("minimum") => self.combined(Combination::Minimum, node),
            Type::Known("maximum") => self.combined(Combination::Maximum, node),
            Type::Known("average") => self.combined(Combination::Average, node),
            Type::Known("conditional") => self.cases(&[node], "on_true", node.get("on_false")),
            Type::Known("number_dispatcher") => {
                let cases = self.objects(node, "cases", "condition number_provider");
                self.cases(&cases, "number_provider", node.get("default"))
            }
            Type::Known("weighted_list") => self.weighted(node),
            Type::Known("score") => {
                let target = node
                    .get("target")
                    .and_then(|target| target.get("name").or(target.get("target")).unwrap_or(target).str());
                let score = self.required_text(node, "score").map_or("", |(score, _)| score);
                Provider::Input(
                    self.score(target.unwrap_or("this"), score),
                    self.figure(node.get("scale")).unwrap_or(1.0),
                )
            }
            Type::Known("storage" | "environment_attribute") => {
                let parts: Vec<_> = node
                    .members()
                    .filter(|member| member.name != "type")
                    .filter_map(|member| member.value.str())
                    .collect();
                Provider::Input(self.number_input(&parts.join(".")), 1.0)
            }
            Type::Known(name) => Provider::Unknown(
                format!("the number provider {name}, which only enchantments give a value").into(),
                node.span(),
            ),
            Type::Unknown(what) => Provider::Unknown(what.into(), node.span()),
        }
    }

    fn combined(&mut self, combination: Combination, node: JsonValue<'_>) -> Provider {
        let list = node.get("summands").or_else(|| self.required(node, "operands"));
        let operands: Vec<_> = self.list(list).into_iter().map(|operand| self.number(operand)).collect();
        if operands.is_empty() && combination != Combination::Sum {
            return Provider::Unknown("what the game makes of no operands".into(), node.span());
        }
        Provider::Combined(combination, operands, node.span())
    }

    /// The list under a key, whose objects have these keys.
    fn objects<'n>(&mut self, node: JsonValue<'n>, key: &str, keys: &str) -> Vec<JsonValue<'n>> {
        let list = self.required(node, key);
        let objects = self.list(list);
        objects.iter().for_each(|object| self.check_keys(*object, "this entry", &[keys]));
        objects
    }

    /// Each case has a `condition`, and its number under `key`.
    fn cases(&mut self, cases: &[JsonValue<'_>], key: &str, otherwise: Option<JsonValue<'_>>) -> Provider {
        let mut read = |case: &JsonValue<'_>| {
            let condition = self.required(*case, "condition")?;
            Some((self.predicate(condition), self.required_number(*case, key)))
        };
        let cases = cases.iter().filter_map(&mut read).collect();
        Provider::Cases(
            cases,
            Arc::new(otherwise.map_or(Provider::Constant(0.0), |number| self.number(number))),
        )
    }

    fn weighted(&mut self, node: JsonValue<'_>) -> Provider {
        let options: Vec<_> = self
            .objects(node, "distribution", "data weight")
            .into_iter()
            .map(|option| {
                (
                    self.required_figure(option, "weight").clamp(0.0, 4e9).trunc(),
                    self.required_number(option, "data"),
                )
            })
            .collect();
        if options.iter().all(|(weight, _)| *weight == 0.0) {
            return Provider::Unknown("what the game makes of a list without weight".into(), node.span());
        }
        Provider::Weighted(options)
    }

    /// A bare number is both ends.
    pub(super) fn bounds(&mut self, node: JsonValue<'_>) -> (Option<Provider>, Option<Provider>) {
        self.check_keys(node, "a range", &["min max"]);
        self.check_order(node);
        let [min, max] = ["min", "max"]
            .map(|key| if node.is_object() { node.get(key) } else { Some(node) }.map(|end| self.number(end)));
        (min, max)
    }

    /// The game takes such a range without a word, and always gives one of its ends.
    pub(super) fn check_order(&mut self, range: JsonValue<'_>) {
        let end = |key: &str| range.get(key).and_then(JsonValue::number);
        if let Some((min, max)) = end("min").zip(end("max")).filter(|(min, max)| min > max) {
            let diagnostic = Diagnostic::warning(
                Code::ReversedRange,
                range.span(),
                format!("\"min\" is {min}, which is more than \"max\", {max}"),
            );
            self.diagnostics.push(diagnostic.help(format!("did you mean \"min\": {max}, \"max\": {min}?")));
        }
    }

    pub(super) fn check_chance(&mut self, node: JsonValue<'_>) {
        if let Some(chance) = node.number().filter(|chance| !(0.0..=1.0).contains(chance)) {
            let diagnostic = Diagnostic::warning(
                Code::OutOfRange,
                node.span(),
                format!("a chance lies between 0 and 1, so {chance} decides nothing"),
            );
            self.diagnostics.push(diagnostic.help("write 25 percent as 0.25"));
        }
    }

    /// `at_zero` without the enchantment, and a level-based value with it.
    pub(super) fn by_level(&mut self, level: InputId, at_zero: f64, node: JsonValue<'_>) -> Provider {
        match self.level_values(node) {
            Ok(values) => {
                Provider::ByLevel { level, values: [at_zero].into_iter().chain(values).collect(), step: 0.0 }
            }
            Err(what) => Provider::Unknown(what.into(), node.span()),
        }
    }

    /// From level 1 to the top.
    fn level_values(&mut self, node: JsonValue<'_>) -> Result<Vec<f64>, String> {
        let levels = (1..=TOP_LEVEL).map(f64::from);
        if let Some(value) = node.number() {
            return Ok(levels.map(|_| value).collect());
        }
        let name = match self.typed(node, "a level-based value", ["type"; 2], "", LEVEL_VALUES) {
            Type::Known(name) => name,
            Type::Unknown(what) => return Err(what),
        };
        let mut inner = |key: &str| {
            self.required(node, key).ok_or_else(String::new).and_then(|inner| self.level_values(inner))
        };
        let values: Vec<_> = match name {
            "linear" => inner("base")?
                .into_iter()
                .zip(inner("per_level_above_first")?)
                .zip(levels)
                .map(|((base, step), level)| base + step * (level - 1.0))
                .collect(),
            "levels_squared" => {
                inner("added")?.into_iter().zip(levels).map(|(added, level)| level * level + added).collect()
            }
            "fraction" => inner("numerator")?
                .into_iter()
                .zip(inner("denominator")?)
                .map(|(above, below)| if below == 0.0 { 0.0 } else { above / below })
                .collect(),
            "exponent" => inner("base")?
                .into_iter()
                .zip(inner("power")?)
                .map(|(base, power)| base.powf(power))
                .collect(),
            "clamped" => inner("value")?
                .into_iter()
                .zip(inner("min")?)
                .zip(inner("max")?)
                .map(|((value, min), max)| value.max(min).min(max))
                .collect(),
            _ => inner("fallback")?
                .into_iter()
                .enumerate()
                .map(|(index, other)| {
                    node.list("values").nth(index).and_then(JsonValue::number).unwrap_or(other)
                })
                .collect(),
        };
        Ok(values.into_iter().map(|value| if value.is_nan() { 0.0 } else { value }).collect())
    }
}
