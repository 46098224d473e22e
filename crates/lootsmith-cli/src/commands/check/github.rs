//! Diagnostics as workflow commands, which GitHub Actions shows as annotations.

use lootsmith_diagnostics::{Diagnostic, Severity};
use lootsmith_source::{Located, Sources, printable};

use super::interchange::{message_with_help, relative_path};
use crate::failure::Outcome;
use crate::output::Out;

pub fn print(diagnostics: &[Diagnostic], sources: &Sources, omitted: usize, out: &mut Out) -> Outcome {
    for diagnostic in diagnostics {
        out.line(command(diagnostic, sources))?;
    }
    if omitted > 0 {
        out.line(format!("::notice::{omitted} more diagnostics are not shown"))?;
    }
    Ok(())
}

fn command(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Advice => "notice",
    };
    let file = escape_property(&relative_path(sources.text(diagnostic.span)));
    let Located { line, column, end_line, end_column, code, .. } = Located::new(diagnostic, sources);
    let end =
        if end_line == line { format!("endColumn={end_column}") } else { format!("endLine={end_line}") };
    let message = escape_data(&message_with_help(diagnostic));
    format!("::{level} file={file},line={line},col={column},{end},title={code}::{message}")
}

fn escape_data(text: &str) -> String {
    let escaped = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    // The runner also obeys its older form of command, `##[name]`, anywhere in a line.
    escaped.replace("##[", "## [")
}

fn escape_property(text: &str) -> String {
    escape_data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}
