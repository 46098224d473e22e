//! Counts equal rows that a player uses up, instead of listing which of them the player has had.
//!
//! A weighted group with 100 rows that drop once per player has 2¹⁰⁰ states. But take a question about the item of one
//! row. If the other 99 rows have the same weight, it matters only how many of them are left. So they are merged into
//! one row with 99 *copies*, whose slot counts how many have been chosen. That leaves 2 × 100 states.
//!
//! The rows of a deck are merged in the same way. Their weights may differ, since every card is equally likely.

mod member;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::budget::{Budget, Budgeted};
use crate::model::{ItemId, Mode};
use crate::plan::certainty::{Assumption, DropCertainty};
use crate::plan::{Card, Gate, Group, NodeId, Plan, Quantity, Site, SlotId, SlotKind, Work};
use crate::player::Player;
use member::{Amounts, Appearance, Member, Shape, ShapeSource, Supply};

/// What the merged rows stand for, by their slots.
#[derive(Default)]
pub(super) struct Merged {
    /// How many rows, or how many cards.
    pub copies: BTreeMap<SlotId, u64>,
    /// How many of those the player has had.
    pub drawn: BTreeMap<SlotId, u64>,
}

/// The rows of a plan that may be merged.
#[derive(Default)]
pub(super) struct EqualRowClasses {
    classes: Vec<Class>,
}

/// Two or more rows of one group. In a deck, they are always open. In a weighted group, they have the same weight and
/// chance, and the player has had none of them.
struct Class {
    group: NodeId,
    members: Vec<Member>,
}

#[derive(PartialEq, Eq, Hash)]
enum ClassKey {
    Once { group: NodeId, weight_bits: u64, chance_bits: u64 },
    Deck(NodeId),
}

#[derive(PartialEq, Eq, Hash)]
struct TwinKey {
    amounts: Amounts,
    copies: u64,
    drawn: u64,
}

impl EqualRowClasses {
    pub fn find(plan: &Plan, player: &Player, budget: &Budget) -> Budgeted<Self> {
        let has_such_rows =
            plan.slots.iter().any(|slot| matches!(slot.kind, SlotKind::OncePerPlayer | SlotKind::Card));
        if !has_such_rows || sees_every_stack(plan) {
            return Ok(Self::default());
        }

        let private_slots = private_once_slots(plan, player);
        let certainty = DropCertainty::new(plan, Assumption::Pessimistic);
        let mut classes = IndexMap::<ClassKey, Class>::new();
        for (group, parent) in plan.nodes.iter().enumerate() {
            let Work::Group(rows) = &parent.work else { continue };
            let mut add = |key, node, supply| {
                let class = classes.entry(key).or_insert(Class { group, members: Vec::new() });
                class.members.push(Member::new(
                    plan,
                    node,
                    supply,
                    certainty.rolls_always_drop(node),
                    budget,
                )?);
                Ok(())
            };
            for &node in weighted_rows(rows) {
                let row = &plan.nodes[node];
                if let Some(slot) = row.once.filter(|slot| private_slots.contains(slot) && row.pity.is_none())
                {
                    let key = ClassKey::Once {
                        group,
                        weight_bits: row.weight.to_bits(),
                        chance_bits: row.chance.to_bits(),
                    };
                    add(key, node, Supply { slot, copies: 1, drawn: 0 })?;
                }
            }
            for &Card { node, slot, count } in rows.deck.iter().flat_map(|deck| &deck.cards) {
                if !rows.distinct && plan.nodes[node].is_always_open() {
                    let drawn = plan.slots[slot].load(player).min(count);
                    add(ClassKey::Deck(group), node, Supply { slot, copies: count, drawn })?;
                }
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
            let mut first_items = IndexMap::<TwinKey, ItemId>::new();
            for member in &class.members {
                if let Some(Shape { source: ShapeSource::Item(item), amounts }) = member.shape
                    && rows_of_item[&item] == 1
                {
                    let Supply { copies, drawn, .. } = member.supply;
                    twins
                        .insert(item, *first_items.entry(TwinKey { amounts, copies, drawn }).or_insert(item));
                }
            }
        }
        twins
    }

    /// Merges the rows that look the same to a question about these items. `plan` must be the one that was searched.
    pub fn merge(&self, plan: &mut Plan, items: &BTreeSet<ItemId>, items_are_alike: bool) -> Merged {
        let mut merged = Merged::default();
        let mut removed = BTreeSet::new();
        for class in &self.classes {
            let mut kept = IndexMap::<Appearance, &Member>::new();
            for member in &class.members {
                let Some(appearance) = member.appearance(items, items_are_alike) else { continue };
                let first = kept.entry(appearance).or_insert(member);
                *merged.copies.entry(first.supply.slot).or_default() += member.supply.copies;
                *merged.drawn.entry(first.supply.slot).or_default() += member.supply.drawn;
                if first.node != member.node {
                    removed.insert(member.node);
                }
                // `once` already keeps a row from being chosen twice, and `distinct` would stop its copies too.
                plan.nodes[member.node].taken = None;
            }
        }

        for group in BTreeSet::from_iter(self.classes.iter().map(|class| class.group)) {
            let Work::Group(group) = &mut plan.nodes[group].work else { continue };
            group.children.retain(|child| !removed.contains(child));
            if let Some(deck) = &mut group.deck {
                deck.cards.retain(|card| !removed.contains(&card.node));
                for card in &mut deck.cards {
                    card.count = merged.copies.get(&card.slot).copied().unwrap_or(card.count);
                }
            }
        }
        merged
    }
}

/// A hook sees every item. And if drawing properties can fail or use up a row, the number of stacks matters.
fn sees_every_stack(plan: &Plan) -> bool {
    let under_with = plan.nodes_under_with();
    let is_not_plain = |id: &NodeId| {
        let node = &plan.nodes[*id];
        node.once.is_some()
            || matches!(node.gate, Gate::Broken(_))
            || matches!(node.work, Work::Fail(_) | Work::Script(_))
            || matches!(node.rolls, Quantity::Scripted(_))
    };
    plan.sites.iter().any(|site| matches!(site, Site::Hook(_) | Site::Property { .. }))
        || under_with.iter().any(is_not_plain)
}

fn weighted_rows(group: &Group) -> &[NodeId] {
    if group.mode == Mode::Weighted { &group.children } else { &[] }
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
