//! The results of the pack's own tests.

use lootsmith_core::analysis::pack_tests;
use lootsmith_core::odds::Effort;
use lootsmith_load::Loaded;
use serde::Serialize;

use super::findings::Findings;

#[derive(Serialize)]
pub struct TestResult {
    name: String,
    /// Empty if the test passed.
    findings: Findings,
}

impl TestResult {
    pub fn all(pack: &Loaded) -> Vec<Self> {
        let mut results = Vec::new();
        for verdict in pack_tests::run(pack.calculator(), Effort::Full) {
            results.push(Self { name: verdict.name, findings: Findings::of_faults(pack, &verdict.faults) });
        }
        results
    }
}
