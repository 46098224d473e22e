//! Ranges, and numbers that must lie in one.

use lootsmith_core::model::minecraft::{Operator, Predicate, Provider};
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;

use super::arithmetic::arithmetic;
use crate::read::reader::Reader;
use crate::versions::V26_3_NUMBERS;
use crate::vocabulary::numbers::{NumberKind, RANGE_KEYS};

/// Both ends are included, and either may be missing.
pub(crate) struct Bounds {
    pub min: Option<Provider>,
    pub max: Option<Provider>,
}

impl Reader<'_> {
    /// Whether the value lies in the range.
    pub fn within(&mut self, value: Provider, range: JsonValue<'_>, kind: NumberKind) -> Predicate {
        let is_whole = kind == NumberKind::Whole;
        if let Some(wanted) = self.lone_provider(range, kind) {
            let zero = || Some(Provider::Constant(0.0));
            let value = arithmetic(Operator::Subtract, vec![value, wanted], kind);
            return Predicate::Within { value, min: zero(), max: zero(), is_whole };
        }
        let Bounds { min, max } = self.bounds(range, kind);
        Predicate::Within { value, min, max, is_whole }
    }

    /// From 26.3 a provider can stand for a range. It is drawn once, for both ends.
    pub fn lone_provider(&mut self, range: JsonValue<'_>, kind: NumberKind) -> Option<Provider> {
        let is_provider = range.get("type").is_some() || range.str().is_some();
        (is_provider && self.version.is_at_least(V26_3_NUMBERS)).then(|| self.provider(range, kind))
    }

    pub fn bounds(&mut self, range: JsonValue<'_>, kind: NumberKind) -> Bounds {
        self.check_keys(range, "a range", RANGE_KEYS);
        self.check_range_order(range);
        let min = self.bound(range, "min", kind);
        let max = self.bound(range, "max", kind);
        Bounds { min, max }
    }

    /// The game accepts a reversed range without a warning, and always gives one of its ends.
    pub fn check_range_order(&mut self, range: JsonValue<'_>) {
        if let Some(min) = range.get("min").and_then(JsonValue::number)
            && let Some(max) = range.get("max").and_then(JsonValue::number)
            && min > max
        {
            let message = format!("\"min\" is {min}, which is more than \"max\", {max}");
            let help = format!("did you mean \"min\": {max}, \"max\": {min}?");
            self.warning(Code::ReversedRange, range.span(), message, help);
        }
    }

    pub fn check_chance(&mut self, value: JsonValue<'_>) {
        if let Some(chance) = value.number()
            && !(0.0..=1.0).contains(&chance)
        {
            let message = format!("a chance lies between 0 and 1, so {chance} decides nothing");
            self.warning(Code::OutOfRange, value.span(), message, "write 25 percent as 0.25");
        }
    }

    /// A bare number is both ends.
    fn bound(&mut self, range: JsonValue<'_>, key: &str, kind: NumberKind) -> Option<Provider> {
        let end = if range.is_object() { range.get(key)? } else { range };
        Some(self.provider(end, kind))
    }
}
