//! Lints over the resolved model, one file each.

mod chance_beside_rolls;
mod chances_look_exclusive;
mod cheap_recipe;
mod closed_row;
mod conflicting_state;
mod constant_comparison;
mod crafting_loop;
mod drop_rates;
mod empty_table;
mod failing_draw;
mod failing_formula;
mod idle_fallback;
mod idle_replace;
mod overfull_table;
mod probes;
mod rare_item;
mod repeated_row;
mod shadowed_recipe;
mod shadowed_threshold;
mod starved_pity;
mod table_cycle;
mod undeclared_event;
mod ungranted_status;
mod unobtainable_item;
mod unreachable_row;
mod unreached_table;
mod unused_function;
mod unused_item;
mod visits;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::{Id, Reach, Row, Source, Table};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Diagnostic, Span};
use lootsmith_format::Checked;

use crate::Facts;
pub(crate) use drop_rates::{Target, floors};
pub(crate) use empty_table::may_yield;

/// What a lint over the whole pack can see.
struct Pack<'a> {
    checked: &'a Checked,
    model: &'a Arc<Model>,
    facts: &'a Facts,
    /// Each table after those that it rolls.
    order: &'a [TableId],
    /// All that any table or status hook leads to.
    reach: Reach,
}

impl Pack<'_> {
    fn is_plain(&self, table: TableId) -> bool {
        self.facts.outlines[table.index()].plain.is_some()
    }

    /// Whether a script that computes the ids it drops has this one, or its beginning, among its strings.
    fn may_be_computed(&self, item: &str) -> bool {
        let texts = &self.facts.script_texts;
        let prefixes = || (1..item.len()).filter_map(|end| item.get(..end));
        texts.contains(item) || (self.reach.any_item && prefixes().any(|prefix| texts.contains(prefix)))
    }
}

pub fn run_for_minecraft(checked: &mut Checked) {
    table_cycle::check(&checked.model, &[], &mut checked.diagnostics);
    shadowed_recipe::check(&checked.model, &mut checked.diagnostics);
    crafting_loop::check(&checked.model, &mut checked.diagnostics);
}

pub fn run(checked: &mut Checked, facts: &Facts) {
    let (model, mut found) = (&checked.model.clone(), Vec::new());
    let order = table_cycle::check(model, &facts.outlines, &mut found);
    let intricate = model.tables.ids().filter(|table| facts.outlines[table.index()].plain.is_none());
    conflicting_state::check(model, intricate.filter(|table| !facts.faulty.contains(table)), &mut found);
    found.extend(facts.outlines.iter().flat_map(|outline| &outline.findings).cloned());
    shadowed_recipe::check(model, &mut found);
    crafting_loop::check(model, &mut found);
    checked.diagnostics.append(&mut found);
    // The rest run code or reason from what is absent, and either would mislead while something is broken.
    if checked.has_errors() {
        return;
    }
    let pack = Pack { checked, model, facts, order: &order, reach: reach_of_all(model, facts) };
    failing_formula::check(&pack, &mut found);
    if !found.iter().any(Diagnostic::is_error) {
        let (mut misspelt, mut closed) = (Vec::new(), Vec::new());
        constant_comparison::check(&pack, &mut misspelt);
        closed_row::check(&pack, &mut closed);
        // A row that a misspelt text closes is one fault.
        let texts: BTreeSet<_> = misspelt.iter().map(|text| text.span).collect();
        closed.retain(|row| !texts.range(row.span..).next().is_some_and(|text| row.span.contains(*text)));
        found.extend(misspelt.into_iter().chain(closed));
        let lints = [
            shadowed_threshold::check,
            idle_fallback::check,
            idle_replace::check,
            undeclared_event::check,
            empty_table::check,
            unreached_table::check,
            ungranted_status::check,
            unobtainable_item::check,
            unused_item::check,
            unused_function::check,
        ];
        lints.into_iter().for_each(|check| check(&pack, &mut found));
        let mut rates = drop_rates::DropRates::new(&pack);
        rare_item::check(&pack, &mut rates, &mut found);
        cheap_recipe::check(&pack, &mut rates, &mut found);
    }
    checked.diagnostics.append(&mut found);
}

/// The lints that look at nothing but one table's rows.
pub(crate) fn within_table(model: &Model, table: &Table) -> Vec<Diagnostic> {
    let mut found =
        in_every_form(table, |root, found| root.walk(&mut |row| unreachable_row::check(model, row, found)));
    for root in table.roots() {
        root.walk(&mut |row| {
            if !row.children().is_empty() {
                overfull_table::check(row, &mut found);
                chances_look_exclusive::check(row, &mut found);
                repeated_row::check(model, row, &mut found);
                starved_pity::check(model, row, &mut found);
            }
            chance_beside_rolls::check(model, row, &mut found);
        });
    }
    found
}

/// Its `reads` lack those of the plain tables, which no lint asks for.
fn reach_of_all(model: &Model, facts: &Facts) -> Reach {
    let (mut reach, mut dropped) = (Reach::default(), vec![false; model.items.len()]);
    for (table, outline) in model.tables.ids().zip(&facts.outlines) {
        if let Some(plain) = &outline.plain {
            reach.tables.insert(table);
            for (target, _) in &plain.floors {
                if let Target::Item(item) = target {
                    dropped[item.index()] = true;
                }
            }
        }
    }
    reach.items.extend(model.items.ids().filter(|item| dropped[item.index()]));
    model
        .tables
        .ids()
        .filter(|table| facts.outlines[table.index()].plain.is_none())
        .for_each(|table| reach.add_table(model, table));
    let hooks = model.statuses.iter().filter_map(|(_, _, status)| status.hook.as_ref());
    hooks.for_each(|hook| reach.extend(model, &hook.effects));
    reach
}

/// Keeps the findings about a row that hold in every form of the table that has the row. A row that waits for
/// a timed patch is no mistake.
fn in_every_form(
    table: &Table,
    mut check: impl FnMut(&Row, &mut Vec<(Span, Diagnostic)>),
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    table.roots().for_each(|root| check(root, &mut found));
    if !found.is_empty() && !table.timed.is_empty() {
        let mut healthy = BTreeMap::<Span, isize>::new();
        table.roots().for_each(|root| root.walk(&mut |row| *healthy.entry(row.origin).or_default() += 1));
        found.iter().for_each(|(row, _)| *healthy.entry(*row).or_default() -= 1);
        found.retain(|(row, _)| healthy[row] <= 0);
    }
    found.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

/// Whether a gate other than `chance` may close the row.
fn is_conditional(row: &Row) -> bool {
    let rules = row.rules();
    rules.when.is_some() || rules.once.is_some() || rules.require_luck.is_some()
}

/// Whether its `chance`, if it has one, always passes.
fn is_certain(row: &Row) -> bool {
    row.chance.as_ref().is_none_or(|chance| chance.literal().is_some_and(|chance| chance >= 1.0))
}

pub(crate) fn has_total(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if group.out_of.is_some())
}
