//! The answer of `odds`, for people and as CSV.

mod curves;
mod groups;
mod item;
mod sweep;

use lootsmith_answers::loot::table_odds::{OddsAnswer, OddsRequest};
use lootsmith_answers::loot::{describe_method, display_name, note, notes_on_value};
use lootsmith_core::Model;
use lootsmith_core::odds::{Answer, Horizon};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_diagnostics::wording::{number, one_in, percent};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::{note_diagnostics, print_faults};
use crate::output::{Out, figures, grid};

pub fn human(request: &OddsRequest<'_>, answer: &OddsAnswer, sources: &Sources, out: &mut Out) -> Outcome {
    let question = &request.question;
    let table = question.model.tables.name(question.table);
    let horizon = figures::describe_horizon(question.horizon);
    out.heading(format!("{table}, {horizon} ({})", describe_shown_method(answer)))?;
    let swept_input = answer.sweep.as_ref().map(|sweep| sweep.input.as_str());
    figures::print_assumptions_except(swept_input, question, out)?;

    match &answer.sweep {
        Some(sweep) => sweep::human(request, sweep, out)?,
        None => print_figures(request, answer, out)?,
    }

    figures::print_unknown(&answer.point.odds.unknown, sources, out)?;
    print_faults(&answer.faults, sources, out)?;
    print_caveats(answer, out)
}

/// The method of the figures that [`print_figures`] shows first.
fn describe_shown_method(answer: &OddsAnswer) -> String {
    let answers = &answer.point.answers;
    if let Some(groups) = &answers.groups {
        describe_method(groups)
    } else if let Some(item) = &answers.item {
        describe_method(item)
    } else if let Some(each_of_all) = &answer.each_of_all {
        describe_method(each_of_all)
    } else {
        describe_method(&answers.summary)
    }
}

fn print_figures(request: &OddsRequest<'_>, answer: &OddsAnswer, out: &mut Out) -> Outcome {
    let question = &request.question;
    let answers = &answer.point.answers;
    if let Some((by, groups)) = request.selection.by.zip(answers.groups.as_ref()) {
        if let Some(pattern) = &request.selection.item {
            out.line(format!("Only {pattern}:"))?;
        }
        groups::human(by.name(question.model), &groups.value, out)?;
    } else if let Some(item) = &answer.item {
        item::human(item, question.horizon, out)?;
    } else if request.all_of.is_empty() {
        figures::print_odds(question.model, &answers.summary, &answer.variants, out)?;
        print_value(request, answer, out)?;
    } else {
        print_each_of_all(request, answer, out)?;
    }
    match &answers.all_of {
        Some(all_of) => print_all_of(all_of, question.horizon, out),
        None => Ok(()),
    }
}

fn print_value(request: &OddsRequest<'_>, answer: &OddsAnswer, out: &mut Out) -> Outcome {
    let summary = &answer.point.answers.summary;
    let Some(value) = answer.value.filter(|_| !summary.value.items.is_empty()) else { return Ok(()) };
    let per_hour = value.per_hour.map(|per_hour| format!(", or {} per hour", number(per_hour)));
    let method = summary.method.suffix();
    out.line(format!("Mean value: {}{}{method}", number(value.mean), per_hour.unwrap_or_default()))?;
    for note in notes_on_value(&request.question, &summary.value, &value) {
        out.note(note)?;
    }
    Ok(())
}

fn print_caveats(answer: &OddsAnswer, out: &mut Out) -> Outcome {
    // A sweep does not show the odds at the default inputs, so their caveats would mislead.
    if let Some(sweep) = &answer.sweep {
        return sweep::print_caveats(sweep, out);
    }
    for caveat in &answer.point.odds.caveats {
        if !caveat.typed.is_unknown_content() {
            out.note(note(&caveat.typed))?;
        }
    }
    Ok(())
}

/// With `--all`, only what it names is listed.
fn print_each_of_all(request: &OddsRequest<'_>, answer: &OddsAnswer, out: &mut Out) -> Outcome {
    if let Some(rates) = &answer.each_of_all {
        let names = request.all_of.iter().map(ToString::to_string);
        return figures::print_rates("pattern", names.zip(rates.value.iter().copied()), out);
    }
    let mut summary = answer.point.answers.summary.clone();
    summary
        .value
        .items
        .retain(|(item, _)| request.all_of.iter().any(|pattern| pattern.only_id() == Some(*item)));
    summary.value.empty = 0.0;
    figures::print_odds(request.question.model, &summary, &[], out)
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
        sweep::csv(request, sweep, out)?;
    } else if let Some((by, groups)) = request.selection.by.zip(answer.point.answers.groups.as_ref()) {
        groups::csv(by.name(model), groups, out)?;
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
    for (id, item) in &answer.point.odds.items {
        rows.push(vec![
            grid::text(id),
            grid::text(&display_name(model, item.item)),
            grid::number(item.rate.chance),
            grid::number(item.rate.mean),
            grid::text(answer.point.answers.summary.method.name()),
            grid::number(answer.point.answers.summary.error),
        ]);
    }
    if let Some(all_of) = &answer.point.answers.all_of {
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
