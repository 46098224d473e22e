//! Prints what changed between two versions of a pack.

mod item;
mod value_and_properties;

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};
use lootsmith_answers::loot::diff::DiffAnswer;
use lootsmith_answers::loot::{CoefficientChange, TableCaveat, note};
use lootsmith_core::analysis::diff::{
    Change, Diff, Elsewhere, ItemEdit, PropertyChange, SharedEdit, TableGap, ValueChange,
};
use lootsmith_core::analysis::recipes::RecipeChange;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_diagnostics::wording::{number, plural};

use super::caveats::Notes;
use super::{Out, Style};
use crate::failure::Outcome;
use value_and_properties::{print_properties, print_value, read_the_same};

const MAX_LISTED_TABLES: usize = 10;
const MAX_ITEM_EDITS: usize = 20;
/// For one table: of the items that move only at other inputs, and of those that move further there.
const MAX_HIDDEN_MOVES: usize = 10;
const MAX_GREATER_MOVES: usize = 2;

/// Prints the changes, and then their caveats with hints about flags.
pub fn print_changes(answer: &DiffAnswer, out: &mut Out) -> Outcome {
    print_diff(&answer.diff, &answer.coefficients, out)?;
    print_notes(answer, out)
}

pub fn print_notes(answer: &DiffAnswer, out: &mut Out) -> Outcome {
    for text in &answer.notes {
        out.note(text)?;
    }
    print_caveats(&answer.diff, &answer.caveats, note, out)
}

pub fn print_diff(diff: &Diff, coefficients: &[CoefficientChange], out: &mut Out) -> Outcome {
    if !coefficients.is_empty() {
        print_coefficients(coefficients, out)?;
    } else if diff.is_empty() {
        return out.line("No odds or recipes changed.");
    }
    print_item_edits(&diff.items, out)?;
    let tables = by_table(diff);
    for (index, (table, changes)) in tables.iter().enumerate() {
        out.heading(table)?;
        changes.print(out)?;
        // Many tables can share their affixes.
        let is_same =
            |(_, earlier): &(_, &TableChanges<'_>)| read_the_same(&earlier.properties, &changes.properties);
        match tables.iter().take(index).find(is_same) {
            Some((earlier, _)) if changes.properties.len() > 1 => {
                out.line(format!("  properties move as in {earlier}"))?
            }
            _ => print_properties(&changes.properties, out)?,
        }
    }
    for SharedEdit { table, followers } in &diff.shared {
        let names: Vec<_> = followers.iter().map(String::as_str).collect();
        out.line(format!("{table} is rolled by {}.", list_tables(&names)))?;
        out.styled(&[(Style::Dim, "  They are not compared here. --format json has their own figures.")])?;
    }
    for change in &diff.recipes {
        print_recipe_change(change, out)?;
    }
    let unmoved = unmoved_anywhere(diff);
    if !unmoved.is_empty() {
        out.line(format!("No odds moved in {} at the inputs that were tried.", list_tables(&unmoved)))?;
    }
    let gaps = describe_gaps(diff);
    if !gaps.is_empty() {
        out.line("Not everything was compared:")?;
    }
    for gap in gaps {
        out.line(format!("  {gap}"))?;
    }
    Ok(())
}

/// For output that has only the changes at the given inputs.
pub fn note_what_rows_lack(diff: &Diff, out: &mut Out) -> Outcome {
    let mut tables: IndexSet<_> = diff.all_elsewhere().map(|entry| entry.change.table.as_str()).collect();
    let other_values = diff.values.iter().filter(|change| !change.occasion.is_at_given_inputs());
    tables.extend(other_values.map(|change| change.table.as_str()));
    let other_properties = diff.properties.iter().filter(|change| !change.occasion.is_at_given_inputs());
    tables.extend(other_properties.map(|change| change.table.as_str()));
    if !tables.is_empty() {
        let tables = list_tables(&Vec::from_iter(tables));
        out.note(format!("{tables}: there are greater moves at other inputs, which the other formats show"))?;
    }
    if !diff.items.is_empty() {
        out.note("the rarity, type, tags or value of some items changed, which the other formats show")?;
    }
    for gap in describe_gaps(diff) {
        out.note(gap)?;
    }
    Ok(())
}

/// Prints the caveats of the tables that the output has named.
pub fn print_caveats(
    diff: &Diff,
    caveats: &[TableCaveat],
    describe: fn(&Caveat) -> String,
    out: &mut Out,
) -> Outcome {
    let changed = by_table(diff);
    let mut named = unmoved_anywhere(diff);
    named.truncate(MAX_LISTED_TABLES);
    let mut notes = Notes::default();
    for TableCaveat { table, caveat } in caveats {
        let table = table.as_str();
        if (changed.contains_key(table) && !caveat.typed.is_unknown_content()) || named.contains(&table) {
            notes.add(table, describe(&caveat.typed));
        }
    }
    notes.print(out)
}

#[derive(Default)]
struct TableChanges<'a> {
    at_given_inputs: Vec<&'a Change>,
    elsewhere: Vec<&'a Elsewhere>,
    values: Vec<&'a ValueChange>,
    properties: Vec<&'a PropertyChange>,
}

impl TableChanges<'_> {
    /// All but the properties.
    fn print(&self, out: &mut Out) -> Outcome {
        for change in &self.at_given_inputs {
            item::print(change, None, out)?;
        }
        let shown_items: BTreeSet<_> = self.at_given_inputs.iter().map(|change| &change.item).collect();
        let (greater, hidden): (Vec<&Elsewhere>, Vec<_>) =
            self.elsewhere.iter().partition(|entry| shown_items.contains(&entry.change.item));
        let mut omitted = self.elsewhere.len();
        for entry in hidden.iter().take(MAX_HIDDEN_MOVES).chain(greater.iter().take(MAX_GREATER_MOVES)) {
            let mut circumstances = entry.description.clone();
            if let Some(failure) = &entry.failure {
                circumstances += &format!(", where an event fails: {failure}");
            }
            item::print(&entry.change, Some(&circumstances), out)?;
            omitted -= 1;
        }
        if omitted > 0 {
            let text = format!("  … and {} at other inputs", plural(omitted, "more move"));
            out.styled(&[(Style::Dim, &text)])?;
        }
        for change in &self.values {
            print_value(change, out)?;
        }
        Ok(())
    }
}

fn by_table(diff: &Diff) -> IndexMap<&str, TableChanges<'_>> {
    let mut tables = IndexMap::<&str, TableChanges<'_>>::new();
    for change in diff.all_changes() {
        tables.entry(&change.table).or_default().at_given_inputs.push(change);
    }
    for entry in diff.all_elsewhere() {
        tables.entry(&entry.change.table).or_default().elsewhere.push(entry);
    }
    for change in &diff.values {
        tables.entry(&change.table).or_default().values.push(change);
    }
    for change in &diff.properties {
        tables.entry(&change.table).or_default().properties.push(change);
    }
    tables
}

fn unmoved_anywhere(diff: &Diff) -> Vec<&str> {
    let moved = diff.moved_tables();
    diff.unmoved.iter().map(String::as_str).filter(|table| !moved.contains(table)).collect()
}

/// One text for each kind of gap, with the tables that have it.
fn describe_gaps(diff: &Diff) -> Vec<String> {
    let mut tables_by_gap = IndexMap::<String, Vec<&str>>::new();
    for TableGap { table, gap } in &diff.incomplete {
        tables_by_gap.entry(gap.to_string()).or_default().push(table);
    }
    tables_by_gap.iter().map(|(gap, tables)| format!("{}: {gap}", list_tables(tables))).collect()
}

fn print_coefficients(changes: &[CoefficientChange], out: &mut Out) -> Outcome {
    let show = |figure: Option<f64>| figure.map_or("none".to_owned(), number);
    out.heading("combat.json")?;
    for change in changes {
        out.line(format!("  {} {} → {}", change.name, show(change.before), show(change.after)))?;
    }
    Ok(())
}

fn print_item_edits(edits: &[ItemEdit], out: &mut Out) -> Outcome {
    if !edits.is_empty() {
        out.heading("edited items")?;
    }
    for edit in edits.iter().take(MAX_ITEM_EDITS) {
        out.line(format!("  {}: {}", edit.item, edit.summary))?;
    }
    if edits.len() > MAX_ITEM_EDITS {
        let text = format!(
            "  … and {}, which --format json lists",
            plural(edits.len() - MAX_ITEM_EDITS, "more edit")
        );
        out.styled(&[(Style::Dim, &text)])?;
    }
    Ok(())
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

fn list_tables(names: &[&str]) -> String {
    if names.len() > MAX_LISTED_TABLES {
        format!("{} and {} more", names[..MAX_LISTED_TABLES].join(", "), names.len() - MAX_LISTED_TABLES)
    } else {
        names.join(", ")
    }
}
