//! The answers of `watch`, for people.

use lootsmith_answers::loot::watch::{AcceptedLoad, LoadContent, TableOdds};
use lootsmith_answers::loot::{TestAnswer, describe_method, note};
use lootsmith_diagnostics::Severity;
use lootsmith_format_native::combat;
use lootsmith_load::Loaded;

use crate::commands::test;
use crate::failure::Outcome;
use crate::output::caveats::Notes;
use crate::output::{Out, Style, changes, diagnostics, figures};

const MAX_DIAGNOSTICS: usize = 10;

pub fn loaded(pack: &Loaded, load: &AcceptedLoad, out: &mut Out) -> Outcome {
    let mut text = format!(" version {}", pack.version());
    if let Some(count) = diagnostics::count(&load.diagnostics) {
        text += &format!(", with {count}");
    }
    out.styled(&[(Style::Good, "Loaded"), (Style::Plain, &text)])?;

    // Advice would hide the figures after every save, and `check` shows it.
    let mut shown = load.diagnostics.clone();
    shown.retain(|diagnostic| diagnostic.severity != Severity::Advice);
    diagnostics::print(&shown, &pack.sources, MAX_DIAGNOSTICS, out)?;

    match &load.content {
        LoadContent::First { tables, omitted_tables } => first_load(pack, tables, *omitted_tables, out),
        LoadContent::Later(answer) => changes::print_changes(answer, out),
    }
}

fn first_load(pack: &Loaded, tables: &[TableOdds], omitted_tables: usize, out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for TableOdds { table, odds, caveats } in tables {
        let name = pack.model.tables.name(*table);
        out.heading(format!("{name} ({})", describe_method(odds)))?;
        figures::print_odds(&pack.model, &odds.value, out)?;
        for caveat in caveats {
            if !caveat.is_unknown_content() {
                notes.add(name, note(caveat));
            }
        }
    }
    if omitted_tables > 0 {
        out.line(format!("… and {omitted_tables} more tables"))?;
    }
    notes.print(out)?;
    if let Some(solution) = combat::solution(pack) {
        out.heading("combat.json")?;
        for formula in solution.formulas() {
            out.line(format!("  {formula}"))?;
        }
    }
    Ok(())
}

pub fn tests(answer: &TestAnswer, pack: &Loaded, out: &mut Out) -> Outcome {
    if answer.tests.is_empty() {
        return Ok(());
    }
    test::print::failures_and_count(answer, &pack.sources, out)?;
    // Only the tests that failed are shown.
    test::print::caveats(answer, |test| !test.passed, out)
}

pub fn rejected(pack: &Loaded, in_use: Option<&Loaded>, out: &mut Out) -> Outcome {
    diagnostics::print(&pack.diagnostics, &pack.sources, MAX_DIAGNOSTICS, out)?;
    rejection(&diagnostics::count(&pack.diagnostics).unwrap_or_default(), in_use, out)
}

pub fn rejection(reason: &str, in_use: Option<&Loaded>, out: &mut Out) -> Outcome {
    let consequence = match in_use {
        Some(pack) => format!("Version {} stays in use.", pack.version()),
        None => "No version is in use yet.".to_owned(),
    };
    out.styled(&[(Style::Bad, "Rejected"), (Style::Plain, &format!(": {reason}. {consequence}"))])
}
