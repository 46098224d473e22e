//! A table's own rows as they stand at some inputs, each with its chance.

use std::sync::Arc;

use crate::model::{Fault, Row, Source};
use crate::odds::{Method, Question};
use crate::plan::{Gate, NodeId, Plan, Work};

pub struct RowTree {
    pub root: Branch,
    /// `None` if the chances are too large to compute.
    pub method: Option<Method>,
    /// Why some events fail. The chances leave those events out.
    pub fault: Option<Fault>,
}

pub struct Branch {
    pub row: Arc<Row>,
    /// Of being chosen at least once in one event of this table.
    pub chance: Option<f64>,
    /// Of one roll of its weighted group, where that is the same for every roll.
    pub share: Option<f64>,
    /// Why it is closed, or fails.
    pub blocked: Option<String>,
    pub is_fallback: bool,
    pub children: Vec<Branch>,
}

impl RowTree {
    pub fn of(question: &Question<'_>) -> Self {
        let (plan, answer) = (question.scenario.bind(question.model, question.table), question.rows().ok());
        let chances = answer.as_ref().map(|answer| &answer.value[..]);
        Self {
            fault: answer.as_ref().and_then(|answer| answer.faults.first().cloned()),
            root: branch(&plan, plan.root, chances),
            method: answer.as_ref().map(|answer| answer.method),
        }
    }
}

impl Branch {
    /// Visits this row and all under it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.walk(visit));
    }
}

fn branch(plan: &Plan, id: NodeId, chances: Option<&[(Arc<Row>, f64)]>) -> Branch {
    let node = &plan.nodes[id];
    let blocked = match (&node.gate, &node.work) {
        (Gate::Closed(closure), _) => Some(format!("closed: {}", closure.reason)),
        (Gate::Broken(fault), _) | (_, Work::Fail(fault)) => Some(format!("fails: {}", fault.message)),
        _ => None,
    };
    let mut children = match (&node.work, &node.row.source) {
        (Work::Group(group), Source::Rows(_)) => {
            let child = |(index, child): (usize, &NodeId)| Branch {
                share: group.fixed.as_ref().map(|weights| weights.chances()[index]),
                ..branch(plan, *child, chances)
            };
            group.children.iter().enumerate().map(child).collect()
        }
        _ => node.row.children().iter().map(never_run).collect::<Vec<_>>(),
    };
    let fallback = node.fallback.map(|fallback| branch(plan, fallback, chances));
    let fallback = fallback.or_else(|| node.row.rules().fallback.as_ref().map(never_run));
    children.extend(fallback.map(|fallback| Branch { is_fallback: true, ..fallback }));
    let chance = chances.and_then(|chances| chances.get(id)).map(|(_, chance)| *chance);
    Branch { row: node.row.clone(), chance, share: None, blocked, is_fallback: false, children }
}

/// A row under one that is closed.
fn never_run(row: &Arc<Row>) -> Branch {
    let children = row.children().iter().chain(&row.rules().fallback).map(never_run).collect();
    Branch { row: row.clone(), chance: Some(0.0), share: None, blocked: None, is_fallback: false, children }
}
