//! What is certain about a plan, whatever the draws and the state of `once` and pity.
//!
//! `model/certainty.rs` answers the same questions for all inputs, and holds the rule for groups.

use super::{Gate, Group, NodeId, Plan, PlanNode, Quantity, Work};
use crate::model::Mode;
use crate::model::certainty::{GroupMember, group_always_drops};

/// How to judge what a plan does not show, such as the drops of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// Scripts, hooks and formulas that draw may leave nothing. "Always drops" is then a proof.
    Pessimistic,
    /// They leave something. Lints assume this, so that they do not rely on a fallback that may never run.
    Optimistic,
}

/// For each node of a plan, whether it always drops something.
pub struct DropCertainty<'a> {
    nodes: &'a [PlanNode],
    assumption: Assumption,
    /// By node: whether it drops whenever it is chosen, through its rolls or its fallback.
    drops_when_chosen: Vec<bool>,
}

impl Plan {
    /// Whether every event that does not fail drops something.
    pub fn always_drops(&self) -> bool {
        self.status_hooks.is_empty()
            && DropCertainty::new(self, Assumption::Pessimistic).always_drops(self.root)
    }
}

impl PlanNode {
    /// Whether no gate can close the row. In a `distinct` group, this holds only for the first roll.
    pub fn is_always_open(&self) -> bool {
        matches!(self.gate, Gate::Open) && self.chance >= 1.0 && self.once.is_none()
    }
}

impl Quantity {
    /// Whether it cannot be 0. A formula that draws may be.
    pub fn is_always_positive(&self) -> bool {
        matches!(self, Self::Fixed(1..) | Self::Drawn { least: 1.., .. })
    }
}

impl<'a> DropCertainty<'a> {
    pub fn new(plan: &'a Plan, assumption: Assumption) -> Self {
        let drops_when_chosen = Vec::with_capacity(plan.nodes.len());
        let mut certainty = Self { nodes: &plan.nodes, assumption, drops_when_chosen };
        // A node comes after its children, so their answers are ready.
        for (id, node) in plan.nodes.iter().enumerate() {
            let drops = certainty.rolls_always_drop(id)
                || node.fallback.is_some_and(|fallback| certainty.always_drops(fallback));
            let hook_keeps_drops = node.hook.is_none() || certainty.is_optimistic();
            certainty.drops_when_chosen.push(drops && hook_keeps_drops);
        }
        certainty
    }

    /// Whether the row is always open and then drops something.
    pub fn always_drops(&self, id: NodeId) -> bool {
        self.nodes[id].is_always_open() && self.drops_when_chosen[id]
    }

    /// Whether the rolls of a chosen row always drop something, so that its fallback never runs.
    pub fn rolls_always_drop(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        if !self.is_positive(&node.rolls) || !self.is_positive(&node.count) {
            return false;
        }
        match &node.work {
            Work::Nothing => false,
            Work::Item(_) => true,
            Work::Stacks(made) => self.is_optimistic() || made.stacks.iter().all(|stack| stack.count > 0),
            Work::Script(_) | Work::Fail(_) => self.is_optimistic(),
            Work::Table { root, .. } => self.always_drops(*root),
            Work::Group(group) => {
                group_always_drops(group.mode, group.out_of, self.members(group).into_iter())
            }
        }
    }

    /// The rows that the group may choose.
    fn members(&self, group: &Group) -> Vec<GroupMember> {
        let mut members = Vec::new();
        for &child in &group.children {
            let node = &self.nodes[child];
            let may_be_chosen = match node.gate {
                Gate::Closed(_) => false,
                Gate::Broken(_) => !self.is_optimistic(),
                Gate::Open => !self.is_optimistic() || group.mode == Mode::Each || node.weight > 0.0,
            };
            if !may_be_chosen {
                continue;
            }
            members.push(GroupMember {
                always_open: node.is_always_open(),
                has_weight: group.mode == Mode::First || node.weight > 0.0,
                drops_when_chosen: self.drops_when_chosen[child],
            });
            if self.is_optimistic() && group.mode == Mode::First && node.is_always_open() {
                break;
            }
        }
        members
    }

    fn is_positive(&self, quantity: &Quantity) -> bool {
        quantity.is_always_positive() || (self.is_optimistic() && matches!(quantity, Quantity::Scripted(_)))
    }

    fn is_optimistic(&self) -> bool {
        self.assumption == Assumption::Optimistic
    }
}
