//! A row's `properties` and `with`, as a plan has them.

use indexmap::IndexSet;
use lootsmith_diagnostics::{Code, Span, quoted};

use super::Plan;
use super::node::{Gate, NodeId, PlanNode, Work};
use super::site::SiteId;
use crate::dice::Choice;
use crate::model::{Fault, Model, PropertyId, PropertyValue, Value};

/// What a row does for each of its stacks. Under `with` there are no stacks, so a row does it once for each roll.
pub struct PropertyStep {
    pub assignments: Vec<BoundAssignment>,
    pub with: Option<NodeId>,
}

pub struct BoundAssignment {
    pub origin: Span,
    pub property: PropertyId,
    pub value: BoundValue,
}

pub enum BoundValue {
    Fixed(PropertyValue),
    /// The lowest value, and a choice of how much to add.
    Drawn {
        least: i64,
        choice: Choice,
    },
    /// A formula that draws.
    Scripted(SiteId),
}

impl Plan {
    /// These nodes and all that are under them, without those that only scripts roll.
    pub fn nodes_under(&self, roots: impl IntoIterator<Item = NodeId>) -> IndexSet<NodeId> {
        let mut nodes = IndexSet::from_iter(roots);
        let mut next = 0;
        while let Some(&id) = nodes.get_index(next) {
            next += 1;
            let node = &self.nodes[id];
            nodes.extend(node.fallback);
            nodes.extend(node.with());
            match &node.work {
                Work::Table { root, .. } => nodes.extend([*root]),
                Work::Group(group) => nodes.extend(&group.children),
                _ => {}
            }
        }
        nodes
    }

    /// The nodes under any `with`, with those that a script there rolls.
    pub(crate) fn nodes_under_with(&self) -> IndexSet<NodeId> {
        let mut nodes = self.nodes_under(self.nodes.iter().filter_map(PlanNode::with));
        let mut next = 0;
        while let Some(&id) = nodes.get_index(next) {
            next += 1;
            if let Work::Script(site) = self.nodes[id].work {
                let tables = self.sites[site].effects().rolls.ids();
                nodes.extend(self.nodes_under(tables.map(|table| self.tables[&table])));
            }
        }
        nodes
    }

    /// Whether a row under `with` and a row elsewhere have `once` with the same id, and so can close each other.
    pub(crate) fn with_shares_once(&self) -> bool {
        let under_with = self.nodes_under_with();
        let slots: IndexSet<_> = under_with.iter().filter_map(|id| self.nodes[*id].once).collect();
        let mut others = (0..self.nodes.len()).filter(|id| !under_with.contains(id));
        others.any(|id| self.nodes[id].once.is_some_and(|slot| slots.contains(&slot)))
    }

    /// Whether it is certain that drawing properties cannot close a row that drops items, and cannot fail an event,
    /// except by the limit on rolls.
    pub(crate) fn properties_never_change_items(&self) -> bool {
        let has_steps = self.nodes.iter().any(|node| node.properties.is_some());
        let under_with = self.nodes_under_with();
        let fails = |id: &NodeId| {
            matches!(self.nodes[*id].gate, Gate::Broken(_)) || matches!(self.nodes[*id].work, Work::Fail(_))
        };
        !has_steps || (self.sites.is_empty() && !under_with.iter().any(fails) && !self.with_shares_once())
    }
}

/// Checks the result of a formula against the declaration of its property.
pub(super) fn formula_value(
    model: &Model,
    property: PropertyId,
    value: Value,
    origin: Span,
) -> Result<PropertyValue, Box<Fault>> {
    PropertyValue::new(&model.properties[property], value).map_err(|problem| {
        let message = format!("the property {} {problem}", quoted(model.properties.name(property)));
        Fault::new(Code::FormulaResult, origin, message).help(
            "change this formula, such as with floor(…), min(…) or max(…), or the property's declaration",
        )
    })
}
