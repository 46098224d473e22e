//! The chance that one event of a Minecraft table makes more stacks than a container has slots.
//!
//! Equal stacks are never merged, and one above its stack size is cut into several. So the number of stacks is a sum
//! over all that drops, and its distribution is built from those of the rows.

use crate::model::{Mode, Stack};
use crate::plan::{Gate, Group, Plan, PlanNode, Quantity, Stacks, Work};

/// The stack size of most items. A mod's items are taken to have it, which can only understate the chance.
const USUAL_STACK_SIZE: u64 = 64;

pub struct Overflow {
    pub chance: f64,
    /// The most stacks that one event can make.
    pub most_stacks: u64,
}

/// The plan must have only Minecraft's rows.
pub fn overflow(plan: &Plan, slots: usize) -> Overflow {
    let counter = Counter { plan, slots };
    // A node comes after its children, so their counts are ready.
    let mut by_node = Vec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        by_node.push(counter.of_node(node, &by_node));
    }
    let counts: &Counts = &by_node[plan.root];
    Overflow { chance: counts.chances[slots + 1], most_stacks: counts.most }
}

#[derive(Clone)]
struct Counts {
    /// The chance of each number of stacks. The last one is that of more than the slots.
    chances: Vec<f64>,
    most: u64,
}

impl Counts {
    fn add(&mut self, other: &Self, chance: f64) {
        if chance > 0.0 {
            self.most = self.most.max(other.most);
            for (own, more) in self.chances.iter_mut().zip(&other.chances) {
                *own += chance * more;
            }
        }
    }
}

struct Counter<'a> {
    plan: &'a Plan,
    slots: usize,
}

impl Counter<'_> {
    fn of_node(&self, node: &PlanNode, by_node: &[Counts]) -> Counts {
        if !matches!(node.gate, Gate::Open) {
            return self.certain(0);
        }
        let one_roll = match &node.work {
            Work::Item(_) => self.certain(1),
            Work::Stacks(stacks) => self.of_stacks(stacks),
            Work::Table { root, .. } => by_node[*root].clone(),
            Work::Group(group) => self.of_group(group, by_node),
            Work::Nothing | Work::Script(_) | Work::Fail(_) => self.certain(0),
        };
        let mut counts = self.impossible();
        counts.add(&self.certain(0), 1.0 - node.chance);
        match &node.rolls {
            Quantity::Fixed(rolls) => counts.add(&self.repeated(&one_roll, *rolls), node.chance),
            Quantity::Drawn { least, choice } => {
                let mut rolled = self.repeated(&one_roll, *least);
                for more in 0..choice.outcomes() {
                    counts.add(&rolled, node.chance * choice.chance_of(more));
                    rolled = self.sum(&rolled, &one_roll);
                }
            }
            Quantity::Scripted(_) => {}
        }
        counts
    }

    fn of_group(&self, group: &Group, by_node: &[Counts]) -> Counts {
        let children = group.children.iter().map(|child| &by_node[*child]);
        if group.mode == Mode::Each {
            return children.fold(self.certain(0), |so_far, child| self.sum(&so_far, child));
        }
        let Some(weights) = &group.fixed else { return self.certain(0) };
        let no_row = self.certain(0);
        let mut counts = self.impossible();
        for (child, chance) in children.chain([&no_row]).zip(weights.chances()) {
            counts.add(child, *chance);
        }
        counts
    }

    fn of_stacks(&self, stacks: &Stacks) -> Counts {
        let mut counts = self.impossible();
        for (index, stack) in stacks.stacks.iter().enumerate() {
            let chance = stacks.choice.chance_of(index as u64);
            let Some(variants) = stacks.variants.get(index) else {
                counts.add(&self.of_stack(*stack, None), chance);
                continue;
            };
            for (number, variant) in (0..).zip(&variants.list) {
                counts.add(
                    &self.of_stack(*stack, variant.stack_size),
                    chance * variants.choice.chance_of(number),
                );
            }
        }
        counts
    }

    fn of_stack(&self, stack: Stack, own_size: Option<u64>) -> Counts {
        let size = own_size.or(self.plan.model().items[stack.item].max_stack).unwrap_or(USUAL_STACK_SIZE);
        self.certain(stack.count.div_ceil(size))
    }

    /// By doubling, since a pool can roll very many times.
    fn repeated(&self, once: &Counts, times: u64) -> Counts {
        if times <= 1 {
            return if times == 0 { self.certain(0) } else { once.clone() };
        }
        let half = self.repeated(once, times / 2);
        let even = self.sum(&half, &half);
        if times.is_multiple_of(2) { even } else { self.sum(&even, once) }
    }

    fn sum(&self, first: &Counts, second: &Counts) -> Counts {
        let mut sum = Counts { most: first.most.saturating_add(second.most), ..self.impossible() };
        for (first_count, first_chance) in
            first.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0)
        {
            for (second_count, second_chance) in second.chances.iter().enumerate() {
                sum.chances[(first_count + second_count).min(self.slots + 1)] += first_chance * second_chance;
            }
        }
        sum
    }

    fn certain(&self, stacks: u64) -> Counts {
        let mut counts = Counts { most: stacks, ..self.impossible() };
        counts.chances[stacks.min(self.slots as u64 + 1) as usize] = 1.0;
        counts
    }

    fn impossible(&self) -> Counts {
        Counts { chances: vec![0.0; self.slots + 2], most: 0 }
    }
}
