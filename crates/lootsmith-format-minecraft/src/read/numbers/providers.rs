//! Number providers.

use std::sync::Arc;

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::{Case, Combination, Provider, WeightedProvider};
use lootsmith_source::json::JsonValue;

use crate::layout::ResourceKind;
use crate::read::json::{Family, TypeName};
use crate::read::reader::{Reader, SharedContent};
use crate::vocabulary::numbers::{self, RANGE_KEYS};

const PROVIDERS: Family =
    Family { noun: "a number provider", type_keys: &["type"], shared_keys: &[], types: numbers::PROVIDERS };
const MAX_CONSTANT: f64 = 1e15;
const MAX_WEIGHT: f64 = 4e9;

impl Reader<'_> {
    pub fn required_provider(&mut self, object: JsonValue<'_>, key: &str) -> Provider {
        let value = self.required(object, key);
        self.provider_or_zero(value)
    }

    pub fn provider_or_zero(&mut self, value: Option<JsonValue<'_>>) -> Provider {
        match value {
            Some(value) => self.provider(value),
            None => Provider::Constant(0.0),
        }
    }

    /// Reads a number, the id of a provider's file, a range, or an object with a type.
    pub fn provider(&mut self, value: JsonValue<'_>) -> Provider {
        if let Some(number) = value.number() {
            return Provider::Constant(number.clamp(-MAX_CONSTANT, MAX_CONSTANT));
        }
        if let Some(name) = value.str() {
            return self.provider_file(name, value);
        }
        if value.is_object() && value.get("type").is_none() {
            self.check_keys(value, "a range", RANGE_KEYS);
            return self.uniform(value);
        }
        match self.read_type(value, &PROVIDERS) {
            TypeName::Known(type_name) => self.provider_of_type(type_name, value),
            TypeName::Unknown(what) => Provider::Unknown(Unknown { what, origin: value.span() }),
        }
    }

    fn provider_file(&mut self, name: &str, value: JsonValue<'_>) -> Provider {
        let is_number_in_quotes = name.trim().replace(',', ".").parse::<f64>().is_ok();
        if is_number_in_quotes {
            // This reports that text is not a number, which helps more than "no such file".
            self.number(Some(value));
            return Provider::Constant(0.0);
        }
        match self.shared_file(ResourceKind::NumberProvider, name, value.span()) {
            Ok(SharedContent::Provider(provider)) => provider,
            other => {
                Provider::Unknown(Unknown { what: other.err().unwrap_or_default(), origin: value.span() })
            }
        }
    }

    fn provider_of_type(&mut self, type_name: &str, provider: JsonValue<'_>) -> Provider {
        match type_name {
            "constant" => self.required_provider(provider, "value"),
            "uniform" => self.uniform(provider),
            "binomial" => self.binomial(provider),
            "sum" => self.combination(Combination::Sum, provider),
            "product" => self.combination(Combination::Product, provider),
            "minimum" => self.combination(Combination::Minimum, provider),
            "maximum" => self.combination(Combination::Maximum, provider),
            "average" => self.combination(Combination::Average, provider),
            "conditional" => self.cases(&[provider], "on_true", provider.get("on_false")),
            "number_dispatcher" => {
                let cases = self.required_objects(provider, "cases", &["condition", "number_provider"]);
                self.cases(&cases, "number_provider", provider.get("default"))
            }
            "weighted_list" => self.weighted_list(provider),
            "score" => self.score(provider),
            "storage" | "environment_attribute" => self.input_named_by_values(provider),
            // That leaves `enchantment_level`.
            _ => {
                let what = format!("the number provider {type_name}, which only enchantments give a value");
                Provider::Unknown(Unknown { what: what.into(), origin: provider.span() })
            }
        }
    }

    fn uniform(&mut self, provider: JsonValue<'_>) -> Provider {
        self.check_range_order(provider);
        let min = self.required_provider(provider, "min");
        let max = self.required_provider(provider, "max");
        Provider::Uniform { min: Arc::new(min), max: Arc::new(max) }
    }

    fn binomial(&mut self, provider: JsonValue<'_>) -> Provider {
        if let Some(chance) = provider.get("p") {
            self.check_chance(chance);
        }
        let trials = self.required_provider(provider, "n");
        let chance = self.required_provider(provider, "p");
        Provider::Binomial { trials: Arc::new(trials), chance: Arc::new(chance) }
    }

    fn combination(&mut self, combination: Combination, provider: JsonValue<'_>) -> Provider {
        let list = provider.get("summands").or_else(|| self.required(provider, "operands"));
        let mut operands = Vec::new();
        for operand in self.list(list) {
            operands.push(self.provider(operand));
        }
        if operands.is_empty() && combination != Combination::Sum {
            return Provider::Unknown(Unknown {
                what: "what the game makes of no operands".into(),
                origin: provider.span(),
            });
        }
        Provider::Combined { combination, operands, origin: provider.span() }
    }

    /// Each case has a `condition`, and its number under `number_key`.
    fn cases(
        &mut self,
        cases: &[JsonValue<'_>],
        number_key: &str,
        otherwise: Option<JsonValue<'_>>,
    ) -> Provider {
        let mut branches = Vec::new();
        for &case in cases {
            let Some(condition) = self.required(case, "condition") else { continue };
            let test = self.predicate(condition);
            let number = self.required_provider(case, number_key);
            branches.push(Case { test, number });
        }
        let otherwise = self.provider_or_zero(otherwise);
        Provider::Cases { cases: branches, otherwise: Arc::new(otherwise) }
    }

    fn weighted_list(&mut self, provider: JsonValue<'_>) -> Provider {
        let mut options = Vec::new();
        for option in self.required_objects(provider, "distribution", &["data", "weight"]) {
            let weight = self.required_number(option, "weight").clamp(0.0, MAX_WEIGHT).trunc();
            let number = self.required_provider(option, "data");
            options.push(WeightedProvider { weight, number });
        }
        if options.iter().all(|option| option.weight == 0.0) {
            return Provider::Unknown(Unknown {
                what: "what the game makes of a list without weight".into(),
                origin: provider.span(),
            });
        }
        Provider::Weighted(options)
    }

    fn score(&mut self, provider: JsonValue<'_>) -> Provider {
        // The target is an entity of the loot context, or an object with such an entity or a fixed name.
        let target = provider
            .get("target")
            .map(|target| target.get("name").or(target.get("target")).unwrap_or(target));
        let holder = target.and_then(JsonValue::str).unwrap_or("this");
        let objective = self.required_text(provider, "score").map_or("", |score| score.text);
        let input = self.score_input(holder, objective);
        let scale = self.number(provider.get("scale")).unwrap_or(1.0);
        Provider::Input { input, factor: scale }
    }

    /// The input's name is made of the provider's texts, as in `demo:counters.kills` for a storage and a path.
    fn input_named_by_values(&mut self, provider: JsonValue<'_>) -> Provider {
        let members = provider.members().filter(|member| member.name != "type");
        let parts: Vec<_> = members.filter_map(|member| member.value.str()).collect();
        Provider::Input { input: self.number_input(&parts.join(".")), factor: 1.0 }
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
