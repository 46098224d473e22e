//! Fixes some draws of a plan at outcomes that they really have, so that a hook gets its row's rarer drops.

use std::sync::Arc;

use lootsmith_core::dice::Weights;
use lootsmith_core::model::Mode;
use lootsmith_core::plan::{Gate, Group, NodeId, Plan, PlanNode, Quantity, Work};

/// No player meets draws that are less likely than this, such as 60 misses in a row.
const LEAST_CHANCE: f64 = 1e-9;

/// One draw of a row, which has the same outcome each time.
#[derive(Clone, Copy)]
pub struct FixedDraw {
    node: NodeId,
    outcome: Outcome,
    /// The chance of that outcome each time, or a little less.
    chance: f64,
}

#[derive(Clone, Copy)]
enum Outcome {
    Miss,
    Win,
    Rolls(u64),
    Count(u64),
    /// The index of a row in a weighted group. The one after the last is no row.
    Choose(usize),
}

pub fn apply(draws: &[FixedDraw], plan: &mut Plan) {
    for draw in draws {
        let node = &mut plan.nodes[draw.node];
        match draw.outcome {
            Outcome::Miss => node.chance = 0.0,
            Outcome::Win => node.chance = 1.0,
            Outcome::Rolls(rolls) => node.rolls = Quantity::Fixed(rolls),
            Outcome::Count(count) => node.count = Quantity::Fixed(count),
            Outcome::Choose(chosen) => {
                if let Work::Group(group) = &mut node.work {
                    let weights = (0..=group.children.len()).map(|index| f64::from(index == chosen));
                    group.fixed = Weights::new(weights.collect()).map(Arc::new);
                }
            }
        }
    }
}

/// Up to `most` sets of draws for a row that has been chosen, or else for the whole event. The first aims at no drops.
/// Each of the others leads to one outcome of one draw, the rarest first.
pub fn rare_draws(plan: &Plan, chosen: Option<NodeId>, most: usize) -> Vec<Vec<FixedDraw>> {
    let rows = Rows::new(plan, chosen);
    let mut singles: Vec<_> = rows.draws.iter().flatten().filter(|draw| draw.chance <= 0.5).collect();
    singles.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    let sets = std::iter::once(rows.for_no_drops()).chain(singles.into_iter().map(|draw| rows.way_to(*draw)));
    let chance = |set: &[FixedDraw]| set.iter().map(|draw| draw.chance).product::<f64>();
    sets.filter(|set| !set.is_empty() && chance(set) >= LEAST_CHANCE).take(most).collect()
}

/// The lists are by node.
struct Rows<'a> {
    nodes: &'a [PlanNode],
    root: NodeId,
    draws: Vec<Vec<FixedDraw>>,
    /// One of the rows around it, and its index there. A `with` has no index.
    parents: Vec<Option<(NodeId, Option<usize>)>>,
}

impl<'a> Rows<'a> {
    fn new(plan: &'a Plan, chosen: Option<NodeId>) -> Self {
        let nodes = &plan.nodes;
        let root = chosen.unwrap_or(plan.root);
        let mut rows =
            Self { nodes, root, draws: vec![Vec::new(); nodes.len()], parents: vec![None; nodes.len()] };
        // How often each row may be tested. A script may roll a table any number of times.
        let mut tests = vec![0.0; nodes.len()];
        for table in plan.sites.iter().flat_map(|site| site.effects().rolls.ids()) {
            if let Some(&node) = plan.tables.get(&table) {
                tests[node] = f64::INFINITY;
            }
        }
        tests[root] = 1.0;
        let stacks = most_stacks(nodes);
        // A node comes after its children, so this goes through the parents first.
        for (id, node) in nodes[..=root].iter().enumerate().rev() {
            if tests[id] == 0.0 || !matches!(node.gate, Gate::Open) {
                continue;
            }
            let rolls = tests[id] * most_rolls(node);
            rows.draws[id] = draws_of(nodes, id, tests[id], rolls);
            if chosen == Some(id) {
                rows.draws[id].retain(|draw| !matches!(draw.outcome, Outcome::Miss | Outcome::Win));
            }
            for (index, &child) in children(node).iter().enumerate() {
                tests[child] += rolls;
                rows.parents[child] = Some((id, Some(index)));
            }
            if let Some(fallback) = node.fallback {
                tests[fallback] += tests[id];
            }
            if let Some(with) = node.with() {
                // Under another `with`, it is rolled once for each roll.
                tests[with] += rolls.max(tests[id] * stacks[id]);
                rows.parents[with] = Some((id, None));
            }
        }
        rows
    }

    fn find(&self, node: NodeId, is_wanted: impl Fn(Outcome) -> bool) -> Option<FixedDraw> {
        self.draws[node].iter().copied().find(|draw| is_wanted(draw.outcome))
    }

    /// The draw, and those that choose the rows around it.
    fn way_to(&self, draw: FixedDraw) -> Vec<FixedDraw> {
        let win = |node| self.find(node, |outcome| matches!(outcome, Outcome::Win));
        let mut way = vec![draw];
        let mut node = draw.node;
        if !matches!(draw.outcome, Outcome::Miss | Outcome::Win) {
            way.extend(win(node));
        }
        while let Some((parent, index)) = self.parents[node] {
            // Choosing a row skips its own chance, so a miss could not happen.
            if node != draw.node || !matches!(draw.outcome, Outcome::Miss) {
                way.extend(
                    self.find(
                        parent,
                        |outcome| matches!(outcome, Outcome::Choose(row) if Some(row) == index),
                    ),
                );
            }
            way.extend(win(parent));
            node = parent;
        }
        way
    }

    fn for_no_drops(&self) -> Vec<FixedDraw> {
        let miss = |node| self.find(node, |outcome| matches!(outcome, Outcome::Miss));
        // Whether the row may drop nothing once it is chosen, and the draw of its own that this takes.
        let mut may_be_empty = Vec::new();
        let mut emptying = Vec::new();
        for (id, node) in self.nodes[..=self.root].iter().enumerate() {
            let rows = children(node);
            let own = self.find(id, |outcome| match outcome {
                Outcome::Rolls(amount) | Outcome::Count(amount) => amount == 0,
                Outcome::Choose(index) => rows.get(index).is_none_or(|row| may_be_empty[*row]),
                Outcome::Miss | Outcome::Win => false,
            });
            let may_fail = |row: &NodeId| {
                may_be_empty[*row] || miss(*row).is_some() || !matches!(self.nodes[*row].gate, Gate::Open)
            };
            let is_loot = matches!(node.work, Work::Item(_) | Work::Stacks(_) | Work::Script(_));
            may_be_empty.push(own.is_some() || (!is_loot && rows.iter().all(may_fail)));
            emptying.push(own);
        }

        let mut draws = Vec::new();
        let mut is_tested = vec![false; self.root + 1];
        let mut is_chosen = is_tested.clone();
        is_tested[self.root] = true;
        for (id, node) in self.nodes[..=self.root].iter().enumerate().rev() {
            let missed = miss(id).filter(|_| is_tested[id]);
            draws.extend(missed);
            let runs = is_chosen[id] || (is_tested[id] && missed.is_none());
            if !runs || !matches!(node.gate, Gate::Open) {
                continue;
            }
            draws.extend(emptying[id]);
            match emptying[id].map(|draw| draw.outcome) {
                Some(Outcome::Choose(index)) => {
                    children(node).get(index).into_iter().for_each(|row| is_chosen[*row] = true)
                }
                Some(_) => {}
                None => children(node).iter().for_each(|row| is_tested[*row] = true),
            }
            if let Some(fallback) = node.fallback {
                is_tested[fallback] = true;
            }
        }
        draws
    }
}

fn children(node: &PlanNode) -> &[NodeId] {
    match &node.work {
        Work::Table { root, .. } => std::slice::from_ref(root),
        Work::Group(group) => &group.children,
        _ => &[],
    }
}

/// By node: how many stacks one run may have before its hook.
fn most_stacks(nodes: &[PlanNode]) -> Vec<f64> {
    let mut most: Vec<f64> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let after_hook = |id: &NodeId| if nodes[*id].hook.is_some() { f64::INFINITY } else { most[*id] };
        let of_children = children(node).iter().map(after_hook);
        let of_one_roll = match &node.work {
            Work::Script(_) => f64::INFINITY,
            Work::Group(group) if group.mode == Mode::Each => of_children.sum::<f64>().max(1.0),
            _ => of_children.fold(1.0, f64::max),
        };
        let of_fallback = node.fallback.as_ref().map_or(0.0, after_hook);
        most.push(of_fallback.max(most_rolls(node) * of_one_roll));
    }
    most
}

/// At least 1. Repeats count as one more than their average.
fn most_rolls(node: &PlanNode) -> f64 {
    let rolls = match &node.rolls {
        Quantity::Fixed(rolls) => *rolls as f64,
        Quantity::Drawn { least, choice } => (least + choice.outcomes() - 1) as f64,
        Quantity::Scripted(_) => f64::INFINITY,
    };
    let repeats = if node.repeat_chance > 0.0 { 1.0 / (1.0 - node.repeat_chance) } else { 0.0 };
    (rolls + repeats).max(1.0)
}

/// The outcomes that a row can have every time, if it is tested and rolled this often. The likeliest come first.
fn draws_of(nodes: &[PlanNode], id: NodeId, tests: f64, rolls: f64) -> Vec<FixedDraw> {
    let node = &nodes[id];
    let mut draws = Vec::new();
    let mut add = |outcome, chance: f64, times: f64| {
        draws.push(FixedDraw { node: id, outcome, chance: chance.powf(times) });
    };
    if node.chance < 1.0 {
        add(Outcome::Win, node.chance, tests);
        // Pity may rule a miss out.
        if node.pity.is_none() {
            add(Outcome::Miss, 1.0 - node.chance, tests);
        }
    }
    for (amount, chance) in ends(&node.rolls) {
        add(Outcome::Rolls(amount), chance, tests);
    }
    for (amount, chance) in ends(&node.count) {
        add(Outcome::Count(amount), chance, rolls);
    }
    if let Work::Group(group) = &node.work
        && group.mode == Mode::Weighted
    {
        for (index, share) in least_shares(nodes, group, rolls).into_iter().enumerate() {
            add(Outcome::Choose(index), share, rolls);
        }
    }
    draws.retain(|draw| draw.chance >= LEAST_CHANCE);
    draws.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    draws
}

/// The lowest and the highest amount, each with its chance.
fn ends(quantity: &Quantity) -> Vec<(u64, f64)> {
    let Quantity::Drawn { least, choice } = quantity else { return Vec::new() };
    [0, choice.outcomes() - 1].map(|outcome| (least + outcome, choice.chance_of(outcome))).to_vec()
}

/// The share that each row, and then no row, has at least in every one of these rolls.
fn least_shares(nodes: &[PlanNode], group: &Group, rolls: f64) -> Vec<f64> {
    if let Some(weights) = &group.fixed {
        return weights.chances().to_vec();
    }
    let rows = || group.children.iter().map(|child| &nodes[*child]);
    let open_weight = |row: &PlanNode| if matches!(row.gate, Gate::Open) { row.weight } else { 0.0 };
    let used: f64 = rows().map(open_weight).sum();
    let total = group.out_of.unwrap_or(0.0).max(used);
    if total == 0.0 || rows().any(|row| row.pity.is_some()) {
        return Vec::new();
    }
    let share = |row: &PlanNode| {
        let may_be_used_up = rolls > 1.0 && row.exclusions().next().is_some();
        if may_be_used_up { 0.0 } else { row.chance.min(1.0) * open_weight(row) / total }
    };
    rows().map(share).chain([1.0 - used / total]).collect()
}
