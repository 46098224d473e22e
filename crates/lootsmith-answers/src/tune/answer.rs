//! The answer of `tune`.

use lootsmith_core::analysis::diff::{Depth, Followers};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Allowance, Method, Rate};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use super::choice::Varied;
use super::edits::new_diagnostics;
use super::scaling::ScaledPool;
use super::{Tune, Tuning};
use crate::loot::diff::{DiffAnswer, PackVersion};
use crate::loot::{Amount, CaveatMessage, InputValues, TestAnswer, caveat_messages, input_values};

#[derive(Serialize)]
pub struct TuneAnswer {
    pub changes: Vec<NumberChange>,
    pub actual: Rate,
    pub previous: Rate,
    pub solution: Option<f64>,
    pub meets_target: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scaled_pool: Option<ScaledPool>,
    pub method: Method,
    pub inputs: InputValues,
    pub caveats: Vec<CaveatMessage>,
    /// What else the changes move.
    pub diff: DiffAnswer,
    /// The names of the pack's tests that pass now, and would not with the changes.
    pub broken_tests: Vec<String>,
    /// The warnings that the changes bring.
    pub diagnostics: Vec<Located>,
    #[serde(skip)]
    pub new_diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NumberChange {
    pub pack: String,
    pub file: String,
    pub line: usize,
    /// As `--vary` names the number.
    pub vary: String,
    pub before: Amount,
    pub after: Amount,
    /// The new number as it is written, such as `2.5%`.
    pub text: String,
    #[serde(skip)]
    pub text_before: String,
}

impl NumberChange {
    pub(super) fn new(varied: &Varied, value: f64, sources: &Sources) -> Self {
        let place = &varied.number.place;
        let text = sources.text(place.span);
        let new_lines = place.prefix.matches('\n').count();
        let written = sources.slice(place.span).trim_matches('"');
        Self {
            pack: text.pack.clone(),
            file: text.path.clone(),
            line: text.line_of(place.span.start) + 1 + new_lines,
            vary: varied.name.clone(),
            before: Amount(varied.number.value),
            after: Amount(value),
            text: place.digits(value),
            text_before: if place.is_empty() {
                place.digits(varied.number.value)
            } else {
                written.to_owned()
            },
        }
    }
}

impl TuneAnswer {
    pub fn new(tune: &Tune<'_>, tuning: &Tuning, allowance: &Allowance) -> Self {
        let scenario = tune.question.scenario;
        let mut diff = DiffAnswer::default();
        let mut broken_tests = Vec::new();
        if !tuning.changes.is_empty() {
            let old = PackVersion { pack: tune.pack, scenario };
            diff = DiffAnswer::compute(
                old,
                PackVersion { pack: &tuning.pack, scenario },
                Depth::GivenInputs,
                Followers::Compared,
                allowance,
            );
            broken_tests = self::broken_tests(tune, tuning);
        }
        let new_diagnostics: Vec<_> = new_diagnostics(tune.pack, &tuning.pack).cloned().collect();
        Self {
            changes: tuning.changes.clone(),
            actual: tuning.after.value,
            previous: tuning.before,
            solution: tuning.solution,
            meets_target: tuning.is_near_enough,
            scaled_pool: tuning.scaled_pool,
            method: tuning.after.method,
            inputs: input_values(&tune.question),
            caveats: caveat_messages(&tune.caveats(tuning)),
            diff,
            broken_tests,
            diagnostics: new_diagnostics
                .iter()
                .map(|found| Located::new(found, &tuning.pack.sources))
                .collect(),
            new_diagnostics,
        }
    }
}

impl Tune<'_> {
    /// Those of the odds with the changes.
    pub fn caveats(&self, tuning: &Tuning) -> Vec<Caveat> {
        match super::trials::ask_again(self, &tuning.pack) {
            Some((question, pattern)) => question.caveats_about_all(&[pattern], None, &tuning.after),
            None => Vec::new(),
        }
    }
}

fn broken_tests(tune: &Tune<'_>, tuning: &Tuning) -> Vec<String> {
    let after = TestAnswer::compute(&tuning.pack);
    if after.all_passed() {
        return Vec::new();
    }
    let before = TestAnswer::compute(tune.pack);
    let pairs = before.tests.into_iter().zip(after.tests);
    pairs.filter(|(before, after)| before.passed && !after.passed).map(|(_, after)| after.name).collect()
}
