//! The odds in a hover: where an item comes from, and what a table drops.

use lootsmith_core::analysis::recipes::describe_recipe;
use lootsmith_core::analysis::routes::{Basis, CraftRoute, DropRoute, Router, UnusableRecipe};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Allowance, Answer, Method, Rate, Summary};
use lootsmith_core::{ItemId, TableId};
use lootsmith_diagnostics::wording::{number, one_in, percent};

use super::markdown::{MAX_LIST_ITEMS, code, list};
use crate::snapshot::{Snapshot, TableRows};

pub(super) fn of_item(snapshot: &Snapshot, item: ItemId) -> String {
    let allowance = Allowance::default();
    let router = Router::new(snapshot.pack.calculator(), &snapshot.scenario, &allowance);
    let mut lines = Vec::new();
    for route in &router.drop_routes(item) {
        let table = code(snapshot.pack.model.tables.name(route.table));
        let odds = match router.fresh_odds(route.table) {
            Some(first_event) => route_odds(snapshot, item, route, first_event),
            None => "too large to compute".to_owned(),
        };
        lines.push(format!("from {table}: {odds}"));
    }
    for route in &router.crafting(&[item]).routes(item) {
        // A long list is cut, so its further lines are only counted.
        lines.push(if lines.len() < MAX_LIST_ITEMS { craft_line(snapshot, route) } else { String::new() });
    }
    for UnusableRecipe { blocker, .. } in &router.unusable_recipes(item) {
        lines.push(format!("crafted: {}, {}", blocker.cause.verdict(), code(&blocker.reason)));
    }
    if lines.is_empty() {
        lines.push("No table drops it, and no recipe makes it.".to_owned());
    }
    [list(&lines), assumption(snapshot)].concat()
}

pub(super) fn of_table(snapshot: &Snapshot, table: TableId) -> String {
    let allowance = Allowance::default();
    let question = snapshot.question(table).with_allowance(&allowance);
    if question.is_made_for_with() {
        return of_table_for_with(snapshot, table);
    }
    let Ok(mut answer) = question.odds() else {
        return [list(&["Its odds are too large to compute.".to_owned()]), assumption(snapshot)].concat();
    };
    let caveats = question.caveats(&answer);
    answer.value.items.sort_by(|(_, a), (_, b)| b.chance.total_cmp(&a.chance));

    let mut lines = Vec::new();
    if let Some(failure) = failure(snapshot, &answer) {
        lines.push(failure);
    }
    if let Some(value) = answer.value.mean_value(&snapshot.pack.model) {
        lines.push(format!("mean value: **{}**{}", number(value), answer.method.suffix()));
    }
    for (item, rate) in &answer.value.items {
        let name = code(snapshot.pack.model.items.name(*item));
        lines.push(format!("{name}: {}", figures(*rate, answer.method)));
    }
    // The caveats have their own list, so that cutting a long list of items does not hide them.
    [list(&lines), assumption(snapshot), caveat_list(snapshot, &caveats)].concat()
}

/// The chance that one stack gets each of the table's own rows.
fn of_table_for_with(snapshot: &Snapshot, table: TableId) -> String {
    let Some(TableRows { tree, caveats }) = snapshot.rows(table) else { return String::new() };
    let Some(method) = tree.method else {
        return [list(&["Its odds are too large to compute.".to_owned()]), assumption(snapshot)].concat();
    };
    let mut rows = Vec::new();
    tree.root.walk(&mut |branch| {
        if branch.row.children().is_empty() {
            rows.push((branch, branch.chance.unwrap_or_default()));
        }
    });
    rows.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut lines = Vec::new();
    if let Some(fault) = &tree.fault {
        lines.push(format!("**some events fail**: {}", code(&snapshot.describe_fault(fault))));
    }
    for (branch, chance) in rows {
        let label = code(&branch.row.label(&snapshot.pack.model));
        lines.push(format!("{label}: {}", figures(Rate { chance, mean: chance }, method)));
    }
    let assumption = format!("\n\nOdds are per stack, {}.", snapshot.assumption());
    [list(&lines), assumption, caveat_list(snapshot, caveats)].concat()
}

/// The odds of an item from one table, with that table's caveats under them.
fn route_odds(snapshot: &Snapshot, item: ItemId, route: &DropRoute, first_event: &Answer<Summary>) -> String {
    let rate = first_event.value.rate(item);
    let failure = failure(snapshot, first_event);
    let mut text = match route.blockers().next() {
        Some(blocker) if route.is_open() != Some(true) && failure.is_none() => {
            format!("{}, {}", blocker.cause.verdict(), code(&blocker.reason))
        }
        _ => figures(rate, first_event.method),
    };
    let mut caveats = snapshot.question(route.table).quick_caveats(first_event);
    if let Some(odds) = route.odds {
        match odds.basis {
            Basis::LongRun => text += &format!("; in the long run {}", figures(odds.rate, odds.method)),
            Basis::RunsOut if rate.chance == 0.0 => text += " at first; it drops later, and then runs out",
            Basis::RunsOut => text += " at first, but it runs out",
            Basis::Steady | Basis::WithoutStatuses | Basis::LongRunTooLarge => {}
        }
        match odds.basis.shortcoming() {
            Some(shortcoming) => text += &format!(" in the first event; {shortcoming}"),
            None => caveats.retain(|caveat| !caveat.is_about_long_run()),
        }
    }
    if let Some(failure) = failure {
        text += &format!("; {failure}");
    }
    text += &caveat_list(snapshot, &caveats);
    text
}

/// A recipe with its cost or its blocker, and the caveats of the cost under it.
fn craft_line(snapshot: &Snapshot, route: &CraftRoute<'_>) -> String {
    let model = &snapshot.pack.model;
    let mut text = format!("crafted: {}", code(&describe_recipe(model, route.recipe)));
    if let Some(blocker) = &route.blocker {
        text += &format!("; {}, {}", blocker.cause.verdict(), code(&blocker.reason));
    }
    if let Some(reason) = route.why_no_cost(model) {
        text += &format!("; {}", code(&reason));
    }
    let Ok(cost) = &route.cost else { return text };
    text += &format!("; {} for each{}", code(&cost.describe(model)), cost.method().suffix());

    let mut notes: Vec<_> = cost.remarks(model).iter().map(|remark| format!("the cost {remark}")).collect();
    for source in &cost.tables {
        let caveats = source.basis.caveats(&snapshot.question(source.table));
        // The remarks already say where the long run is left out.
        for caveat in caveats.iter().filter(|caveat| !caveat.is_about_long_run()) {
            notes.push(format!("{}: {}", model.tables.name(source.table), snapshot.describe_caveat(caveat)));
        }
    }
    let notes: Vec<_> = notes.iter().map(|note| format!("Note: {}", code(note))).collect();
    [text, list(&notes)].concat()
}

fn figures(rate: Rate, method: Method) -> String {
    let mut text = format!("**{}**", percent(rate.chance));
    if rate.chance > 0.0 {
        text += &format!(", 1 in {}", one_in(rate.chance));
    }
    if rate.mean > rate.chance * 1.001 {
        text += &format!(", mean {}", number(rate.mean));
    }
    format!("{text}{}", method.suffix())
}

fn failure(snapshot: &Snapshot, answer: &Answer<Summary>) -> Option<String> {
    let fault = snapshot.describe_fault(answer.faults.first()?);
    Some(format!("**{} of events fail**: {}", percent(answer.value.failure), code(&fault)))
}

fn assumption(snapshot: &Snapshot) -> String {
    format!("\n\nOdds are {}.", snapshot.assumption())
}

fn caveat_list(snapshot: &Snapshot, caveats: &[Caveat]) -> String {
    // A caveat can quote text from the pack.
    let note = |caveat| format!("Note: {}", code(&snapshot.describe_caveat(caveat)));
    list(&caveats.iter().map(note).collect::<Vec<_>>())
}
