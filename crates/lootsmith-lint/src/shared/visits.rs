//! Which rows of a plan an event can get to.

use lootsmith_core::model::Mode;
use lootsmith_core::plan::certainty::{Assumption, DropCertainty};
use lootsmith_core::plan::{Gate, Group, NodeId, Plan, PlanNode, Quantity, Work};

/// How far an event can get with a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visit {
    Never,
    /// Its gates are tested.
    Tested,
    Run,
}

/// By node. What only a script rolls counts as never visited, because the script may decide not to roll it.
pub fn of(plan: &Plan) -> Vec<Visit> {
    from_roots(plan, &[plan.root])
}

/// Like [`of`], for an event that rolls the tables with these roots.
pub fn from_roots(plan: &Plan, roots: &[NodeId]) -> Vec<Visit> {
    let certainty = DropCertainty::new(plan, Assumption::Optimistic);
    let mut visitor = Visitor { nodes: &plan.nodes, visits: vec![Visit::Never; plan.nodes.len()] };
    let mut may_have_stacks = None;
    for root in roots {
        visitor.try_row(*root);
    }
    // A node comes after its children, so this goes through the parents first.
    for (id, node) in plan.nodes.iter().enumerate().rev() {
        if visitor.visits[id] != Visit::Run || matches!(node.work, Work::Fail(_)) {
            continue;
        }
        if let Some(fallback) = node.fallback
            && !certainty.rolls_always_drop(id)
        {
            visitor.try_row(fallback);
        }
        if let Some(with) = node.with()
            && may_have_stacks.get_or_insert_with(|| nodes_with_stacks(plan))[id]
        {
            visitor.try_row(with);
        }
        if never_rolls(node) {
            continue;
        }
        match &node.work {
            Work::Table { root, .. } => visitor.try_row(*root),
            Work::Group(group) => visitor.try_group(group),
            _ => {}
        }
    }
    visitor.visits
}

/// By node: whether its `properties` and `with` may have anything to work on, once its row is chosen.
pub fn nodes_with_stacks(plan: &Plan) -> Vec<bool> {
    let mut has_stacks: Vec<bool> = Vec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        let may_yield = |id: &NodeId| {
            let inner = &plan.nodes[*id];
            may_win(inner) && (has_stacks[*id] || inner.hook.is_some())
        };
        let source_may_yield = match &node.work {
            // Under `with` there are no stacks, and such a row gives its properties for each roll.
            Work::Nothing => node.properties.is_some(),
            Work::Table { root, .. } => may_yield(root),
            Work::Group(group) => group.children.iter().any(may_yield),
            Work::Item(_) | Work::Stacks(_) | Work::Script(_) | Work::Fail(_) => true,
        };
        let keeps_yield = !never_rolls(node) && !matches!(node.count, Quantity::Fixed(0));
        let has_own = (keeps_yield && source_may_yield) || node.fallback.as_ref().is_some_and(may_yield);
        has_stacks.push(has_own);
    }
    has_stacks
}

fn may_win(node: &PlanNode) -> bool {
    matches!(node.gate, Gate::Open) && (node.pity.is_some() || node.chance > 0.0)
}

pub fn never_rolls(node: &PlanNode) -> bool {
    matches!(node.rolls, Quantity::Fixed(0)) && node.repeat_chance == 0.0
}

/// In a weighted group, pity raises a row's share but not its `chance`.
fn has_share(node: &PlanNode) -> bool {
    node.chance > 0.0 && (node.weight > 0.0 || node.pity.is_some())
}

struct Visitor<'a> {
    nodes: &'a [PlanNode],
    visits: Vec<Visit>,
}

impl Visitor<'_> {
    fn try_row(&mut self, id: NodeId) {
        let visit = if may_win(&self.nodes[id]) { Visit::Run } else { Visit::Tested };
        self.note(id, visit);
    }

    fn try_group(&mut self, group: &Group) {
        let mut has_winner = false;
        for &child in &group.children {
            let node = &self.nodes[child];
            if has_winner {
                // A row with pity counts its try even when an earlier row has won.
                if node.row.rules().pity.is_some() {
                    self.note(child, Visit::Tested);
                }
            } else if matches!(group.mode, Mode::Each | Mode::First) || has_share(node) {
                self.try_row(child);
            } else {
                self.note(child, Visit::Tested);
            }
            has_winner |= group.mode == Mode::First && node.is_always_open();
        }
    }

    fn note(&mut self, id: NodeId, visit: Visit) {
        self.visits[id] = self.visits[id].max(visit);
    }
}
