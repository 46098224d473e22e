//! The results of the pack's own tests.

use lootsmith_answers::loot::{CaveatMessage, TestAnswer};
use lootsmith_load::Loaded;
use serde::Serialize;

use super::findings::Findings;

#[derive(Serialize)]
pub struct TestResult {
    name: String,
    /// Empty if the test passed.
    findings: Findings,
    caveats: Vec<CaveatMessage>,
}

impl TestResult {
    pub fn all(pack: &Loaded) -> Vec<Self> {
        let mut results = Vec::new();
        let answer = TestAnswer::compute(pack);
        for (test, verdict) in answer.tests.iter().zip(&answer.verdicts) {
            results.push(Self {
                name: test.label(),
                findings: Findings::of_faults(pack, &verdict.faults),
                caveats: test.caveats_to_show().cloned().collect(),
            });
        }
        results
    }
}
