//! What moved between two versions of a pack, and how its tests fare.

use lootsmith_core::analysis::diff::{Diff, Move};
use lootsmith_core::analysis::pack_tests::Verdict;
use lootsmith_diagnostics::wording::{number, percent};
use lootsmith_load::Loaded;
use lootsmith_source::Sources;
use serde_json::{Value, json};

use super::diagnostics::{faults_to_json, print_faults};
use super::{Out, Style};
use crate::failure::Outcome;

/// A figure of the combat model that differs. It is `None` on a side that has no model.
#[derive(serde::Serialize)]
pub struct CoefficientMove {
    name: String,
    before: Option<f64>,
    after: Option<f64>,
}

pub fn coefficient_moves(old: &Loaded, new: &Loaded) -> Vec<CoefficientMove> {
    let figures = |solution: &lootsmith_combat::Solution| {
        let (rules, mut figures) = (&solution.parameters, solution.coefficients.named());
        let top = solution.at(rules.max_level()).standard;
        figures.extend(
            lootsmith_combat::Amount::ALL
                .map(|amount| (format!("{} at the top level", amount.name()), top[amount])),
        );
        figures.extend([
            ("fight_seconds".to_owned(), rules.fight_seconds),
            ("fight_seconds_with_skills".to_owned(), rules.fight_seconds_with_skills()),
        ]);
        figures
    };
    let [before, after] =
        [old, new].map(|pack| lootsmith_format_native::combat::solution(pack).map_or_else(Vec::new, figures));
    let names = if after.is_empty() { &before } else { &after }.iter().enumerate();
    let moves = names.map(|(index, (name, _))| CoefficientMove {
        name: name.clone(),
        before: before.get(index).map(|figure| figure.1),
        after: after.get(index).map(|figure| figure.1),
    });
    moves
        .filter(|moved| {
            moved
                .before
                .zip(moved.after)
                .is_none_or(|(before, after)| (before - after).abs() > 1e-10 * before.abs())
        })
        .collect()
}

pub fn print_moves(diff: &Diff, coefficients: &[CoefficientMove], out: &mut Out) -> Outcome {
    if coefficients.is_empty() {
        return print_diff(diff, out);
    }
    out.heading("combat.json")?;
    let show = |figure: Option<f64>| figure.map_or("none".to_owned(), number);
    coefficients.iter().try_for_each(|moved| {
        out.line(format!("  {} {} → {}", moved.name, show(moved.before), show(moved.after)))
    })?;
    if diff.changes.len() + diff.recipes.len() + diff.unmoved.len() + diff.unanswered.len() > 0 {
        print_diff(diff, out)
    } else {
        Ok(())
    }
}

pub fn print_diff(diff: &Diff, out: &mut Out) -> Outcome {
    for changes in diff.changes.chunk_by(|a, b| a.table == b.table) {
        out.heading(&changes[0].table)?;
        for change in changes {
            let later = change
                .long_run
                .filter(Move::moved)
                .map(|later| format!("in the long run {}", describe(&later)));
            let parts: Vec<_> = Some(change.fresh)
                .filter(Move::moved)
                .map(|fresh| describe(&fresh))
                .into_iter()
                .chain(later)
                .chain(
                    change
                        .within
                        .map(|first| format!("within {} events {}", first.events, describe(&first.moved))),
                )
                .collect();
            let shown = change
                .long_run
                .or(change.within.map(|first| first.moved))
                .filter(|_| !change.fresh.moved())
                .unwrap_or(change.fresh);
            let (style, arrow) = if shown.after.mean > shown.before.mean {
                (Style::Good, "  ▲ ")
            } else {
                (Style::Bad, "  ▼ ")
            };
            out.styled(&[(style, arrow), (Style::Plain, &format!("{} {}", change.item, parts.join("; ")))])?;
        }
    }
    for change in &diff.recipes {
        out.heading(format!("recipes for {}", change.item))?;
        change
            .before
            .iter()
            .try_for_each(|recipe| out.styled(&[(Style::Bad, "  - "), (Style::Plain, recipe)]))?;
        change
            .after
            .iter()
            .try_for_each(|recipe| out.styled(&[(Style::Good, "  + "), (Style::Plain, recipe)]))?;
    }
    let list = |names: &[String]| {
        names
            .iter()
            .take(10)
            .map(String::as_str)
            .chain((names.len() > 10).then_some("…"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    if !diff.unmoved.is_empty() {
        out.line(format!("No odds moved in {} at these inputs; an edit there may show with --luck, --set, --status or --at.", list(&diff.unmoved)))?;
    } else if diff.changes.is_empty() && diff.recipes.is_empty() && diff.unanswered.is_empty() {
        out.line("No odds or recipes changed.")?;
    }
    if diff.unanswered.is_empty() {
        Ok(())
    } else {
        out.line(format!("Too large to compare: {}.", list(&diff.unanswered)))
    }
}

fn describe(moved: &Move) -> String {
    let (before, after) = (moved.before, moved.after);
    let mut parts = Vec::new();
    if moved.chance_moved() {
        parts.push(format!("{} → {}", percent(before.chance), percent(after.chance)));
    }
    let means_add_nothing =
        [before, after].iter().all(|rate| (rate.mean - rate.chance).abs() <= 1e-9 * rate.mean);
    if moved.mean_moved() && (!means_add_nothing || parts.is_empty()) {
        parts.push(format!("mean {} → {}", number(before.mean), number(after.mean)));
    }
    format!("{}{}", parts.join(", "), moved.method.suffix())
}

pub fn tests_to_json(verdicts: &[Verdict], sources: &Sources) -> Value {
    let test = |verdict: &Verdict| {
        let (rate, method) = verdict.actual.unzip();
        json!({"name": verdict.name, "passed": verdict.faults.is_empty(), "actual": rate, "method": method, "diagnostics": faults_to_json(&verdict.faults, sources)})
    };
    verdicts.iter().map(test).collect()
}

/// The failures, and the count.
pub fn print_tests(verdicts: &[Verdict], sources: &Sources, out: &mut Out) -> Outcome {
    let mut faults: Vec<_> = verdicts.iter().flat_map(|verdict| &verdict.faults).collect();
    faults.sort_by_key(|fault| fault.origin);
    faults.dedup();
    print_faults(faults, sources, out)?;
    let failed = verdicts.iter().filter(|verdict| !verdict.faults.is_empty()).count();
    let style = if failed == 0 { Style::Good } else { Style::Bad };
    out.styled(&[(
        style,
        &format!(
            "{} of {} passed",
            verdicts.len() - failed,
            lootsmith_diagnostics::wording::plural(verdicts.len(), "test")
        ),
    )])
}
