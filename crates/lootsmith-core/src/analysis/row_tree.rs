//! A table's own rows as they stand at some inputs, each with its chance.

use std::fmt;
use std::sync::Arc;

use crate::model::{Fault, Row, Source};
use crate::odds::{Answer, Method, Question};
use crate::plan::{Gate, NodeId, Plan, Work};

pub struct RowTree {
    pub root: Branch,
    /// `None` if the chances are too large to compute.
    pub method: Option<Method>,
    /// Whether the table is made for `with`, so that every chance is for one stack.
    pub is_per_stack: bool,
    /// Why some events fail. The chances leave those events out.
    pub fault: Option<Fault>,
}

pub struct Branch {
    pub row: Arc<Row>,
    /// The chance that the row is chosen at least once: in one event of this table, or under `with` for one stack.
    pub chance: Option<f64>,
    /// Its chance in one roll of its weighted group, if that is the same for every roll.
    pub share: Option<f64>,
    pub blocked: Option<Blocked>,
    pub is_fallback: bool,
    pub children: Vec<Branch>,
    pub with: Option<Box<Branch>>,
}

/// Why a row cannot drop anything.
pub enum Blocked {
    Closed {
        reason: String,
    },
    /// The event fails if it reaches the row.
    Fails {
        reason: String,
    },
}

impl Blocked {
    /// One word, for where there is no room for the reason.
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Closed { .. } => "closed",
            Self::Fails { .. } => "fails",
        }
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Closed { reason } | Self::Fails { reason }) = self;
        write!(out, "{}: {reason}", self.verdict())
    }
}

impl RowTree {
    pub fn of(question: &Question<'_>) -> Self {
        let plan = question.scenario.bind(question.model, question.table);
        let is_per_stack = question.is_made_for_with();
        let answer = question.rows().ok();
        let fault = answer.as_ref().and_then(|answer| answer.faults.first().cloned());
        // Rows are never sampled. If most of the ways are unexplored, a lower bound would pass for the chance.
        let Some(answer) = answer.filter(Answer::is_accurate) else {
            return Self { root: branch(&plan, plan.root, &[]), method: None, is_per_stack, fault };
        };
        let chances: Vec<f64> = answer.value.iter().map(|(_, chance)| *chance).collect();
        Self { root: branch(&plan, plan.root, &chances), method: Some(answer.method), is_per_stack, fault }
    }
}

impl Branch {
    /// Visits this row and all the rows under it, parents first. It leaves out each `with`.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for child in &self.children {
            child.walk(visit);
        }
    }
}

/// `chances` has the chance of each node. It is empty if they are too large to compute.
fn branch(plan: &Plan, id: NodeId, chances: &[f64]) -> Branch {
    let node = &plan.nodes[id];
    let blocked = match (&node.gate, &node.work) {
        (Gate::Closed(closure), _) => Some(Blocked::Closed { reason: closure.reason.clone() }),
        (Gate::Broken(fault), _) | (_, Work::Fail(fault)) => {
            Some(Blocked::Fails { reason: fault.message.clone() })
        }
        _ => None,
    };

    let mut children = Vec::new();
    if let Work::Group(group) = &node.work
        && matches!(node.row.source, Source::Rows(_))
    {
        for (index, child) in group.children.iter().enumerate() {
            let share = group.fixed.as_ref().map(|weights| weights.chances()[index]);
            children.push(Branch { share, ..branch(plan, *child, chances) });
        }
    } else {
        children.extend(node.row.children().iter().map(unreachable_branch));
    }
    if let Some(fallback) = node.fallback {
        children.push(Branch { is_fallback: true, ..branch(plan, fallback, chances) });
    } else if let Some(fallback) = &node.row.rules().fallback {
        children.push(Branch { is_fallback: true, ..unreachable_branch(fallback) });
    }

    let with = match node.with() {
        Some(with) => Some(branch(plan, with, chances)),
        None => node.row.rules().with.as_ref().map(unreachable_branch),
    };

    let chance = chances.get(id).copied();
    Branch {
        row: node.row.clone(),
        chance,
        share: None,
        blocked,
        is_fallback: false,
        children,
        with: with.map(Box::new),
    }
}

/// A row under a closed row. The plan has no node for it.
fn unreachable_branch(row: &Arc<Row>) -> Branch {
    let children = row.children().iter().chain(&row.rules().fallback).map(unreachable_branch).collect();
    let with = row.rules().with.as_ref().map(|with| Box::new(unreachable_branch(with)));
    Branch {
        row: row.clone(),
        chance: Some(0.0),
        share: None,
        blocked: None,
        is_fallback: false,
        children,
        with,
    }
}
