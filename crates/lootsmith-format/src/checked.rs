//! The result of checking a pack.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use lootsmith_core::Model;
use lootsmith_core::odds::Calculator;
use lootsmith_diagnostics::Diagnostic;
use lootsmith_source::Sources;

use crate::symbols::{FunctionInfo, References};

/// A pack as far as it could be read, with everything that is wrong with it.
#[derive(Default)]
pub struct Checked {
    pub name: Option<String>,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// If there are errors, it is only good for looking up names, and must not be rolled.
    pub model: Arc<Model>,
    pub references: References,
    pub functions: Vec<FunctionInfo>,
    /// What the pack holds besides loot, in a type that its format knows. Lootsmith's packs keep their combat model here.
    pub attachment: Option<Box<dyn Any + Send + Sync>>,
    /// The numbers of the files that the model leaves out, as the game does. Their errors do not stop a roll.
    pub skipped_files: BTreeSet<u32>,
    /// Whether leaving out the files with errors would give a model that can be rolled.
    pub could_keep_going: bool,
    calculator: OnceLock<Calculator>,
}

impl Checked {
    /// Whether the model must not be rolled.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// Without those in skipped files.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let counts = |found: &&Diagnostic| found.is_error() && !self.skipped_files.contains(&found.span.file);
        self.diagnostics.iter().filter(counts)
    }

    /// Computes the odds of `model`, which must not be replaced after the first call.
    pub fn calculator(&self) -> &Calculator {
        self.calculator.get_or_init(|| Calculator::new(self.model.clone()))
    }
}
