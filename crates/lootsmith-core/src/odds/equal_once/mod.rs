//! Counts equal rows that drop once per player, instead of listing which of them a player has had.
//!
//! A weighted group with 100 such rows has 2¹⁰⁰ states. But take a question about the item of one row. If the other
//! 99 rows have the same weight, it matters only how many of them are left. So they are merged into one row with 99
//! *copies*, whose slot counts how many have been chosen. That leaves 2 × 100 states.

mod member;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::budget::{Budget, Budgeted};
use crate::model::{ItemId, Mode};
use crate::plan::certainty::{Assumption, DropCertainty};
use crate::plan::{NodeId, Plan, PlanNode, Site, SlotId, SlotKind, Work};
use crate::player::Player;
use member::{Amounts, Appearance, Member, Shape, ShapeSource};

/// By slot: how many rows a merged row stands for.
pub(super) type Copies = BTreeMap<SlotId, u64>;

/// The rows of a plan that may be merged.
#[derive(Default)]
pub(super) struct EqualOnceRows {
    classes: Vec<Class>,
}

/// Two or more rows of one weighted group with the same weight and chance. The player has had none of them.
struct Class {
    group: NodeId,
    members: Vec<Member>,
}

impl EqualOnceRows {
    pub fn find(plan: &Plan, player: &Player, budget: &Budget) -> Budgeted<Self> {
        // A hook sees every item.
        let has_hook = plan.sites.iter().any(|site| matches!(site, Site::Hook(_)));
        if has_hook || plan.slots.iter().all(|slot| slot.kind != SlotKind::OncePerPlayer) {
            return Ok(Self::default());
        }
        let private_slots = private_once_slots(plan, player);
        let certainty = DropCertainty::new(plan, Assumption::Pessimistic);
        let mut classes = IndexMap::<ClassKey, Class>::new();
        for (group, parent) in plan.nodes.iter().enumerate() {
            for &node in weighted_rows(parent) {
                let row = &plan.nodes[node];
                let Some(slot) = row.once.filter(|slot| private_slots.contains(slot) && row.pity.is_none())
                else {
                    continue;
                };
                let key =
                    ClassKey { group, weight_bits: row.weight.to_bits(), chance_bits: row.chance.to_bits() };
                let class = classes.entry(key).or_insert(Class { group, members: Vec::new() });
                class.members.push(Member::new(plan, node, slot, certainty.rolls_always_drop(node), budget)?);
            }
        }
        Ok(Self { classes: classes.into_values().filter(|class| class.members.len() > 1).collect() })
    }

    /// For each item, the rows that a question about it keeps apart. Items with the same rows can share a chain.
    pub fn rows_by_item(&self) -> BTreeMap<ItemId, Vec<NodeId>> {
        let mut rows = BTreeMap::<ItemId, Vec<NodeId>>::new();
        let members = self.classes.iter().flat_map(|class| &class.members);
        // Keeping a row apart is worth a chain only if the other chains can merge it.
        for member in members.filter(|member| member.appearance_without_its_items().is_some()) {
            for &item in member.plain_items.iter().flatten() {
                rows.entry(item).or_default().push(member.node);
            }
        }
        rows
    }

    /// Items are twins if each comes from one row only, and those rows differ in nothing but the item. They have the
    /// same odds. This maps each of them to the first.
    pub fn twins(&self, plan: &Plan) -> BTreeMap<ItemId, ItemId> {
        let mut twins = BTreeMap::new();
        if self.classes.is_empty() || !plan.sites.is_empty() {
            return twins;
        }
        let mut rows_of_item = BTreeMap::<ItemId, usize>::new();
        for node in &plan.nodes {
            if let Work::Item(item) = node.work {
                *rows_of_item.entry(item).or_default() += 1;
            }
        }
        for class in &self.classes {
            let mut first_items = IndexMap::<Amounts, ItemId>::new();
            for member in &class.members {
                if let Some(Shape { source: ShapeSource::Item(item), amounts }) = member.shape
                    && rows_of_item[&item] == 1
                {
                    twins.insert(item, *first_items.entry(amounts).or_insert(item));
                }
            }
        }
        twins
    }

    /// Merges the rows that look the same to a question about these items. `plan` must be the one that was searched.
    pub fn merge(&self, plan: &mut Plan, items: &BTreeSet<ItemId>) -> Copies {
        let mut copies = Copies::new();
        let mut removed = BTreeSet::new();
        for class in &self.classes {
            let mut kept = IndexMap::<Appearance, &Member>::new();
            for member in &class.members {
                let Some(appearance) = member.appearance(items) else { continue };
                let first = kept.entry(appearance).or_insert(member);
                *copies.entry(first.slot).or_default() += 1;
                if first.node != member.node {
                    removed.insert(member.node);
                }
                // `once` already keeps a row from being chosen twice, and `distinct` would stop its copies too.
                plan.nodes[member.node].taken = None;
            }
        }
        for group in BTreeSet::from_iter(self.classes.iter().map(|class| class.group)) {
            if let Work::Group(group) = &mut plan.nodes[group].work {
                group.children.retain(|child| !removed.contains(child));
            }
        }
        copies
    }
}

#[derive(PartialEq, Eq, Hash)]
struct ClassKey {
    group: NodeId,
    weight_bits: u64,
    chance_bits: u64,
}

fn weighted_rows(node: &PlanNode) -> &[NodeId] {
    match &node.work {
        Work::Group(group) if group.mode == Mode::Weighted => &group.children,
        _ => &[],
    }
}

/// The slots of `"once": "player"` that only one row uses, and that are still 0.
fn private_once_slots(plan: &Plan, player: &Player) -> BTreeSet<SlotId> {
    let mut users = vec![0; plan.slots.len()];
    for slot in plan.nodes.iter().filter_map(|node| node.once) {
        users[slot] += 1;
    }
    let is_private = |id: &SlotId| {
        let slot = &plan.slots[*id];
        users[*id] == 1 && slot.kind == SlotKind::OncePerPlayer && slot.load(player) == 0
    };
    (0..plan.slots.len()).filter(is_private).collect()
}
