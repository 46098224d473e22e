//! What an entry of the registry says about its lint.

use lootsmith_core::Model;
use lootsmith_core::model::{Row, Table};
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;

pub(crate) struct Lint {
    /// The name of its file in `lints/`.
    pub name: &'static str,
    /// The code that it reports, and by which a format chooses it.
    pub code: Code,
    /// Further codes that it can report.
    pub other_codes: &'static [Code],
    pub needs: Needs,
    pub scope: Scope,
    /// A finding is left out if its span contains a finding with this code, because the two are one fault.
    pub hidden_by: Option<Code>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needs {
    AnyPack,
    /// For a lint that runs code or reasons from what is absent. Both would mislead while something is broken.
    NoErrors,
}

/// What a lint looks at, with the function that does it.
///
/// Lints of a row or a table skip the tables that have errors. Their findings are kept in the table's outline and
/// reused after a reload, so they may use the model only to look up the names of items and tables.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// Called for every row, in every form that timed patches give its table.
    Row(fn(&Model, &Row, &mut Vec<Diagnostic>)),
    Table(fn(&Model, &Table, &mut Vec<Diagnostic>)),
    Model(fn(&Pack<'_>, &mut Vec<Diagnostic>)),
}

impl Lint {
    pub const fn new(name: &'static str, code: Code, needs: Needs, scope: Scope) -> Self {
        Self { name, code, other_codes: &[], needs, scope, hidden_by: None }
    }

    pub const fn also_reports(self, other_codes: &'static [Code]) -> Self {
        Self { other_codes, ..self }
    }

    pub const fn hidden_by(self, code: Code) -> Self {
        Self { hidden_by: Some(code), ..self }
    }

    pub fn can_report(&self, code: Code) -> bool {
        self.code == code || self.other_codes.contains(&code)
    }
}
