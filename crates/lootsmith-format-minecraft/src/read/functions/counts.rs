//! The functions that change a stack's count.

use lootsmith_core::model::InputId;
use lootsmith_core::model::minecraft::Operation;
use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use lootsmith_source::json::JsonValue;

use crate::ids::short_id;
use crate::read::reader::Reader;
use crate::versions::{V1_17, V1_20_5};
use crate::vocabulary::changes;
use crate::vocabulary::functions::BONUS_FORMULAS;
use crate::vocabulary::numbers::NumberKind;

const MAX_LIMIT: f64 = 1e15;

impl Reader<'_> {
    pub(super) fn set_count(&mut self, function: JsonValue<'_>) -> Operation {
        self.check_key_versions(function, changes::SET_COUNT_KEYS);
        let add = function.get("add").filter(|_| !self.version.behaves_as_before(V1_17));
        let adds = self.or_default_if_faulty(|reader| reader.boolean(add)) == Some(Some(true));
        let count = self.required_provider(function, "count", NumberKind::Whole);
        if self.version.is_at_least(V1_17) && self.version.behaves_as_before(V1_20_5) {
            return Operation::SetUpToStackSize { count, adds };
        }
        if adds { Operation::Add(count) } else { Operation::Set(count) }
    }

    pub(super) fn limit_count(&mut self, function: JsonValue<'_>) -> Option<Operation> {
        let limit = self.required(function, "limit")?;
        if let Some(count) = self.lone_provider(limit, NumberKind::Whole) {
            return Some(Operation::Set(count));
        }
        let bounds = self.bounds(limit, NumberKind::Whole);
        Some(Operation::Clamp { min: bounds.min, max: bounds.max })
    }

    /// `enchanted_count_increase`, or its older form `looting_enchant`.
    pub(super) fn count_increase(&mut self, level: InputId, function: JsonValue<'_>) -> Operation {
        // A limit of 0 means that there is none.
        let limit = self.number(function.get("limit")).filter(|limit| *limit >= 1.0);
        let cap = limit.map(|limit| limit.min(MAX_LIMIT) as u64);
        let amount = self.required_provider(function, "count", NumberKind::Real);
        Operation::AddPerLevel { level, amount, cap }
    }

    pub(super) fn apply_bonus(&mut self, function: JsonValue<'_>) -> Option<Operation> {
        let level = self.required_enchantment(function);
        let formula = self.required_text(function, "formula")?;
        match short_id(formula.text) {
            "ore_drops" => Some(Operation::MultiplyByLevel(level)),
            "uniform_bonus_count" => {
                let parameters = self.bonus_parameters(function)?;
                let multiplier = self.required_number(parameters, "bonusMultiplier");
                Some(Operation::AddUpToLevel { level, factor: multiplier })
            }
            "binomial_with_bonus_count" => {
                let parameters = self.bonus_parameters(function)?;
                let extra = self.required_number(parameters, "extra");
                let chance = self.required_number(parameters, "probability");
                Some(Operation::AddTrials { level, extra, chance })
            }
            name => Some(self.unknown_bonus_formula(name, formula.span)),
        }
    }

    fn bonus_parameters<'j>(&mut self, function: JsonValue<'j>) -> Option<JsonValue<'j>> {
        let parameters = self.required(function, "parameters")?;
        self.check_keys(parameters, "these parameters", &["bonusMultiplier", "extra", "probability"]);
        Some(parameters)
    }

    fn unknown_bonus_formula(&mut self, name: &str, span: Span) -> Operation {
        let is_from_mod = name.contains(':');
        if !is_from_mod {
            let message = format!("no bonus formula is called {}", quoted(name));
            let help = Help::suggest_or(
                closest(name, BONUS_FORMULAS),
                format!("there are {}", BONUS_FORMULAS.join(", ")),
            );
            self.error(Code::UnknownChoice, span, message, help);
        }
        Operation::Unknown(format!("the bonus formula {}", quoted(name)).into())
    }
}
