//! Number providers.

use std::sync::Arc;

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::{Case, Combination, Operator, Provider, WeightedProvider};
use lootsmith_diagnostics::{Code, Help};
use lootsmith_source::json::JsonValue;

use super::arithmetic::arithmetic;
use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::read::json::{Family, TypeName};
use crate::read::reader::{Reader, SharedContent};
use crate::versions::{V1_17, V1_20_5, V26_3, V26_3_NUMBERS};
use crate::vocabulary::changes;
use crate::vocabulary::numbers::{self, NumberKind, RANGE_KEYS};

const PROVIDERS: Family = Family {
    noun: "a number provider",
    type_keys: &["type"],
    type_key_changes: &[],
    shared_keys: &[],
    types: numbers::PROVIDERS,
};
const MAX_CONSTANT: f64 = 1e15;
const MAX_WEIGHT: f64 = 4e9;

impl Reader<'_> {
    pub fn required_provider(&mut self, object: JsonValue<'_>, key: &str, kind: NumberKind) -> Provider {
        match self.required(object, key) {
            Some(value) => self.provider(value, kind),
            None => Provider::Constant(0.0),
        }
    }

    /// For a place outside any other provider.
    pub fn provider(&mut self, value: JsonValue<'_>, kind: NumberKind) -> Provider {
        let provider = self.operand(value, kind);
        let may_have_fault = match provider {
            Provider::Arithmetic { .. } => true,
            Provider::Cases { .. } | Provider::Weighted(_) => self.has_typed_numbers(),
            _ => false,
        };
        if may_have_fault { arithmetic(Operator::ZeroOnFault, vec![provider], kind) } else { provider }
    }

    /// Reads a number, the id of a provider's file, a range, or an object with a type.
    pub fn operand(&mut self, value: JsonValue<'_>, kind: NumberKind) -> Provider {
        if let Some(number) = value.number() {
            return Provider::Constant(self.literal(number, value, kind));
        }
        if let Some(name) = value.str() {
            return self.provider_file(name, value, kind);
        }
        if value.is_object() && value.get("type").is_none() {
            if self.has_typed_numbers() {
                let message = "from Minecraft 26.3 a range needs \"type\"";
                self.error(Code::MissingKey, value.span(), message, "add \"type\": \"minecraft:uniform\"");
            }
            self.check_keys(value, "a range", RANGE_KEYS);
            return self.uniform(value, kind);
        }
        if let Some(written) = self.type_that_is_read_as_uniform(value) {
            let message =
                format!("there is no type {}, so the game reads this as \"uniform\"", written.raw());
            self.warning(Code::UnknownChoice, written.span(), message, Help::suggest("minecraft:uniform"));
            return self.uniform(value, kind);
        }
        match self.read_type(value, &PROVIDERS) {
            TypeName::Known(type_name) => self.provider_of_type(type_name, value, kind),
            TypeName::Unknown(what) => unknown(what, value),
        }
    }

    /// From 1.20.5 to 26.2, the game falls back on the bounds.
    fn type_that_is_read_as_uniform<'j>(&self, provider: JsonValue<'j>) -> Option<JsonValue<'j>> {
        let name = short_id(provider.text_of("type")?);
        let is_unknown = !name.contains(':') && numbers::PROVIDERS.iter().all(|known| known.name != name);
        let has_bounds = RANGE_KEYS.iter().all(|key| provider.get(key).is_some());
        let falls_back = self.version.is_at_least(V1_20_5) && !self.version.is_at_least(V26_3);
        provider.get("type").filter(|_| is_unknown && has_bounds && falls_back)
    }

    fn has_typed_numbers(&self) -> bool {
        self.version.is_at_least(V26_3_NUMBERS)
    }

    /// 1.16 and 26.3 cut off the fraction of a whole number. The versions between them round it when it is used.
    fn literal(&mut self, number: f64, value: JsonValue<'_>, kind: NumberKind) -> f64 {
        let is_cut =
            kind == NumberKind::Whole && (self.has_typed_numbers() || self.version.behaves_as_before(V1_17));
        if !is_cut || number.fract() == 0.0 {
            return number.clamp(-MAX_CONSTANT, MAX_CONSTANT);
        }
        let whole = number.trunc().clamp(-MAX_CONSTANT, MAX_CONSTANT) + 0.0;
        let message = format!("this place takes a whole number, so the game reads {number} as {whole}");
        self.warning(Code::WrongType, value.span(), message, "write a whole number");
        whole
    }

    fn provider_file(&mut self, name: &str, value: JsonValue<'_>, kind: NumberKind) -> Provider {
        let is_number_in_quotes = name.trim().replace(',', ".").parse::<f64>().is_ok();
        if is_number_in_quotes {
            // This reports that text is not a number, which helps more than "no such file".
            self.number(Some(value));
            return Provider::Constant(0.0);
        }
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        let ends = name.split_once("..").or(name.split_once('-'));
        if let Some((min, max)) = ends.filter(|(min, max)| is_number(min) && is_number(max)) {
            let help = format!("write {{\"type\": \"minecraft:uniform\", \"min\": {min}, \"max\": {max}}}");
            self.error(Code::WrongType, value.span(), "a range cannot be written as text", help);
            return Provider::Constant(0.0);
        }
        self.refuse_id_before_26_3(value, "write the number here");
        let folder = match kind {
            _ if !self.has_typed_numbers() => ResourceKind::NumberProvider,
            NumberKind::Whole => ResourceKind::WholeProvider,
            NumberKind::Real => ResourceKind::RealProvider,
        };
        match self.shared_file(folder, name, value.span()) {
            Ok(SharedContent::Provider(provider)) => provider,
            Err(Some(what)) => unknown(what, value),
            _ => unknown(format!("the number provider {name}, which the game does not load"), value),
        }
    }

    fn provider_of_type(&mut self, type_name: &str, provider: JsonValue<'_>, kind: NumberKind) -> Provider {
        if let Some(arithmetic) = self.arithmetic_provider(type_name, provider, kind) {
            return arithmetic;
        }
        match type_name {
            "binomial" | "score" => self.check_kind(type_name, provider, NumberKind::Whole, kind),
            "enchantment_level" => self.check_kind(type_name, provider, NumberKind::Real, kind),
            _ => {}
        }
        match type_name {
            "constant" => self.required_operand(provider, "value", kind),
            "uniform" => self.uniform(provider, kind),
            "binomial" => self.binomial(provider),
            "sum" => self.combination(Combination::Sum, provider),
            "product" => self.combination(Combination::Product, provider),
            "minimum" => self.combination(Combination::Minimum, provider),
            "maximum" => self.combination(Combination::Maximum, provider),
            "average" => self.combination(Combination::Average, provider),
            "conditional" => self.cases(&[provider], &["on_true"], provider.get("on_false"), kind),
            "number_dispatcher" => {
                let cases =
                    self.required_objects(provider, "cases", &["condition", "number_provider", "value"]);
                self.cases(&cases, &["value", "number_provider"], provider.get("default"), kind)
            }
            "weighted_list" => self.weighted_list(provider, kind),
            "score" => self.score(provider),
            "storage" => self.input_named_by(provider, &["storage", "path"]),
            "environment_attribute" => self.input_named_by(provider, &["attribute"]),
            // That leaves `enchantment_level`.
            _ => self.enchantment_level(provider),
        }
    }

    fn required_operand(&mut self, provider: JsonValue<'_>, key: &str, kind: NumberKind) -> Provider {
        let Some(value) = self.required(provider, key) else { return Provider::Constant(0.0) };
        if self.version.is_before(V1_17) {
            self.number(Some(value));
        }
        self.operand(value, kind)
    }

    fn uniform(&mut self, provider: JsonValue<'_>, kind: NumberKind) -> Provider {
        self.check_range_order(provider);
        let mut end = |key| match provider.get(key).and_then(JsonValue::number) {
            // A negative end is rounded down too, unlike a number that stands alone.
            Some(number) if kind == NumberKind::Whole && self.version.behaves_as_before(V1_17) => {
                Provider::Constant(number.floor().clamp(-MAX_CONSTANT, MAX_CONSTANT))
            }
            _ => self.required_operand(provider, key, kind),
        };
        let min = end("min");
        let max = end("max");
        if self.has_typed_numbers() {
            return arithmetic(Operator::Uniform, vec![min, max], kind);
        }
        Provider::Uniform { min: Arc::new(min), max: Arc::new(max) }
    }

    fn binomial(&mut self, provider: JsonValue<'_>) -> Provider {
        if let Some(chance) = provider.get("p") {
            self.check_chance(chance);
        }
        let trials = self.required_operand(provider, "n", NumberKind::Whole);
        let chance = self.required_operand(provider, "p", NumberKind::Real);
        if self.has_typed_numbers() {
            return arithmetic(Operator::Binomial, vec![trials, chance], NumberKind::Whole);
        }
        Provider::Binomial { trials: Arc::new(trials), chance: Arc::new(chance) }
    }

    fn combination(&mut self, combination: Combination, provider: JsonValue<'_>) -> Provider {
        let list = self.required_current(provider, &["operands", "summands"], &[]);
        let mut operands = Vec::new();
        for operand in self.list(list) {
            operands.push(self.operand(operand, NumberKind::Real));
        }
        if operands.is_empty() && combination != Combination::Sum {
            return unknown("what the game makes of no operands", provider);
        }
        Provider::Combined { combination, operands, origin: provider.span() }
    }

    /// Each case has a `condition`, and its number under one of `number_keys`.
    fn cases(
        &mut self,
        cases: &[JsonValue<'_>],
        number_keys: &[&str],
        otherwise: Option<JsonValue<'_>>,
        kind: NumberKind,
    ) -> Provider {
        let mut branches = Vec::new();
        for &case in cases {
            self.check_key_versions(case, changes::DISPATCHER_CASE_KEYS);
            let Some(condition) = self.required(case, "condition") else { continue };
            let test = self.predicate(condition);
            if let Some(number) = self.required_current(case, number_keys, changes::DISPATCHER_CASE_KEYS) {
                branches.push(Case { test, number: self.operand(number, kind) });
            }
        }
        let otherwise = otherwise.map_or(Provider::Constant(0.0), |value| self.operand(value, kind));
        Provider::Cases { cases: branches, otherwise: Arc::new(otherwise) }
    }

    fn weighted_list(&mut self, provider: JsonValue<'_>, kind: NumberKind) -> Provider {
        let mut options = Vec::new();
        for option in self.required_objects(provider, "distribution", &["data", "weight"]) {
            let weight = self.required_number(option, "weight").clamp(0.0, MAX_WEIGHT).trunc();
            let number = self.required_operand(option, "data", kind);
            options.push(WeightedProvider { weight, number });
        }
        if options.iter().all(|option| option.weight == 0.0) {
            return unknown("what the game makes of a list without weight", provider);
        }
        Provider::Weighted(options)
    }

    /// The list under `key`, whose objects may have the keys `known`.
    fn required_objects<'j>(
        &mut self,
        provider: JsonValue<'j>,
        key: &str,
        known: &[&str],
    ) -> Vec<JsonValue<'j>> {
        let objects = self.required_list(provider, key);
        for &object in &objects {
            self.check_keys(object, "this entry", known);
        }
        objects
    }
}

pub(super) fn unknown(what: impl Into<Arc<str>>, provider: JsonValue<'_>) -> Provider {
    Provider::Unknown(Unknown { what: what.into(), origin: provider.span() })
}
