//! Which tables roll which.

use std::collections::BTreeSet;

use lootsmith_core::model::{Id, Source};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Span, Spanned};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::shared::facts::Facts;

pub struct TableGraph {
    graph: DiGraph<(), Span>,
    /// Each table comes after those that it rolls, except within a cycle.
    pub order: Vec<TableId>,
    /// Each set of tables in which every table leads back to itself and to all the others.
    pub cyclic_sets: Vec<BTreeSet<TableId>>,
}

/// A place where one table rolls another.
#[derive(Clone, Copy)]
pub struct TableRoll {
    pub from: TableId,
    pub to: TableId,
    pub origin: Span,
}

impl TableGraph {
    pub fn new(model: &Model, facts: &Facts) -> Self {
        let graph = build_graph(model, facts);
        let mut order = Vec::with_capacity(model.tables.len());
        let mut cyclic_sets = Vec::new();
        for component in petgraph::algo::kosaraju_scc(&graph) {
            let tables = component.iter().map(|node| TableId::from_index(node.index()));
            order.extend(tables.clone());
            if component.len() > 1 || graph.contains_edge(component[0], component[0]) {
                cyclic_sets.push(tables.collect());
            }
        }
        Self { graph, order, cyclic_sets }
    }

    pub fn rolls_from(&self, from: TableId) -> impl Iterator<Item = TableRoll> {
        self.graph.edges(NodeIndex::new(from.index())).map(move |edge| TableRoll {
            from,
            to: TableId::from_index(edge.target().index()),
            origin: *edge.weight(),
        })
    }

    /// The tables that roll this one.
    pub fn parents(&self, table: TableId) -> BTreeSet<TableId> {
        let parents = self.graph.neighbors_directed(NodeIndex::new(table.index()), Direction::Incoming);
        parents.map(|node| TableId::from_index(node.index())).collect()
    }
}

fn build_graph(model: &Model, facts: &Facts) -> DiGraph<(), Span> {
    let mut graph = DiGraph::new();
    for _ in model.tables.ids() {
        graph.add_node(());
    }
    for (from, _, table) in model.tables.iter() {
        let mut add_roll = |to: TableId, origin| {
            graph.add_edge(NodeIndex::new(from.index()), NodeIndex::new(to.index()), origin);
        };
        if let Some(plain) = facts.plain_table(from) {
            for link in &plain.links {
                add_roll(link.table, link.origin);
            }
            continue;
        }
        for root in table.roots() {
            root.walk(&mut |row| {
                if let Source::Table(to) = row.source {
                    add_roll(to, row.origin);
                }
                for Spanned { value: to, span: origin } in
                    row.calls().flat_map(|call| &call.effects.rolls.named)
                {
                    add_roll(*to, *origin);
                }
            });
        }
    }
    graph
}
