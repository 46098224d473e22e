//! The results of a pack's own tests.

use lootsmith_core::analysis::pack_tests::Verdict;
use lootsmith_core::odds::{Method, Rate};
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use crate::check::locate_faults;

#[derive(Clone, Debug, Serialize)]
pub struct TestResult {
    pub name: String,
    pub passed: bool,
    /// `None` if the odds are too large to compute.
    pub actual: Option<Rate>,
    pub method: Option<Method>,
    pub diagnostics: Vec<Located>,
}

pub fn test_results(verdicts: &[Verdict], sources: &Sources) -> Vec<TestResult> {
    let result = |verdict: &Verdict| TestResult {
        name: verdict.name.clone(),
        passed: verdict.faults.is_empty(),
        actual: verdict.actual.map(|(rate, _)| rate),
        method: verdict.actual.map(|(_, method)| method),
        diagnostics: locate_faults(&verdict.faults, sources),
    };
    verdicts.iter().map(result).collect()
}
