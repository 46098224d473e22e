//! Level-based values: formulas of an enchantment's level. Each is computed here for every level.

use std::sync::Arc;

use lootsmith_core::model::minecraft::Provider;
use lootsmith_core::model::{InputId, Unknown};
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;

use crate::layout::{ResourceKind, ResourcePath};
use crate::read::json::{Family, TypeName};
use crate::read::reader::Reader;
use crate::versions::V26_3;
use crate::vocabulary::numbers::{self, MAX_ENCHANTMENT_LEVEL};

const LEVEL_VALUES: Family = Family {
    noun: "a level-based value",
    type_keys: &["type"],
    type_key_changes: &[],
    shared_keys: &[],
    types: numbers::LEVEL_VALUES,
};

/// A number for each level from 0 to the highest.
struct ByLevel(Vec<f64>);

impl ByLevel {
    /// A result that is not a number counts as 0.
    fn new(formula: impl Fn(u8) -> f64) -> Self {
        let values = (0..=MAX_ENCHANTMENT_LEVEL).map(formula);
        Self(values.map(|value| if value.is_nan() { 0.0 } else { value }).collect())
    }

    fn at(&self, level: u8) -> f64 {
        self.0[usize::from(level)]
    }
}

impl Reader<'_> {
    /// Gives `at_zero` without the enchantment, and the level-based `value` with it.
    pub fn level_based_provider(&mut self, level: InputId, at_zero: f64, value: JsonValue<'_>) -> Provider {
        match self.level_values(value) {
            Ok(ByLevel(mut values)) => {
                values[0] = at_zero;
                Provider::ByLevel { level, values, step: 0.0 }
            }
            Err(what) => Provider::Unknown(Unknown { what, origin: value.span() }),
        }
    }

    /// No loot event has an enchantment level. 26.3 takes 0, and earlier versions fail.
    pub(super) fn enchantment_level(&mut self, provider: JsonValue<'_>) -> Provider {
        let is_zero = self.version.is_at_least(V26_3);
        let result = if is_zero { "so it is 0 here" } else { "so the game fails when it gets here" };
        let message = format!("a loot table has no enchantment level, {result}");
        let is_in_table = ResourcePath::parse(&self.sources.text(provider.span()).path)
            .is_some_and(|file| file.kind == ResourceKind::Table);
        if is_in_table {
            self.warning(
                Code::MissingContext,
                provider.span(),
                message,
                "use \"table_bonus\", \"apply_bonus\" or \"enchanted_count_increase\"",
            );
        }
        match self.level_operand(provider, "amount") {
            Ok(by_level) if is_zero => Provider::Constant(by_level.at(0)),
            _ => Provider::Unknown(Unknown {
                what: "the enchantment level, which only enchantments give a value".into(),
                origin: provider.span(),
            }),
        }
    }

    /// The error describes what is not known.
    fn level_values(&mut self, value: JsonValue<'_>) -> Result<ByLevel, Arc<str>> {
        if let Some(constant) = value.number() {
            return Ok(ByLevel::new(|_| constant));
        }
        let type_name = match self.read_type(value, &LEVEL_VALUES) {
            TypeName::Known(type_name) => type_name,
            TypeName::Unknown(what) => return Err(what),
        };
        Ok(match type_name {
            "linear" => {
                let base = self.level_operand(value, "base")?;
                let step = self.level_operand(value, "per_level_above_first")?;
                ByLevel::new(|level| base.at(level) + step.at(level) * (f64::from(level) - 1.0))
            }
            "levels_squared" => {
                let added = self.level_operand(value, "added")?;
                ByLevel::new(|level| f64::from(level) * f64::from(level) + added.at(level))
            }
            "fraction" => {
                let numerator = self.level_operand(value, "numerator")?;
                let denominator = self.level_operand(value, "denominator")?;
                ByLevel::new(|level| {
                    let divisor = denominator.at(level);
                    if divisor == 0.0 { 0.0 } else { numerator.at(level) / divisor }
                })
            }
            "exponent" => {
                let base = self.level_operand(value, "base")?;
                let power = self.level_operand(value, "power")?;
                ByLevel::new(|level| base.at(level).powf(power.at(level)))
            }
            "clamped" => {
                let inner = self.level_operand(value, "value")?;
                let min = self.level_operand(value, "min")?;
                let max = self.level_operand(value, "max")?;
                ByLevel::new(|level| inner.at(level).max(min.at(level)).min(max.at(level)))
            }
            // That leaves `lookup`.
            _ => {
                let fallback = self.level_operand(value, "fallback")?;
                ByLevel::new(|level| {
                    let listed =
                        usize::from(level).checked_sub(1).and_then(|index| value.list("values").nth(index));
                    listed.and_then(JsonValue::number).unwrap_or(fallback.at(level))
                })
            }
        })
    }

    fn level_operand(&mut self, value: JsonValue<'_>, key: &str) -> Result<ByLevel, Arc<str>> {
        match self.required(value, key) {
            Some(operand) => self.level_values(operand),
            // This is an error in the pack, so no answer will show the description.
            None => Err(Arc::default()),
        }
    }
}
