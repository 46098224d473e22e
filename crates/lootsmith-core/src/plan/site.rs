//! The places in a plan where a script still has to run.

use lootsmith_diagnostics::{Code, Span};

use super::numbers::whole_number;
use super::properties::formula_value;
use crate::model::{Call, Effects, Fault, Formula, Instance, Model, PropertyId, PropertyValue};
use crate::script::{Ending, Entry, Returned};

/// An index into the plan's sites.
pub type SiteId = usize;

pub enum Site {
    Script(Call),
    Hook(Call),
    /// A formula that draws, with the key that holds it and the most that it may give.
    Amount {
        formula: Formula,
        key: &'static str,
        most: u64,
    },
    /// A formula that draws the value of a property.
    Property {
        formula: Formula,
        property: PropertyId,
    },
}

impl Site {
    pub fn entry<'a>(&'a self, drops: &'a [Instance]) -> Entry<'a> {
        match self {
            Self::Script(call) => Entry::Script(call),
            Self::Hook(call) => Entry::Hook(call, drops),
            Self::Amount { formula, .. } | Self::Property { formula, .. } => Entry::Formula(formula),
        }
    }

    pub fn origin(&self) -> Span {
        match self {
            Self::Script(call) | Self::Hook(call) => call.origin,
            Self::Amount { formula, .. } | Self::Property { formula, .. } => formula.origin,
        }
    }

    pub fn effects(&self) -> &Effects {
        match self {
            Self::Script(call) | Self::Hook(call) => &call.effects,
            Self::Amount { formula, .. } | Self::Property { formula, .. } => &formula.effects,
        }
    }

    /// The value that the formula of a property gave, checked against the property's declaration.
    pub fn property_value(&self, model: &Model, ending: &Ending) -> Result<PropertyValue, Box<Fault>> {
        let returned = ending.result.as_ref().map_err(Clone::clone)?;
        match (self, returned) {
            (Self::Property { formula, property }, Returned::Value(value)) => {
                formula_value(model, *property, value.clone(), formula.origin)
            }
            _ => Err(Fault::new(Code::FormulaResult, self.origin(), "this formula gives no value")),
        }
    }

    /// The number that a formula gave, checked against its limit.
    pub fn amount(&self, ending: &Ending) -> Result<u64, Box<Fault>> {
        let returned = ending.result.as_ref().map_err(Clone::clone)?;
        match (self, returned) {
            (Self::Amount { formula, key, most }, Returned::Value(value)) => {
                whole_number(value, key, *most, formula.origin)
            }
            _ => Err(Fault::new(Code::FormulaResult, self.origin(), "this formula gives no number")),
        }
    }
}
