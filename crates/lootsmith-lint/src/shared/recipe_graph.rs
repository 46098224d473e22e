//! Which items are made from which.

use lootsmith_core::ItemId;
use lootsmith_core::model::Id;
use petgraph::graph::DiGraph;

#[derive(Clone, Copy)]
pub struct MadeFrom {
    pub output: ItemId,
    pub ingredient: ItemId,
}

/// Items that are each made, in some number of steps, from all the others.
pub struct Component {
    /// Sorted.
    pub items: Vec<ItemId>,
    /// False for a single item that is not made from itself.
    pub has_cycle: bool,
}

/// The strongly connected components of the graph with these links.
pub fn components(links: impl Iterator<Item = MadeFrom>) -> Vec<Component> {
    let graph = DiGraph::<(), ()>::from_edges(links.map(|link| (link.output.0, link.ingredient.0)));
    let mut components = Vec::new();
    for nodes in petgraph::algo::kosaraju_scc(&graph) {
        let has_cycle = nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]);
        let mut items: Vec<_> = nodes.into_iter().map(|node| ItemId::from_index(node.index())).collect();
        items.sort();
        components.push(Component { items, has_cycle });
    }
    components
}
