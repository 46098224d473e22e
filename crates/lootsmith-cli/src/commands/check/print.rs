//! Prints the answer of `check`.

use lootsmith_answers::check::{Findings, FixSummary};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_diagnostics::wording::plural;
use lootsmith_source::printable;

use super::{github, sarif};
use crate::failure::Outcome;
use crate::output::{Out, Style, diagnostics};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Human,
    Json,
    Sarif,
    Github,
}

/// Prints at most `limit` diagnostics.
pub fn findings(
    findings: &Findings<'_>,
    limit: usize,
    fix: Option<FixSummary>,
    format: Format,
    out: &mut Out,
) -> Outcome {
    let sources = &findings.pack.sources;
    let (shown, omitted) = findings.diagnostics.split_at(limit.min(findings.diagnostics.len()));
    match format {
        Format::Human => for_people(findings, limit, fix, out)?,
        Format::Json => out.json(&findings.answer(limit, fix))?,
        Format::Sarif => out.json(&sarif::Log::new(shown, sources, omitted.len()))?,
        Format::Github => github::print(shown, sources, omitted.len(), out)?,
    }
    if findings.in_other_files.iter().any(Diagnostic::is_error) {
        let count = diagnostics::count(&findings.in_other_files).unwrap_or_default();
        out.note(format!("other files of the pack have {count}, so some lints did not run"))?;
    }
    Ok(())
}

fn for_people(findings: &Findings<'_>, limit: usize, fix: Option<FixSummary>, out: &mut Out) -> Outcome {
    diagnostics::print(&findings.diagnostics, &findings.pack.sources, limit, out)?;
    let fixable = findings.fixable();
    if let Some(fix) = fix {
        fix_summary(&fix, out)?;
    } else if fixable > 0 {
        out.line(format!("lootsmith check --fix can fix {fixable} of these."))?;
    }
    last_line(findings, out)
}

fn fix_summary(fix: &FixSummary, out: &mut Out) -> Outcome {
    let faults = plural(fix.fixes, "fault");
    let Some(diff) = &fix.diff else {
        return out.line(format!("Fixed {faults}."));
    };
    for line in diff.lines() {
        // Tabs are not escaped, so that the diff can be applied.
        let parts: Vec<_> = line.split('\t').map(printable).collect();
        out.raw(parts.join("\t") + "\n")?;
    }
    out.line(format!("Would fix {faults}."))
}

fn last_line(findings: &Findings<'_>, out: &mut Out) -> Outcome {
    if let Some(first) = findings.diagnostics.first() {
        let count = diagnostics::count(&findings.diagnostics).unwrap_or_default();
        let hint = format!(". For more on one, run: lootsmith explain {}", first.code);
        return out.styled(&[(Style::Bold, &count), (Style::Plain, &hint)]);
    }
    let model = &findings.pack.model;
    let items = plural(model.items.len(), "item");
    let tables = plural(model.tables.len(), "table");
    let recipes = plural(model.recipes.len(), "recipe");
    out.styled(&[(Style::Good, "No faults"), (Style::Plain, &format!(" in {items}, {tables}, {recipes}."))])
}
