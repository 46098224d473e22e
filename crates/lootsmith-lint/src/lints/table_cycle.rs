//! Tables that roll each other in a cycle, or in a chain that is too long to follow.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use lootsmith_core::model::{Id, Row, Source, limits};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;
use crate::shared::table_graph::{TableGraph, TableRoll};

const MOST_NAMES_SHOWN: usize = 60;
const MOST_RELATED: usize = 3;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let graph = pack.table_graph();
    for tables in &graph.cyclic_sets {
        if let Some(cycle) = shortest_cycle(graph, tables) {
            found.push(report(pack.model, &cycle));
        }
    }
    // Tables in a cycle have no depth.
    if graph.cyclic_sets.is_empty()
        && let Some(table) = first_table_too_deep(pack)
    {
        let message =
            format!("under this table, rows and tables are nested more than {} deep", limits::ROW_DEPTH);
        let help = "shorten the chain of tables that roll each other";
        found.push(Diagnostic::error(Code::Limit, pack.model.tables[table].origin, message).help(help));
    }
}

struct Cycle {
    /// The rolls that lead away from the first table, in order.
    path: Vec<TableRoll>,
    /// The roll that leads back to it.
    closing: TableRoll,
}

/// A breadth-first search for the shortest cycle through the first of these tables.
fn shortest_cycle(graph: &TableGraph, tables: &BTreeSet<TableId>) -> Option<Cycle> {
    let start = *tables.first()?;
    let mut reached_by = BTreeMap::new();
    let mut queue = VecDeque::from([start]);
    while !reached_by.contains_key(&start) {
        for roll in graph.rolls_from(queue.pop_front()?).filter(|roll| tables.contains(&roll.to)) {
            if let Entry::Vacant(entry) = reached_by.entry(roll.to) {
                entry.insert(roll);
                queue.push_back(roll.to);
            }
        }
    }
    let closing = reached_by[&start];
    let mut path = Vec::new();
    let mut table = closing.from;
    while table != start {
        let roll = reached_by[&table];
        path.push(roll);
        table = roll.from;
    }
    path.reverse();
    Some(Cycle { path, closing })
}

fn report(model: &Model, cycle: &Cycle) -> Diagnostic {
    let tables = cycle.path.iter().map(|roll| roll.from).chain([cycle.closing.from, cycle.closing.to]);
    let mut names: Vec<_> = tables.map(|table| model.tables.name(table)).collect();
    if names.len() > MOST_NAMES_SHOWN {
        let half = MOST_NAMES_SHOWN / 2;
        names.splice(half..names.len() - (half - 1), ["…"]);
    }
    let message = format!("tables roll each other in a cycle: {}", names.join(" → "));
    let mut diagnostic = Diagnostic::error(Code::TableCycle, cycle.closing.origin, message)
        .help("break the cycle; to roll a table again and again, give its row a \"repeat_chance\"");
    for roll in cycle.path.iter().take(MOST_RELATED) {
        diagnostic = diagnostic.related(roll.origin, "part of the cycle");
    }
    diagnostic
}

fn first_table_too_deep(pack: &Pack<'_>) -> Option<TableId> {
    let mut depths = vec![0; pack.model.tables.len()];
    for &id in pack.table_order() {
        let depth = if let Some(plain) = pack.facts.plain_table(id) {
            let link_depths = plain.links.iter().map(|link| link.depth + depths[link.table.index()]);
            link_depths.fold(plain.depth, usize::max)
        } else {
            pack.model.tables[id].roots().map(|root| row_depth(root, &depths)).max().unwrap_or(0)
        };
        if depth > limits::ROW_DEPTH {
            return Some(id);
        }
        depths[id.index()] = depth;
    }
    None
}

fn row_depth(row: &Row, table_depths: &[usize]) -> usize {
    let mut deepest = if let Source::Table(table) = row.source { table_depths[table.index()] } else { 0 };
    for child in row.inner_rows() {
        deepest = deepest.max(row_depth(child, table_depths));
    }
    1 + deepest
}
