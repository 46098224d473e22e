//! The places in a plan where a script still has to run.

use lootsmith_diagnostics::{Code, Span};

use super::numbers::whole_number;
use crate::model::{Call, Effects, Fault, Formula, Stack};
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
}

impl Site {
    pub fn entry<'a>(&'a self, drops: &'a [Stack]) -> Entry<'a> {
        match self {
            Self::Script(call) => Entry::Script(call),
            Self::Hook(call) => Entry::Hook(call, drops),
            Self::Amount { formula, .. } => Entry::Formula(formula),
        }
    }

    pub fn origin(&self) -> Span {
        match self {
            Self::Script(call) | Self::Hook(call) => call.origin,
            Self::Amount { formula, .. } => formula.origin,
        }
    }

    pub fn effects(&self) -> &Effects {
        match self {
            Self::Script(call) | Self::Hook(call) => &call.effects,
            Self::Amount { formula, .. } => &formula.effects,
        }
    }

    /// The number that a formula gave, checked against its limit.
    pub(crate) fn amount(&self, ending: &Ending) -> Result<u64, Box<Fault>> {
        let returned = ending.result.as_ref().map_err(Clone::clone)?;
        match (self, returned) {
            (Self::Amount { formula, key, most }, Returned::Value(value)) => {
                whole_number(value, key, *most, formula.origin)
            }
            _ => Err(Fault::new(Code::FormulaResult, self.origin(), "this formula gives no number")),
        }
    }
}
