//! Tables that roll each other in a circle, or in a chain too long to follow.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use lootsmith_core::model::{Id, Row, Source, limits};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, Related, Span};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::outline::Outline;

type Rolls = DiGraph<(), Span>;

/// Gives the tables, each after those that it rolls. `outlines` only saves work, and may be empty.
pub fn check(model: &Model, outlines: &[Arc<Outline>], found: &mut Vec<Diagnostic>) -> Vec<TableId> {
    let plain = |table: TableId| outlines.get(table.index())?.plain.as_ref();
    let mut rolls = Rolls::new();
    model.tables.ids().for_each(|_| _ = rolls.add_node(()));
    for (id, _, table) in model.tables.iter() {
        let mut link = |to: TableId, origin| {
            _ = rolls.add_edge(NodeIndex::new(id.index()), NodeIndex::new(to.index()), origin)
        };
        plain(id).iter().flat_map(|plain| &plain.links).for_each(|(to, origin, _)| link(*to, *origin));
        for root in table.roots().filter(|_| plain(id).is_none()) {
            root.walk(&mut |row| {
                if let Source::Table(to) = row.source {
                    link(to, row.origin);
                }
                row.calls()
                    .flat_map(|call| &call.effects.rolls.named)
                    .for_each(|(to, origin)| link(*to, *origin));
            });
        }
    }
    let (mut order, mut depths, before) = (Vec::new(), vec![0; model.tables.len()], found.len());
    for component in petgraph::algo::kosaraju_scc(&rolls) {
        order.extend(component.iter().map(|node| TableId::from_index(node.index())));
        if component.len() > 1 || rolls.contains_edge(component[0], component[0]) {
            found.extend(circle(model, &rolls, &component.into_iter().collect()));
        }
    }
    for &id in order.iter().take_while(|_| found.len() == before) {
        let deepest = || model.tables[id].roots().map(|root| depth(root, &depths)).max().unwrap_or(0);
        depths[id.index()] = plain(id).map_or_else(deepest, |plain| {
            plain.links.iter().map(|(to, _, depth)| depth + depths[to.index()]).fold(plain.depth, usize::max)
        });
    }
    if let Some(&id) = order.iter().find(|id| depths[id.index()] > limits::ROW_DEPTH) {
        let message =
            format!("under this table, rows and tables are nested more than {} deep", limits::ROW_DEPTH);
        found.push(
            Diagnostic::error(Code::Limit, model.tables[id].origin, message)
                .help("shorten the chain of tables that roll each other"),
        );
    }
    order
}

fn depth(row: &Row, tables: &[usize]) -> usize {
    let rolled = if let Source::Table(table) = row.source { tables[table.index()] } else { 0 };
    1 + row
        .children()
        .iter()
        .chain(&row.rules().fallback)
        .map(|child| depth(child, tables))
        .fold(rolled, usize::max)
}

/// The shortest circle through the first table of a knot.
fn circle(model: &Model, rolls: &Rolls, knot: &BTreeSet<NodeIndex>) -> Option<Diagnostic> {
    let start = *knot.first()?;
    let (mut reached, mut queue) = (BTreeMap::new(), VecDeque::from([start]));
    while !reached.contains_key(&start) {
        let from = queue.pop_front()?;
        for edge in rolls.edges(from).filter(|edge| knot.contains(&edge.target())) {
            reached.entry(edge.target()).or_insert_with(|| {
                queue.push_back(edge.target());
                (from, *edge.weight())
            });
        }
    }
    let mut steps = vec![reached[&start]];
    while let Some(&(from, _)) = steps.last().filter(|(from, _)| *from != start) {
        steps.push(reached[&from]);
    }
    steps.reverse();
    let names: Vec<_> = steps
        .iter()
        .map(|(from, _)| *from)
        .chain([start])
        .map(|node| model.tables.name(TableId::from_index(node.index())))
        .collect();
    let shown =
        if names.len() > 60 { [&names[..30], &["…"], &names[names.len() - 29..]].concat() } else { names };
    let (_, closing) = steps.pop()?;
    let mut diagnostic = Diagnostic::error(
        Code::TableCycle,
        closing,
        format!("tables roll each other in a circle: {}", shown.join(" → ")),
    );
    diagnostic.related.extend(
        steps
            .iter()
            .take(3)
            .map(|(_, origin)| Related { span: *origin, label: "part of the circle".to_owned() }),
    );
    Some(
        diagnostic
            .help("break the circle; to roll a table again and again, give its row a \"repeat_chance\""),
    )
}
