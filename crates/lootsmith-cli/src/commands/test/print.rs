//! The answer of `test`, for people.

use lootsmith_answers::loot::{TestAnswer, TestResult};
use lootsmith_diagnostics::wording::{plural, quoted};
use lootsmith_format::settings::SETTINGS_FILE;
use lootsmith_load::Loaded;
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::caveats::Notes;
use crate::output::diagnostics::print_faults;
use crate::output::{Out, Style};

pub fn human(answer: &TestAnswer, pack: &Loaded, out: &mut Out) -> Outcome {
    if answer.tests.is_empty() {
        let file = if pack.format.settings_file().is_some() { SETTINGS_FILE } else { "a data file" };
        return out.line(format!("This pack has no tests. Add some under \"tests\" in {file}."));
    }
    for test in &answer.tests {
        let mark = if test.passed { (Style::Good, "  ✓ ") } else { (Style::Bad, "  ✗ ") };
        out.styled(&[mark, (Style::Plain, &test.label())])?;
    }
    failures_and_count(answer, &pack.sources, out)?;
    caveats(answer, |_| true, out)
}

/// The notes name the tests. They have no hints about flags, because a test takes its inputs from the pack.
pub fn caveats(answer: &TestAnswer, is_shown: impl Fn(&TestResult) -> bool, out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for test in answer.tests.iter().filter(|test| is_shown(test)) {
        for caveat in test.caveats_to_show() {
            notes.add(&quoted(&test.name), caveat.message.clone());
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
    let mut count = format!("{} of {} passed", answer.passed_count(), plural(answer.tests.len(), "test"));
    if answer.inexact_count() > 0 {
        count += &format!(", {} on odds that are not exact", answer.inexact_count());
    }
    out.styled(&[(style, &count)])
}
