//! Prints lists of diagnostics and faults.

use lootsmith_answers::check::{DEFAULT_MAX_DIAGNOSTICS, DiagnosticList};
use lootsmith_core::Fault;
use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Diagnostic, Severity};
use lootsmith_format::Checked;
use lootsmith_source::Sources;

use super::format::Format;
use super::streams::{Out, Style, note_diagnostic};
use crate::failure::{Failure, Outcome};

/// Prints at most `limit` diagnostics, and says how many more there are.
pub fn print(diagnostics: &[Diagnostic], sources: &Sources, limit: usize, out: &mut Out) -> Outcome {
    for diagnostic in diagnostics.iter().take(limit) {
        out.diagnostic(diagnostic, sources)?;
    }
    let omitted = diagnostics.len().saturating_sub(limit);
    if omitted > 0 {
        out.line(format!("… and {omitted} more, which lootsmith check --max-diagnostics 0 shows"))?;
    }
    Ok(())
}

pub fn print_faults<'a>(
    faults: impl IntoIterator<Item = &'a Fault>,
    sources: &Sources,
    out: &mut Out,
) -> Outcome {
    let diagnostics: Vec<_> = faults.into_iter().map(Diagnostic::from).collect();
    print(&diagnostics, sources, DEFAULT_MAX_DIAGNOSTICS, out)
}

/// Prints on standard error, for when standard output holds data such as CSV.
pub fn note_diagnostics(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics.iter().take(DEFAULT_MAX_DIAGNOSTICS) {
        note_diagnostic(diagnostic, sources);
    }
}

/// A text such as "2 errors, 1 warning". It is `None` if there are no diagnostics.
pub fn count(diagnostics: &[Diagnostic]) -> Option<String> {
    let mut parts = Vec::new();
    for severity in [Severity::Error, Severity::Warning, Severity::Advice] {
        let count = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        if count == 0 {
            continue;
        }
        parts.push(match severity {
            Severity::Error => plural(count, "error"),
            Severity::Warning => plural(count, "warning"),
            Severity::Advice => format!("{} of advice", plural(count, "piece")),
        });
    }
    if parts.is_empty() { None } else { Some(parts.join(", ")) }
}

/// If the pack has errors, prints its diagnostics and fails.
pub fn refuse_errors(pack: &Checked, format: Format, out: &mut Out) -> Outcome {
    if !pack.has_errors() {
        return Ok(());
    }
    let refusal = refuse(&pack.diagnostics, &pack.sources, format, out);
    Failure::ignore_broken_pipe(note_keep_going(pack, out))?;
    refusal
}

/// For a pack that was refused.
pub fn note_keep_going(pack: &Checked, out: &mut Out) -> Outcome {
    if !pack.could_keep_going {
        return Ok(());
    }
    out.note("--keep-going answers without the files that the game refuses")
}

/// Prints the diagnostics and fails.
pub fn refuse(diagnostics: &[Diagnostic], sources: &Sources, format: Format, out: &mut Out) -> Outcome {
    let printed = match format {
        Format::Json => out.json(&DiagnosticList::new(diagnostics, sources)),
        Format::Human => print_with_count(diagnostics, sources, out),
    };
    Failure::ignore_broken_pipe(printed)?;
    Err(Failure::Reported)
}

fn print_with_count(diagnostics: &[Diagnostic], sources: &Sources, out: &mut Out) -> Outcome {
    print(diagnostics, sources, DEFAULT_MAX_DIAGNOSTICS, out)?;
    out.styled(&[(Style::Bad, &count(diagnostics).unwrap_or_default())])
}
