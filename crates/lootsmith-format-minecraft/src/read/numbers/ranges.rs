//! Ranges, and numbers that must lie in one.

use lootsmith_core::model::minecraft::Provider;
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;

use crate::read::reader::Reader;
use crate::versions::V26_3_NUMBERS;
use crate::vocabulary::numbers::{NumberKind, RANGE_KEYS};

/// Both ends are included, and either may be missing.
#[derive(Default)]
pub(crate) struct Bounds {
    pub min: Option<Provider>,
    pub max: Option<Provider>,
}

impl Reader<'_> {
    pub fn bounds(&mut self, range: JsonValue<'_>, kind: NumberKind) -> Bounds {
        // From 26.3 a provider of any type stands for both ends.
        if range.get("type").is_some() && self.version.is_at_least(V26_3_NUMBERS) {
            let only = self.provider(range, kind);
            return Bounds { min: Some(only.clone()), max: Some(only) };
        }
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
