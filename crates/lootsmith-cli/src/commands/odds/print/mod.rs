//! The answer of `odds`, for people and as CSV.

mod item;
mod sweep;

use lootsmith_answers::loot::table_odds::{OddsAnswer, OddsRequest};
use lootsmith_answers::loot::{describe_method, display_name, note};
use lootsmith_core::Model;
use lootsmith_core::odds::{Answer, Horizon};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_diagnostics::wording::{one_in, percent, plural};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::{note_diagnostics, print_faults};
use crate::output::{Out, figures, grid};

pub fn human(request: &OddsRequest<'_>, answer: &OddsAnswer, sources: &Sources, out: &mut Out) -> Outcome {
    let question = &request.question;
    let model = question.model;
    let table = model.tables.name(question.table);
    let horizon = describe_horizon(question.horizon);
    out.heading(format!("{table}, {horizon} ({})", describe_method(&answer.summary)))?;
    let swept_input = answer.sweep.as_ref().map(|sweep| sweep.input.as_str());
    figures::print_assumptions_except(swept_input, question, out)?;

    if let Some(sweep) = &answer.sweep {
        sweep::human(model, sweep, request.item, out)?;
    } else {
        match &answer.item {
            Some(item) => item::human(item, answer.odds.rate(&item.id), question.horizon, out)?,
            None => print_items(request, answer, out)?,
        }
        if let Some(all_of) = &answer.all_of {
            print_all_of(all_of, question.horizon, out)?;
        }
    }

    for unknown in &answer.odds.unknown {
        out.line(format!("Left out: {} ({})", unknown.what, sources.place(unknown.origin)))?;
    }
    print_faults(&answer.faults, sources, out)?;
    print_caveats(answer, out)
}

fn print_caveats(answer: &OddsAnswer, out: &mut Out) -> Outcome {
    // A sweep does not show the odds at the default inputs, so their caveats would mislead.
    if let Some(sweep) = &answer.sweep {
        return sweep::print_caveats(sweep, out);
    }
    for caveat in &answer.odds.caveats {
        if !caveat.typed.is_unknown_content() {
            out.note(note(&caveat.typed))?;
        }
    }
    Ok(())
}

fn describe_horizon(horizon: Horizon) -> String {
    match horizon {
        Horizon::Event => "one event".to_owned(),
        Horizon::Within(events) => format!("{} in a row", plural(events, "event")),
        Horizon::Average(events) => format!("per event over {}", plural(events, "event")),
        Horizon::LongRun => "per event in the long run".to_owned(),
    }
}

/// With `--all`, only the items that it names are listed.
fn print_items(request: &OddsRequest<'_>, answer: &OddsAnswer, out: &mut Out) -> Outcome {
    let mut summary = answer.summary.value.clone();
    if !request.all_of.is_empty() {
        summary.items.retain(|(item, _)| request.all_of.contains(item));
        summary.empty = 0.0;
    }
    figures::print_odds(request.question.model, &summary, out)
}

fn print_all_of(all_of: &Answer<f64>, horizon: Horizon, out: &mut Out) -> Outcome {
    let mut chance = percent(all_of.value);
    if all_of.value > 0.0 {
        chance += &format!(", 1 in {}", one_in(all_of.value));
    }
    let event =
        if matches!(horizon, Horizon::Within(2..)) { "at least one of these events" } else { "one event" };
    out.line(format!("All of them in {event}: {chance} ({})", describe_method(all_of)))
}

pub fn csv(request: &OddsRequest<'_>, answer: &OddsAnswer, sources: &Sources, out: &mut Out) -> Outcome {
    let model = request.question.model;
    if let Some(sweep) = &answer.sweep {
        sweep::csv(model, sweep, request.item, out)?;
    } else if let Some(item) = &answer.item {
        item::csv(item, out)?;
    } else {
        items_csv(model, answer, out)?;
    }
    let diagnostics: Vec<_> = answer.faults.iter().map(Diagnostic::from).collect();
    note_diagnostics(&diagnostics, sources);
    print_caveats(answer, out)
}

fn items_csv(model: &Model, answer: &OddsAnswer, out: &mut Out) -> Outcome {
    let mut rows = Vec::new();
    for (id, item) in &answer.odds.items {
        rows.push(vec![
            grid::text(id),
            grid::text(&display_name(model, item.item)),
            grid::number(item.rate.chance),
            grid::number(item.rate.mean),
            grid::text(answer.summary.method.name()),
            grid::number(answer.summary.error),
        ]);
    }
    if let Some(all_of) = &answer.all_of {
        rows.push(vec![
            grid::text("(all)"),
            grid::text(""),
            grid::number(all_of.value),
            grid::text(""),
            grid::text(all_of.method.name()),
            grid::number(all_of.error),
        ]);
    }
    grid::csv(&["item", "name", "chance", "mean", "method", "error"], rows, out)
}
