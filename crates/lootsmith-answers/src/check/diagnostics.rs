//! Diagnostics and script faults, each with its file, line and column.

use lootsmith_core::Fault;
use lootsmith_diagnostics::Diagnostic;
use lootsmith_source::{Located, Sources};
use serde::Serialize;

/// How many diagnostics are shown unless more are asked for. They are sorted, so these are the most severe.
pub const DEFAULT_MAX_DIAGNOSTICS: usize = 100;

/// The first diagnostics of a list, and how many more there are.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DiagnosticList {
    pub diagnostics: Vec<Located>,
    pub omitted: usize,
}

impl DiagnosticList {
    /// Lists at most [`DEFAULT_MAX_DIAGNOSTICS`].
    pub fn new(diagnostics: &[Diagnostic], sources: &Sources) -> Self {
        Self::with_limit(diagnostics, sources, DEFAULT_MAX_DIAGNOSTICS)
    }

    pub fn with_limit(diagnostics: &[Diagnostic], sources: &Sources, limit: usize) -> Self {
        let listed = diagnostics.iter().take(limit).map(|diagnostic| Located::new(diagnostic, sources));
        Self { diagnostics: listed.collect(), omitted: diagnostics.len().saturating_sub(limit) }
    }
}

/// Each fault of a script or formula, as a diagnostic.
pub fn locate_faults<'a>(faults: impl IntoIterator<Item = &'a Fault>, sources: &Sources) -> Vec<Located> {
    faults.into_iter().map(|fault| Located::new(&Diagnostic::from(fault), sources)).collect()
}
