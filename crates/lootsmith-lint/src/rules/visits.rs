//! Which rows of a plan an event can get to, and which inputs have a say in that.

use std::collections::BTreeSet;

use lootsmith_core::model::{Id, Mode, Row};
use lootsmith_core::plan::{Gate, Plan, PlanNode, Quantity, Work};
use lootsmith_core::{Model, TableId};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Visit {
    Never,
    /// Its gates are tested.
    Tested,
    Run,
}

/// By node. What only a script rolls counts as never visited, since the script may hold it back.
pub(super) fn of(plan: &Plan) -> Vec<Visit> {
    let (nodes, fills) = (&plan.nodes, fills(plan));
    let mut visits = vec![Visit::Never; nodes.len()];
    let visit = |index: usize, weighed: bool, visits: &mut [Visit]| {
        let node = &nodes[index];
        let may_win = node.pity.is_some() || (node.chance > 0.0 && (!weighed || node.weight > 0.0));
        let runs = matches!(node.gate, Gate::Open) && may_win;
        visits[index] = visits[index].max(if runs { Visit::Run } else { Visit::Tested });
    };
    visit(plan.root, false, &mut visits);
    // A node comes after its children.
    for (index, node) in nodes.iter().enumerate().rev() {
        if visits[index] != Visit::Run || matches!(node.work, Work::Fail(_)) {
            continue;
        }
        if let Some(fallback) = node.fallback.filter(|_| !rolls_fill(node, nodes, &fills)) {
            visit(fallback, false, &mut visits);
        }
        match &node.work {
            _ if matches!(node.rolls, Quantity::Fixed(0)) && node.repeat_chance == 0.0 => {}
            Work::Table(_, root) => visit(*root, false, &mut visits),
            Work::Group(group) => {
                let mut decided = false;
                for &child in &group.children {
                    if !decided {
                        visit(child, group.mode == Mode::Weighted, &mut visits);
                    } else if nodes[child].row.rules().pity.is_some() {
                        visits[child] = Visit::Tested;
                    }
                    decided |= group.mode == Mode::First && always_opens(&nodes[child]);
                }
            }
            _ => {}
        }
    }
    visits
}

fn always_opens(node: &PlanNode) -> bool {
    matches!(node.gate, Gate::Open) && node.chance >= 1.0 && node.once.is_none()
}

/// By node: whether running it may be taken to drop something. Scripts and draws get the benefit of the doubt.
fn fills(plan: &Plan) -> Vec<bool> {
    let mut fills = Vec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        let falls_back = node.fallback.is_some_and(|row| always_opens(&plan.nodes[row]) && fills[row]);
        fills.push(falls_back || rolls_fill(node, &plan.nodes, &fills));
    }
    fills
}

fn rolls_fill(node: &PlanNode, nodes: &[PlanNode], fills: &[bool]) -> bool {
    let may_be_zero = |quantity: &Quantity| matches!(quantity, Quantity::Fixed(0) | Quantity::Drawn(0, _));
    let sure = |child: &usize| always_opens(&nodes[*child]);
    let source = || match &node.work {
        Work::Nothing => false,
        Work::Table(_, root) => sure(root) && fills[*root],
        Work::Group(group) if group.mode == Mode::Each => {
            group.children.iter().any(|child| sure(child) && fills[*child])
        }
        Work::Group(group) => {
            let rivals = group
                .children
                .iter()
                .filter(|child| matches!(nodes[**child].gate, Gate::Open) && nodes[**child].weight > 0.0);
            let mut decided = false;
            for child in rivals {
                if !fills[*child] {
                    return false;
                }
                decided |= sure(child);
                if decided && group.mode == Mode::First {
                    break;
                }
            }
            decided && group.out_of.is_none()
        }
        _ => true,
    };
    !may_be_zero(&node.rolls) && !may_be_zero(&node.count) && source()
}

pub(super) type Names<'a> = BTreeSet<&'a str>;

/// The inputs and values that a row's own keys read.
pub(super) fn reads(row: &Row) -> impl Iterator<Item = &str> {
    let effects = row.formulas().map(|formula| &formula.effects).chain(row.calls().map(|call| &call.effects));
    let luck = row.luck_scale != 0.0 || row.rules().require_luck.is_some();
    effects.flat_map(|effects| &effects.reads).map(String::as_str).chain(luck.then_some("luck"))
}

/// By table: all that is read by the tables which lead to it. `order` has each table after those that it rolls.
pub(super) fn read_above<'a>(model: &'a Model, order: &[TableId]) -> Vec<Names<'a>> {
    let mut above = vec![Names::new(); model.tables.len()];
    for &table in order.iter().rev() {
        let (mut names, mut rolled) = (above[table.index()].clone(), BTreeSet::new());
        for root in model.tables[table].roots() {
            root.walk(&mut |row| {
                names.extend(reads(row));
                rolled.extend(row.rolled_tables());
            });
        }
        rolled.into_iter().for_each(|table| above[table.index()].extend(&names));
    }
    above
}
