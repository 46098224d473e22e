//! Prints what changed between two versions of a pack.

use lootsmith_answers::loot::diff::DiffAnswer;
use lootsmith_answers::loot::{CoefficientChange, TableCaveat, note};
use lootsmith_core::analysis::diff::{Change, Comparison, Diff};
use lootsmith_core::analysis::recipes::RecipeChange;
use lootsmith_core::odds::Rate;
use lootsmith_diagnostics::wording::{number, percent};

use super::caveats::Notes;
use super::{Out, Style};
use crate::failure::Outcome;

const MAX_LISTED_TABLES: usize = 10;

/// Prints the changes of the combat model, and then those of odds and recipes.
pub fn print_changes(answer: &DiffAnswer, out: &mut Out) -> Outcome {
    if !answer.coefficients.is_empty() {
        print_coefficients(&answer.coefficients, out)?;
        if answer.diff.is_empty() {
            return Ok(());
        }
    }
    print_diff(&answer.diff, out)?;
    let unmoved = &answer.diff.unmoved;
    print_caveats(answer, &unmoved[..unmoved.len().min(MAX_LISTED_TABLES)], out)
}

/// Prints the caveats of the tables whose odds changed, and of the other tables that the output has named.
pub fn print_caveats(answer: &DiffAnswer, named_tables: &[String], out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for TableCaveat { table, caveat } in &answer.caveats {
        let has_changes = answer.diff.changes.iter().any(|change| change.table == *table);
        if (has_changes && !caveat.typed.is_unknown_content()) || named_tables.contains(table) {
            notes.add(table, note(&caveat.typed));
        }
    }
    notes.print(out)
}

pub fn print_diff(diff: &Diff, out: &mut Out) -> Outcome {
    if diff.is_empty() {
        return out.line("No odds or recipes changed.");
    }
    for table_changes in diff.changes.chunk_by(|a, b| a.table == b.table) {
        out.heading(&table_changes[0].table)?;
        for change in table_changes {
            print_item_change(change, out)?;
        }
    }
    for change in &diff.recipes {
        print_recipe_change(change, out)?;
    }
    if !diff.unmoved.is_empty() {
        out.line(format!(
            "No odds moved in {} at these inputs; an edit there may show with --luck, --set, --status or --at.",
            list_tables(&diff.unmoved)
        ))?;
    }
    if !diff.unanswered.is_empty() {
        out.line(format!("Too large to compare: {}.", list_tables(&diff.unanswered)))?;
    }
    Ok(())
}

fn print_coefficients(changes: &[CoefficientChange], out: &mut Out) -> Outcome {
    let show = |figure: Option<f64>| figure.map_or("none".to_owned(), number);
    out.heading("combat.json")?;
    for change in changes {
        out.line(format!("  {} {} → {}", change.name, show(change.before), show(change.after)))?;
    }
    Ok(())
}

fn print_item_change(change: &Change, out: &mut Out) -> Outcome {
    let mut parts = Vec::new();
    if change.fresh.differs() {
        parts.push(describe(&change.fresh));
    }
    if let Some(long_run) = change.long_run.filter(Comparison::differs) {
        parts.push(format!("in the long run {}", describe(&long_run)));
    }
    if let Some(within) = change.within {
        parts.push(format!("within {} events {}", within.events, describe(&within.comparison)));
    }

    // The arrow follows the first figure that is printed.
    let later = change.long_run.or(change.within.map(|within| within.comparison));
    let first = match later {
        Some(later) if !change.fresh.differs() => later,
        _ => change.fresh,
    };
    let arrow =
        if first.after.mean > first.before.mean { (Style::Good, "  ▲ ") } else { (Style::Bad, "  ▼ ") };
    out.styled(&[arrow, (Style::Plain, &format!("{} {}", change.item, parts.join("; ")))])
}

fn describe(comparison: &Comparison) -> String {
    let Comparison { before, after, method, .. } = *comparison;
    let mut parts = Vec::new();
    if comparison.chance_differs() {
        parts.push(format!("{} → {}", percent(before.chance), percent(after.chance)));
    }
    let mean_repeats_chance =
        comparison.chance_differs() && drops_one_at_most(before) && drops_one_at_most(after);
    if comparison.mean_differs() && !mean_repeats_chance {
        parts.push(format!("mean {} → {}", number(before.mean), number(after.mean)));
    }
    format!("{}{}", parts.join(", "), method.suffix())
}

fn drops_one_at_most(rate: Rate) -> bool {
    (rate.mean - rate.chance).abs() <= 1e-9 * rate.mean
}

fn print_recipe_change(change: &RecipeChange, out: &mut Out) -> Outcome {
    out.heading(format!("recipes for {}", change.item))?;
    for recipe in &change.before {
        out.styled(&[(Style::Bad, "  - "), (Style::Plain, recipe)])?;
    }
    for recipe in &change.after {
        out.styled(&[(Style::Good, "  + "), (Style::Plain, recipe)])?;
    }
    Ok(())
}

fn list_tables(names: &[String]) -> String {
    if names.len() > MAX_LISTED_TABLES {
        format!("{}, …", names[..MAX_LISTED_TABLES].join(", "))
    } else {
        names.join(", ")
    }
}
