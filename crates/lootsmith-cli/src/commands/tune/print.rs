//! The answer of `tune`, for people, and its refusals.

use lootsmith_answers::check::{DEFAULT_MAX_DIAGNOSTICS, locate_faults};
use lootsmith_answers::loot::{describe_method, note};
use lootsmith_answers::tune::{NumberChange, Refusal, ScaledPool, Target, Tune, TuneAnswer, Tuning};
use lootsmith_diagnostics::wording::{grouped, number, quoted, significant};
use lootsmith_source::Sources;

use crate::failure::Outcome;
use crate::output::diagnostics::{self, print_faults};
use crate::output::format::Format;
use crate::output::grid::{Grid, left, right};
use crate::output::{Out, Style, changes, figures};

pub fn human(tune: &Tune<'_>, tuning: &Tuning, answer: &TuneAnswer, out: &mut Out) -> Outcome {
    let Tune { question, pattern, target, .. } = tune;
    let table = question.model.tables.name(question.table);
    let horizon = figures::describe_horizon(question.horizon);
    out.heading(format!("{pattern} from {table}, {horizon} ({})", describe_method(&tuning.after)))?;
    figures::print_assumptions(question, out)?;

    for change in &answer.changes {
        print_change(change, answer.solution, out)?;
    }
    let before = target.show(target.figure_of(answer.previous));
    let after = target.show(target.figure_of(answer.actual));
    if answer.changes.is_empty() {
        out.line(format!("  {}: {before}", target.noun()))?;
    } else {
        out.line(format!("  {}: {before} → {after}", target.noun()))?;
    }
    if !answer.meets_target {
        let off = (target.figure_of(answer.actual) / target.value() - 1.0) * 100.0;
        let side = if off > 0.0 { "above" } else { "below" };
        out.line(format!(
            "The number must be whole, and the nearest is {}% {side} the target.",
            significant(off.abs(), 2)
        ))?;
    }
    if let Some(scaled) = answer.scaled_pool {
        out.line(describe_scaling(scaled, *target))?;
    }
    if !answer.changes.is_empty() {
        print_effects(tuning, answer, out)?;
    }
    for caveat in &answer.caveats {
        out.note(note(&caveat.typed))?;
    }
    Ok(())
}

fn print_change(change: &NumberChange, solution: Option<f64>, out: &mut Out) -> Outcome {
    let exact = solution.map(number).filter(|solution| *solution != number(change.after.0));
    let exact = exact.map(|solution| format!(" (unrounded: {solution})")).unwrap_or_default();
    let edit = format!("  {}: {} → {}{exact}", change.vary, change.text_before, change.text);
    out.styled(&[(Style::Plain, &edit), (Style::Dim, &format!("  {}:{}", change.file, change.line))])
}

fn describe_scaling(scaled: ScaledPool, target: Target) -> String {
    format!(
        "Multiply the pool's other weights, and any qualities, by {}: a weight of {} then gives {}.",
        grouped(scaled.factor),
        grouped(scaled.weight),
        target.show(target.figure_of(scaled.actual))
    )
}

fn print_effects(tuning: &Tuning, answer: &TuneAnswer, out: &mut Out) -> Outcome {
    out.line("")?;
    out.line("What moves at these inputs:")?;
    changes::print_diff(&answer.diff.diff, &[], out)?;
    out.line("")?;
    diagnostics::print(&answer.new_diagnostics, &tuning.pack.sources, DEFAULT_MAX_DIAGNOSTICS, out)?;
    for name in &answer.broken_tests {
        out.styled(&[(Style::Bad, &format!("With this, the test {} fails.", quoted(name)))])?;
    }
    Ok(())
}

pub fn last_line(tuning: &Tuning, has_written: bool, out: &mut Out) -> Outcome {
    match &tuning.files {
        Ok(files) if files.is_empty() && !tuning.is_near_enough => {
            out.line("The pack already has the nearest.")
        }
        Ok(files) if files.is_empty() => out.line("Nothing needs to change."),
        Ok(files) if has_written => {
            let paths: Vec<_> = files.iter().map(|file| file.original.full_path()).collect();
            out.styled(&[(Style::Good, &format!("Wrote {}.", paths.join(" and ")))])
        }
        Ok(files) if files.iter().all(|file| file.original.on_disk.is_some()) => {
            out.line("Add --write to save it.")
        }
        Ok(_) => out.line("The file is in an archive, so --write cannot save it."),
        Err(reason) => out.line(format!("{reason}.")),
    }
}

/// The message itself is printed as the command's error.
pub fn refusal(refusal: &Refusal, sources: &Sources, format: Format, out: &mut Out) -> Outcome {
    if format == Format::Json {
        let mut json = serde_json::json!({"changes": [], "actual": null, "problem": refusal.to_string()});
        match refusal {
            Refusal::Unclear { choices, .. } => json["choices"] = serde_json::json!(choices),
            Refusal::OutOfReach { range, .. } | Refusal::TooLarge { range, .. } => {
                json["range"] = serde_json::json!(range)
            }
            Refusal::EventsFail(faults) => {
                json["diagnostics"] = serde_json::json!(locate_faults(faults, sources))
            }
        }
        return out.json(&json);
    }
    match refusal {
        Refusal::Unclear { choices, .. } if !choices.is_empty() => {
            let mut grid = Grid::new([left("--vary"), right("now"), left("")]).indented();
            for choice in choices {
                grid.row([
                    choice.vary.clone(),
                    choice.value.map(number).unwrap_or_default(),
                    choice.place.clone(),
                ]);
            }
            grid.print(out)
        }
        Refusal::EventsFail(faults) => print_faults(faults, sources, out),
        _ => Ok(()),
    }
}
