//! The answers of `watch`, for people.

use lootsmith_answers::loot::watch::{AcceptedLoad, LoadContent, TableOdds};
use lootsmith_answers::loot::{TestAnswer, note};
use lootsmith_core::Model;
use lootsmith_core::odds::{Answer, Summary};
use lootsmith_diagnostics::wording::{percent, plural};
use lootsmith_diagnostics::{Diagnostic, Severity};
use lootsmith_load::Loaded;
use lootsmith_source::Sources;

use crate::commands::test;
use crate::failure::Outcome;
use crate::output::caveats::Notes;
use crate::output::{Out, Style, changes, diagnostics};

/// Of errors and warnings, and as many again of advice.
const MAX_DIAGNOSTICS: usize = 10;
/// For each table after the first load.
const MAX_ITEMS: usize = 4;

pub fn loaded(pack: &Loaded, load: &AcceptedLoad, out: &mut Out) -> Outcome {
    let mut text = format!(" version {}", pack.version());
    if let Some(count) = diagnostics::count(&load.diagnostics) {
        text += &format!(", with {count}");
    }
    out.styled(&[(Style::Good, "Loaded"), (Style::Plain, &text)])?;
    print_diagnostics(&load.diagnostics, &pack.sources, out)?;
    match &load.content {
        LoadContent::First { tables, omitted_tables } => first_load(pack, tables, *omitted_tables, out),
        LoadContent::Later(answer) => changes::print_changes(answer, out),
    }
}

/// The list is sorted, so advice comes last. Each piece gets one line, since it is shown again after every save.
fn print_diagnostics(all: &[Diagnostic], sources: &Sources, out: &mut Out) -> Outcome {
    let (faults, advice) = all.split_at(all.partition_point(|found| found.severity != Severity::Advice));
    diagnostics::print(faults, sources, MAX_DIAGNOSTICS, out)?;
    for Diagnostic { code, span, message, .. } in advice.iter().take(MAX_DIAGNOSTICS) {
        let text = format!("advice[{}]: {message} ({})", code.name(), sources.place(*span));
        out.styled(&[(Style::Dim, &text)])?;
    }
    // This prints only how many are left.
    diagnostics::print(advice.get(MAX_DIAGNOSTICS..).unwrap_or_default(), sources, 0, out)
}

fn first_load(pack: &Loaded, tables: &[TableOdds], omitted_tables: usize, out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for TableOdds { table, odds, caveats } in tables {
        let name = pack.model.tables.name(*table);
        let text = match odds {
            Some(odds) => describe_odds(&pack.model, odds),
            None => "too large to compute quickly".to_owned(),
        };
        out.styled(&[(Style::Bold, name), (Style::Plain, &format!(": {text}"))])?;
        for caveat in caveats {
            if !caveat.is_unknown_content() {
                notes.add(name, note(caveat));
            }
        }
    }
    if omitted_tables > 0 {
        out.line(format!("… and {}", plural(omitted_tables, "more table")))?;
    }
    notes.print(out)
}

/// The likeliest items, on one line.
fn describe_odds(model: &Model, odds: &Answer<Summary>) -> String {
    let mut items = odds.value.items.clone();
    items.sort_by(|(_, a), (_, b)| a.likeliest_first(*b));
    let mut parts = Vec::new();
    for (item, rate) in items.iter().take(MAX_ITEMS) {
        parts.push(format!("{} {}", model.items.name(*item), percent(rate.chance)));
    }
    if items.len() > MAX_ITEMS {
        parts.push(format!("and {} more", items.len() - MAX_ITEMS));
    }
    if odds.value.failure > 0.0 {
        parts.push(format!("the event fails {}", percent(odds.value.failure)));
    }
    if parts.is_empty() {
        parts.push("nothing".to_owned());
    }
    format!("{}{}", parts.join(", "), odds.method.suffix())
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
    print_diagnostics(&pack.diagnostics, &pack.sources, out)?;
    rejection(&diagnostics::count(&pack.diagnostics).unwrap_or_default(), in_use, out)
}

pub fn rejection(reason: &str, in_use: Option<&Loaded>, out: &mut Out) -> Outcome {
    let consequence = match in_use {
        Some(pack) => format!("Version {} stays in use.", pack.version()),
        None => "No version is in use yet.".to_owned(),
    };
    out.styled(&[(Style::Bad, "Rejected"), (Style::Plain, &format!(": {reason}. {consequence}"))])
}
