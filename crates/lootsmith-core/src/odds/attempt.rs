//! One attempt at a question: its budget, and what it has found in all the plans that it has used.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::budget::Budget;
use super::calculator::Calculator;
use super::script_cache::ScriptCache;
use crate::model::{Fault, ItemId, Unknown};
use crate::plan::{Gate, Plan, Work};
use crate::script::{AnsweredFact, Fact};

const MOST_FAULTS: usize = 10;

pub(super) struct Attempt {
    pub budget: Budget,
    pub scripts: Arc<ScriptCache>,
    /// At most one for each place.
    pub faults: RefCell<Vec<Fault>>,
    /// The items for which a script or formula has called `owned` or `gained`.
    pub asked_items: RefCell<BTreeSet<ItemId>>,
    /// Content that cannot be known from the files.
    pub unknowns: RefCell<BTreeSet<Unknown>>,
    /// The rows that, in some plan, fail the event without a draw.
    pub failing_rows: RefCell<BTreeSet<Span>>,
}

impl Attempt {
    pub fn new(budget: Budget, calculator: &Calculator) -> Self {
        Self {
            budget,
            scripts: calculator.scripts.clone(),
            faults: RefCell::default(),
            asked_items: RefCell::default(),
            unknowns: RefCell::default(),
            failing_rows: RefCell::default(),
        }
    }

    pub fn note_fault(&self, fault: &Fault) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MOST_FAULTS && faults.iter().all(|known| known.origin != fault.origin) {
            faults.push(fault.clone());
        }
    }

    /// Notes what a script or formula asked about the player.
    pub fn note_facts(&self, facts: &[AnsweredFact]) {
        for answered in facts {
            if let Fact::Owned(item) | Fact::Gained(item) = answered.fact {
                self.asked_items.borrow_mut().insert(item);
            }
        }
    }

    /// Notes what binding a plan found.
    pub fn note_plan(&self, plan: &Plan) {
        self.note_facts(&plan.facts);
        for unknown in &plan.unknowns {
            self.unknowns.borrow_mut().insert(unknown.clone());
        }
        for node in &plan.nodes {
            if matches!(node.gate, Gate::Broken(_)) || matches!(node.work, Work::Fail(_)) {
                self.failing_rows.borrow_mut().insert(node.row.origin);
            }
        }
    }
}
