//! Diagnostics for people and as JSON.

use std::io::Write;

use lootsmith_core::Fault;
use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Diagnostic, Severity};
use lootsmith_format::Checked;
use lootsmith_source::render::render;
use lootsmith_source::{Located, Sources};
use serde_json::{Value, json};

use super::{Out, Style, wants_colour};
use crate::failure::{Failure, Outcome};
use crate::flags::Format;

/// How many are shown unless more are asked for. They are sorted, so the gravest are.
pub const SHOWN: usize = 100;

pub fn to_json(diagnostics: &[Diagnostic], sources: &Sources, most: usize) -> Value {
    let shown: Vec<_> =
        diagnostics.iter().take(most).map(|diagnostic| Located::new(diagnostic, sources)).collect();
    json!({"diagnostics": shown, "omitted": diagnostics.len() - shown.len()})
}

pub fn print(diagnostics: &[Diagnostic], sources: &Sources, most: usize, out: &mut Out) -> Outcome {
    for diagnostic in diagnostics.iter().take(most) {
        out.raw(render(diagnostic, sources, out.colour) + "\n")?;
    }
    match diagnostics.len().saturating_sub(most) {
        0 => Ok(()),
        omitted => out.line(format!("… and {omitted} more, which lootsmith check --max-diagnostics 0 shows")),
    }
}

/// "2 errors, 1 warning". `None` if there is nothing.
pub fn count(diagnostics: &[Diagnostic]) -> Option<String> {
    let counted = [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Advice, "piece")]
        .map(|(severity, noun)| {
            let count = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
            (count > 0)
                .then(|| plural(count, noun) + if severity == Severity::Advice { " of advice" } else { "" })
        });
    counted.into_iter().flatten().reduce(|all, next| format!("{all}, {next}"))
}

pub fn refuse_errors(pack: &Checked, format: Format, out: &mut Out) -> Outcome {
    if pack.has_errors() { refuse(&pack.diagnostics, &pack.sources, format, out) } else { Ok(()) }
}

pub fn refuse(diagnostics: &[Diagnostic], sources: &Sources, format: Format, out: &mut Out) -> Outcome {
    let printed = if format == Format::Json {
        out.json(&to_json(diagnostics, sources, SHOWN))
    } else {
        print(diagnostics, sources, SHOWN, out)
            .and_then(|()| out.styled(&[(Style::Bad, &count(diagnostics).unwrap_or_default())]))
    };
    Failure::verdict(printed, false)
}

pub fn faults_to_json<'a>(faults: impl IntoIterator<Item = &'a Fault>, sources: &Sources) -> Value {
    json!(faults.into_iter().map(|fault| Located::new(&Diagnostic::from(fault), sources)).collect::<Vec<_>>())
}

pub fn print_faults<'a>(
    faults: impl IntoIterator<Item = &'a Fault>,
    sources: &Sources,
    out: &mut Out,
) -> Outcome {
    print(&faults.into_iter().map(Diagnostic::from).collect::<Vec<_>>(), sources, SHOWN, out)
}

/// For when standard output holds something that a diagnostic would spoil.
pub fn note_diagnostics(diagnostics: &[Diagnostic], sources: &Sources) {
    let mut stderr = std::io::stderr();
    for diagnostic in diagnostics.iter().take(SHOWN) {
        let _ = writeln!(stderr, "{}", render(diagnostic, sources, wants_colour(&stderr)));
    }
}
