//! Tables that roll themselves, directly or not. The inner roll gives nothing, and the rest goes on.
//!
//! The model has no cycles. So each such table gets its own copy of the others, without the roll that leads back.

use std::collections::BTreeSet;

use lootsmith_core::TableId;
use lootsmith_core::model::{Id, Source};
use lootsmith_diagnostics::{Code, Span};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::inline::inlined;
use crate::read::reader::Reader;
use crate::versions::V26_3;

const MOST_NAMES_SHOWN: usize = 10;

impl Reader<'_> {
    pub fn unroll_cycles(&mut self) {
        let graph = self.table_graph();
        for nodes in petgraph::algo::kosaraju_scc(&graph) {
            let mut edges = nodes.iter().flat_map(|node| graph.edges(*node));
            let tables: BTreeSet<_> = nodes.iter().map(|node| TableId::from_index(node.index())).collect();
            let Some(inner_roll) =
                edges.find(|edge| tables.contains(&TableId::from_index(edge.target().index())))
            else {
                continue;
            };
            self.report_cycle(&tables, *inner_roll.weight());
            let roots: Vec<_> = tables
                .iter()
                .map(|table| inlined(&self.model, *table, &|other| tables.contains(&other)))
                .collect();
            for (table, root) in tables.into_iter().zip(roots) {
                self.model.tables[table].root = root;
            }
        }
    }

    /// Each edge has the place of its roll.
    fn table_graph(&self) -> DiGraph<(), Span> {
        let mut graph = DiGraph::new();
        let nodes: Vec<NodeIndex> = self.model.tables.ids().map(|_| graph.add_node(())).collect();
        for (from, _, table) in self.model.tables.iter() {
            table.root.walk(&mut |row| {
                if let Source::Table(to) = row.source {
                    graph.add_edge(nodes[from.index()], nodes[to.index()], row.origin);
                }
            });
        }
        graph
    }

    fn report_cycle(&mut self, tables: &BTreeSet<TableId>, span: Span) {
        let names: Vec<_> =
            tables.iter().take(MOST_NAMES_SHOWN).map(|table| self.model.tables.name(*table)).collect();
        let mut message = match names[..] {
            [only] => format!("the table {only} rolls itself"),
            _ => format!("tables roll each other in a cycle: {}", names.join(", ")),
        };
        let is_refused = self.resources.version_at(span).is_at_least(V26_3);
        if !is_refused {
            message += "; the roll that leads back gives nothing";
        }
        self.report(
            is_refused,
            Code::TableCycle,
            span,
            message,
            "break the cycle; for several rolls, use \"rolls\"",
        );
    }
}
