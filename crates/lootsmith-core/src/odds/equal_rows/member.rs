//! One `once` row or one row of a deck, and what a question can see of it.

use std::collections::BTreeSet;

use crate::dice::Choice;
use crate::model::{ItemId, TableId};
use crate::odds::budget::{Budget, Budgeted};
use crate::plan::{Gate, NodeId, Plan, PlanNode, Quantity, SlotId, Work};

pub(super) struct Member {
    pub node: NodeId,
    pub supply: Supply,
    pub shape: Option<Shape>,
    /// The items that it may drop, if it does nothing else.
    pub plain_items: Option<BTreeSet<ItemId>>,
    always_drops: bool,
}

/// How often a row can be chosen, and the slot that counts it.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    pub slot: SlotId,
    pub copies: u64,
    pub drawn: u64,
}

/// What a row does when it is chosen. Rows with the same shape do the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub source: ShapeSource,
    pub amounts: Amounts,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ShapeSource {
    Item(ItemId),
    Table(TableId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Amounts {
    rolls: UniformRange,
    count: UniformRange,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct UniformRange {
    least: u64,
    values: u64,
}

/// What a question can see of a row.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Appearance {
    /// A selection may have left out all the rows under it.
    NeverDrops,
    AlwaysDropsOtherItems,
    MayDropOtherItem(Amounts),
    /// The question does not tell its items apart.
    DropsAskedItem(Amounts),
    Shape(Shape),
}

impl Member {
    pub fn new(
        plan: &Plan,
        node: NodeId,
        supply: Supply,
        always_drops: bool,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let shape = Shape::of(&plan.nodes[node]);
        Ok(Self { node, supply, shape, plain_items: plain_items(plan, node, budget)?, always_drops })
    }

    /// `None` if no other row can look the same.
    pub fn appearance(&self, items: &BTreeSet<ItemId>, items_are_alike: bool) -> Option<Appearance> {
        if let Some(Shape { source: ShapeSource::Item(item), amounts }) = self.shape
            && items_are_alike
            && items.contains(&item)
        {
            return Some(Appearance::DropsAskedItem(amounts));
        }
        let has_only_other_items = self.plain_items.as_ref().is_some_and(|own| own.is_disjoint(items));
        let without_items = self.appearance_without_its_items().filter(|_| has_only_other_items);
        without_items.or(self.shape.map(Appearance::Shape))
    }

    /// A question about other items sees only whether the row drops something.
    pub fn appearance_without_its_items(&self) -> Option<Appearance> {
        if self.plain_items.as_ref()?.is_empty() {
            return Some(Appearance::NeverDrops);
        }
        if self.always_drops {
            return Some(Appearance::AlwaysDropsOtherItems);
        }
        match self.shape? {
            Shape { source: ShapeSource::Item(_), amounts } => Some(Appearance::MayDropOtherItem(amounts)),
            _ => None,
        }
    }
}

impl Shape {
    /// `None` for a row that is not simple enough to compare.
    fn of(node: &PlanNode) -> Option<Self> {
        let source = match node.work {
            Work::Item(item) => ShapeSource::Item(item),
            Work::Table { table, .. } => ShapeSource::Table(table),
            _ => return None,
        };
        let amounts =
            Amounts { rolls: UniformRange::of(&node.rolls)?, count: UniformRange::of(&node.count)? };
        let is_simple = node.repeat_chance <= 0.0 && node.fallback.is_none() && node.properties.is_none();
        is_simple.then_some(Self { source, amounts })
    }
}

impl UniformRange {
    fn of(quantity: &Quantity) -> Option<Self> {
        match *quantity {
            Quantity::Fixed(least) => Some(Self { least, values: 1 }),
            Quantity::Drawn { least, choice: Choice::Uniform(values) } => Some(Self { least, values }),
            _ => None,
        }
    }
}

/// The items under a row. `None` if there is anything else under it: state, a script or a fault.
fn plain_items(plan: &Plan, row: NodeId, budget: &Budget) -> Budgeted<Option<BTreeSet<ItemId>>> {
    let mut items = BTreeSet::new();
    for id in plan.nodes_under([row]) {
        budget.spend(60)?;
        let node = &plan.nodes[id];
        let has_state = id != row && (node.once.is_some() || node.pity.is_some());
        let has_formula =
            matches!(node.rolls, Quantity::Scripted(_)) || matches!(node.count, Quantity::Scripted(_));
        if has_state || has_formula || matches!(node.gate, Gate::Broken(_)) {
            return Ok(None);
        }

        match &node.work {
            Work::Group(group) if group.deck.is_some() => return Ok(None),
            Work::Nothing | Work::Table { .. } | Work::Group(_) => {}
            Work::Item(item) => items.extend([*item]),

            Work::Stacks(_) | Work::Script(_) | Work::Fail(_) => return Ok(None),
        }
    }
    Ok(Some(items))
}
