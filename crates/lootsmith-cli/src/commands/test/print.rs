//! The answer of `test`, for people.

use lootsmith_answers::loot::{TestAnswer, TestResult};
use lootsmith_core::Model;
use lootsmith_diagnostics::wording::plural;
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::caveats::Notes;
use crate::output::diagnostics::print_faults;
use crate::output::{Out, Style};

pub fn human(answer: &TestAnswer, pack: &Checked, out: &mut Out) -> Outcome {
    if answer.tests.is_empty() {
        return out.line("This pack has no tests. Add some under \"tests\" in a data file.");
    }
    for test in &answer.tests {
        let mark = if test.passed { (Style::Good, "  ✓ ") } else { (Style::Bad, "  ✗ ") };
        out.styled(&[mark, (Style::Plain, &test.name)])?;
    }
    failures_and_count(answer, &pack.sources, out)?;
    caveats(&pack.model, answer, |_| true, out)
}

/// The notes have no hints about flags, because a test takes its inputs from the pack.
pub fn caveats(
    model: &Model,
    answer: &TestAnswer,
    is_shown: impl Fn(&TestResult) -> bool,
    out: &mut Out,
) -> Outcome {
    let mut notes = Notes::default();
    for (test, result) in model.tests.iter().zip(&answer.tests) {
        if !is_shown(result) {
            continue;
        }
        for caveat in &result.caveats {
            // A test says how many events it is about, so the long run matters only as a reason for a failure.
            if !(result.passed && caveat.typed.is_about_long_run()) {
                notes.add(model.tables.name(test.table), caveat.message.clone());
            }
        }
    }
    notes.print(out)
}

pub fn failures_and_count(answer: &TestAnswer, sources: &Sources, out: &mut Out) -> Outcome {
    let mut faults: Vec<_> = answer.verdicts.iter().flat_map(|verdict| &verdict.faults).collect();
    faults.sort_by_key(|fault| fault.origin);
    faults.dedup();
    print_faults(faults, sources, out)?;

    let style = if answer.all_passed() { Style::Good } else { Style::Bad };
    let count = format!("{} of {} passed", answer.passed_count(), plural(answer.tests.len(), "test"));
    out.styled(&[(style, &count)])
}
