//! Describes the row that drops a piece, so that equal rows can be found.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Formula, Horizon, ItemId, Mode, Number, Row};
use crate::odds::budget::{Budget, Effort};
use crate::odds::equal_items::EqualItems;
use crate::odds::until::Problem;
use crate::plan::{Gate, Group, NodeId, Plan, PlanNode, Quantity, SlotKind, Work};
use crate::player::Player;

/// Equal weights of Minecraft's entries can differ in this many of their last bits.
const ROUNDING_BITS: u32 = 8;
const STEPS_FOR_EQUAL_ITEMS: u64 = 50_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Repeats {
    Freely,
    InLaterEvents,
    /// Not before the set is complete, as with `once` or a deck.
    Never,
    /// The `when` of each row asks for its own item. The number is that of the set among the equal items.
    Protected(usize),
}

/// The rows of two pieces with the same key differ only in their item, their count and their properties.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct RowKey {
    group: *const Row,
    pub repeats: Repeats,
    weight_bits: u64,
    chance_bits: u64,
    /// In another plan, the numbers may differ unless these are the same too.
    luck_bits: [u64; 2],
    formulas: [Option<Arc<str>>; 3],
    factor_bits: [u64; 2],
}

pub(super) struct PieceRows<'a> {
    problem: &'a Problem<'a>,
    /// How many rows and scripts name each item.
    mentions: BTreeMap<ItemId, usize>,
    equal_items: EqualItems,
    /// One for each played table.
    tables: Vec<PlayedTable>,
}

struct PlayedTable {
    plan: Plan,
    /// By item, the nodes that may drop it.
    nodes: BTreeMap<ItemId, Vec<NodeId>>,
    /// By node, the node whose group it is in.
    parents: Vec<Option<NodeId>>,
    /// By node, the most times that it can run in one event, or `u64::MAX` if that is not known.
    most_runs: Vec<u64>,
}

impl<'a> PieceRows<'a> {
    /// `None` if code may see or drop any item.
    pub fn new(problem: &'a Problem<'a>) -> Option<Self> {
        let until = &problem.until;
        let feedback = problem.feedback;
        if feedback.reach.any_item || feedback.reach.has_hooks || feedback.has_status_hooks {
            return None;
        }
        let mut mentions = BTreeMap::new();
        for &table in &feedback.reach.tables {
            until.model().tables[table].root_at(until.scenario.at).walk(&mut |row| {
                for item in row.own_items() {
                    *mentions.entry(item).or_default() += 1;
                }
            });
        }
        let questions: Vec<_> = until.schedule.tables().map(|table| until.question(table)).collect();
        let budget = Budget::new(Effort::Full, STEPS_FOR_EQUAL_ITEMS, problem.allowance);
        let equal_items = EqualItems::find(&questions[0], feedback, &budget).ok()?;
        let tables = questions.iter().map(|question| PlayedTable::new(question.first_plan())).collect();
        Some(Self { problem, mentions, equal_items, tables })
    }

    /// For each table, the key of the item's row if the table has one. `None` unless the item has one plain row.
    pub fn keys_of(&self, item: ItemId) -> Option<Vec<Option<RowKey>>> {
        if self.mentions.get(&item) != Some(&1) || self.problem.feedback.status_items.contains(&item) {
            return None;
        }
        let mut keys = Vec::new();
        for table in &self.tables {
            match table.nodes.get(&item).map(Vec::as_slice) {
                None => keys.push(None),
                Some(&[node]) => keys.push(Some(self.key(table, node, item)?)),
                Some(_) => return None,
            }
        }
        keys.iter().any(Option::is_some).then_some(keys)
    }

    fn key(&self, table: &PlayedTable, id: NodeId, item: ItemId) -> Option<RowKey> {
        let node = &table.plan.nodes[id];
        if !gives_one_stack(node, item) || !table.plan.properties_never_change_items() {
            return None;
        }
        let parent = table.parents[id]?;
        let row = &node.row;
        let protected = self.equal_items.protected_set(item);
        let repeats = match protected {
            Some(set) => Repeats::Protected(set),
            None => self.repeats(table, parent, id)?,
        };
        // The formulas of protected rows name their own items, and have been compared by their results.
        let text = |formula: Option<&Formula>| Some(formula.filter(|_| protected.is_none())?.text.clone());
        let text_of_number = |number: Option<&Number>| text(number?.formula.as_deref());
        let required_luck = row.require_luck.map_or(f64::MIN, |luck| luck.value);
        Some(RowKey {
            group: Arc::as_ptr(&table.plan.nodes[parent].row),
            repeats,
            weight_bits: node.weight.to_bits() >> ROUNDING_BITS,
            chance_bits: node.chance.to_bits(),
            luck_bits: [row.luck_scale, required_luck].map(f64::to_bits),
            formulas: [
                text(row.rules().when.as_ref()),
                text_of_number(Some(&row.weight)),
                text_of_number(row.chance.as_ref()),
            ],
            factor_bits: [row.weight.factor, row.chance.as_ref().map_or(1.0, |chance| chance.factor)]
                .map(f64::to_bits),
        })
    }

    /// `None` if the rules of the group are not among those that a set can follow.
    fn repeats(&self, table: &PlayedTable, parent: NodeId, id: NodeId) -> Option<Repeats> {
        let plan = &table.plan;
        let Work::Group(group) = &plan.nodes[parent].work else { return None };
        let has_one_plan = self.problem.feedback.has_one_plan(Horizon::LongRun);
        let player = &self.problem.until.scenario.player;
        if let Some(once) = plan.nodes[id].once {
            let slot = &plan.slots[once];
            let is_own = plan.nodes.iter().filter(|node| node.once == Some(once)).count() == 1;
            let is_plain = slot.kind == SlotKind::OncePerPlayer && is_own && slot.load(player) == 0;
            return (is_plain && matches!(group.mode, Mode::Weighted | Mode::Each)).then_some(Repeats::Never);
        }
        // All the pieces of one run differ, so there must be no second run.
        let runs_once = |node: NodeId| has_one_plan && table.most_runs[node] <= 1;
        match group.mode {
            Mode::Weighted if group.distinct => runs_once(parent).then_some(Repeats::InLaterEvents),
            Mode::Weighted => Some(Repeats::Freely),
            Mode::Each => runs_once(id).then_some(Repeats::InLaterEvents),
            Mode::Deck => (has_one_plan && is_single_card(plan, group, id, player)).then_some(Repeats::Never),
            Mode::First => None,
        }
    }
}

impl PlayedTable {
    fn new(plan: Plan) -> Self {
        let mut nodes = BTreeMap::<ItemId, Vec<NodeId>>::new();
        let mut parents = vec![None; plan.nodes.len()];
        let mut most_runs = vec![0_u64; plan.nodes.len()];
        most_runs[plan.root] = 1;
        if plan.sites.iter().any(|site| !site.effects().rolls.is_empty()) {
            most_runs.fill(u64::MAX);
        }
        // A node comes after its children.
        for (id, node) in plan.nodes.iter().enumerate().rev() {
            for item in node.row.direct_items() {
                nodes.entry(item).or_default().push(id);
            }
            let rolls = most_runs[id].saturating_mul(most_rolls(node));
            if let Some(fallback) = node.fallback {
                most_runs[fallback] = most_runs[id];
            }
            match &node.work {
                Work::Table { root, .. } => most_runs[*root] = most_runs[*root].saturating_add(rolls),
                Work::Group(group) => {
                    for &child in &group.children {
                        parents[child] = Some(id);
                        most_runs[child] = most_runs[child].saturating_add(rolls);
                    }
                }
                _ => {}
            }
        }
        Self { plan, nodes, parents, most_runs }
    }
}

fn most_rolls(node: &PlanNode) -> u64 {
    match &node.rolls {
        _ if node.repeat_chance > 0.0 => u64::MAX,
        Quantity::Fixed(rolls) => *rolls,
        Quantity::Drawn { least, choice } => least + choice.outcomes() - 1,
        Quantity::Scripted(_) => u64::MAX,
    }
}

/// Whether the row is open, and drops exactly one stack of the item when it is chosen, in every plan.
fn gives_one_stack(node: &PlanNode, item: ItemId) -> bool {
    let row = &node.row;
    let has_only_the_item = match &node.work {
        Work::Item(_) => true,
        Work::Stacks(stacks) => stacks.stacks.iter().all(|stack| stack.item == item && stack.count > 0),
        _ => false,
    };
    has_only_the_item
        && matches!(node.gate, Gate::Open)
        && node.pity.is_none()
        && row.rolls.literal().is_some_and(|rolls| rolls.min == 1 && rolls.max == 1)
        && row.rules().repeat_chance.is_none()
        && row.count.is_always_positive()
}

/// Whether the row is one card that the player has yet to draw, and that is sure to drop before the deck is shuffled.
fn is_single_card(plan: &Plan, group: &Group, id: NodeId, player: &Player) -> bool {
    let card = group.deck.iter().flat_map(|deck| &deck.cards).find(|card| card.node == id);
    card.is_some_and(|card| card.count == 1 && plan.slots[card.slot].load(player) == 0)
        && plan.nodes[id].is_always_open()
        && !plan.may_multiply_by_zero()
}
