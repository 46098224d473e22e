//! The number providers of the released 26.3, where each place takes either whole numbers or real ones.

use lootsmith_core::model::minecraft::{Operator, Provider};
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::JsonValue;

use crate::read::reader::Reader;
use crate::versions::V26_3_NUMBERS;
use crate::vocabulary::numbers::{self, NumberKind};

pub(super) fn arithmetic(operator: Operator, operands: Vec<Provider>, kind: NumberKind) -> Provider {
    Provider::Arithmetic { operator, operands: operands.into(), is_whole: kind == NumberKind::Whole }
}

impl Reader<'_> {
    /// `None` if the type is not one that only 26.3 has.
    pub(super) fn arithmetic_provider(
        &mut self,
        type_name: &str,
        provider: JsonValue<'_>,
        kind: NumberKind,
    ) -> Option<Provider> {
        let (operator, only_kind) = numbers::operator(type_name)?;
        // The types that took the place of older ones have their own message.
        if self.version.is_before(V26_3_NUMBERS)
            && !matches!(type_name, "add" | "mul" | "min" | "max" | "avg")
        {
            let message = format!("{} needs Minecraft 26.3 or later", quoted(type_name));
            self.error(
                Code::VersionMismatch,
                provider.span(),
                message,
                "this version has no such number provider",
            );
        }
        self.check_kind(type_name, provider, only_kind.unwrap_or(kind), kind);
        let operand_kind = match type_name {
            "from_float" => NumberKind::Real,
            "from_int" => NumberKind::Whole,
            _ => kind,
        };
        let keys = numbers::PROVIDERS.iter().find(|known| known.name == type_name)?.keys;
        let values = match keys {
            ["inputs"] => self.required_list(provider, "inputs"),
            _ => keys.iter().filter_map(|key| self.required(provider, key)).collect(),
        };
        if values.is_empty() {
            return Some(super::providers::unknown("what the game makes of no inputs", provider));
        }
        let operands = values.into_iter().map(|value| self.operand(value, operand_kind)).collect();
        Some(arithmetic(operator, operands, kind))
    }

    pub(super) fn check_kind(
        &mut self,
        type_name: &str,
        provider: JsonValue<'_>,
        given: NumberKind,
        wanted: NumberKind,
    ) {
        if given == wanted || !self.version.is_at_least(V26_3_NUMBERS) {
            return;
        }
        let (noun, converter) = match wanted {
            NumberKind::Whole => ("a whole number", "from_float"),
            NumberKind::Real => ("a real number", "from_int"),
        };
        let message = format!("this place takes {noun}, which {} does not give", quoted(type_name));
        self.error(
            Code::WrongType,
            provider.span(),
            message,
            format!("make it the \"input\" of a provider of the type \"{converter}\""),
        );
    }
}
