//! The results of a pack's own tests.

use lootsmith_core::analysis::pack_tests;
use lootsmith_core::analysis::pack_tests::{Actual, Verdict};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Effort, Method, Rate};
use lootsmith_format::Checked;
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use super::caveats::{CaveatMessage, caveat_messages};
use super::until::WaitFigures;
use crate::check::locate_faults;

/// The answer of `test`.
#[derive(Serialize)]
pub struct TestAnswer {
    /// One for each of the model's tests, in the same order.
    pub tests: Vec<TestResult>,
    /// The engine's form of `tests`.
    #[serde(skip)]
    pub verdicts: Vec<Verdict>,
}

impl TestAnswer {
    pub fn compute(pack: &Checked) -> Self {
        let verdicts = pack_tests::run(pack.calculator(), Effort::Full);
        Self { tests: test_results(&verdicts, &pack.sources), verdicts }
    }

    pub fn passed_count(&self) -> usize {
        self.tests.iter().filter(|test| test.passed).count()
    }

    /// How many tests passed on odds that are not exact.
    pub fn inexact_count(&self) -> usize {
        self.tests.iter().filter(|test| test.passed && test.method != Some(Method::Exact)).count()
    }

    pub fn all_passed(&self) -> bool {
        self.passed_count() == self.tests.len()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct TestResult {
    pub name: String,
    pub passed: bool,
    /// `None` if the odds are too large to compute.
    pub actual: Option<ActualFigures>,
    pub method: Option<Method>,
    pub diagnostics: Vec<Located>,
    pub caveats: Vec<CaveatMessage>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum ActualFigures {
    Odds {
        #[serde(flatten)]
        rate: Rate,
        /// Only a test of the value has it.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<f64>,
    },
    Wait(WaitFigures),
}

impl ActualFigures {
    fn new(actual: &Actual) -> Self {
        match actual {
            Actual::Odds { rate, value } => Self::Odds { rate: *rate, value: *value },
            Actual::Wait(completion) => Self::Wait(WaitFigures::new(completion)),
        }
    }
}

impl TestResult {
    /// The name, with the method if that is not exact.
    pub fn label(&self) -> String {
        format!("{}{}", self.name, self.method.map(Method::suffix).unwrap_or_default())
    }

    /// A test states its own time and number of events, so caveats about those only help to explain a failure.
    pub fn caveats_to_show(&self) -> impl Iterator<Item = &CaveatMessage> {
        self.caveats.iter().filter(|caveat| {
            let is_stated_by_the_test = matches!(
                caveat.typed,
                Caveat::LongRunDiffers(_) | Caveat::TimedPatchesLeftOut | Caveat::TimedPatchesHeld { .. }
            );
            !self.passed || !is_stated_by_the_test
        })
    }
}

pub fn test_results(verdicts: &[Verdict], sources: &Sources) -> Vec<TestResult> {
    let result = |verdict: &Verdict| TestResult {
        name: verdict.name.clone(),
        passed: verdict.faults.is_empty(),
        actual: verdict.actual.as_ref().map(ActualFigures::new),
        method: verdict.method,
        diagnostics: locate_faults(&verdict.faults, sources),
        caveats: caveat_messages(&verdict.caveats),
    };
    verdicts.iter().map(result).collect()
}
