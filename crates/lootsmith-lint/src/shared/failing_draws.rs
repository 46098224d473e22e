//! Tries a `rolls` or `count` formula that draws, to see whether some of its draws fail.

use std::sync::Arc;

use lootsmith_core::dice::Stream;
use lootsmith_core::model::Formula;
use lootsmith_core::plan::{Plan, PlanNode, Quantity, Site};
use lootsmith_core::script::{Answers, Holdings, Returned, RunState};
use lootsmith_core::{Fault, Value};
use lootsmith_diagnostics::Code;

const TRIES: u64 = 24;

/// The budget counts bound rows. These give the cost of running a script in that unit.
const COST_OF_A_RUN: usize = 5;
const OPERATIONS_PER_ROW: usize = 10;

pub fn find(plan: &Plan, node: &PlanNode, budget: &mut usize) -> Option<Fault> {
    try_quantity(plan, &node.rolls, budget).or_else(|| try_quantity(plan, &node.count, budget))
}

fn try_quantity(plan: &Plan, quantity: &Quantity, budget: &mut usize) -> Option<Fault> {
    let Quantity::Scripted(site) = quantity else { return None };
    let site @ Site::Amount { formula, key, .. } = &plan.sites[*site] else { return None };
    // The seed is fixed, so that `check` says the same every time.
    let stream = Stream::new(0, "");
    let holdings = Arc::new(Holdings::default());
    for event in 0..TRIES {
        *budget = budget.checked_sub(COST_OF_A_RUN)?;
        let state = RunState::new(&plan.context, &holdings, Answers::Dice(stream.event(event)));
        let (_, ending) = state.run(site.entry(&[]));
        *budget = budget.saturating_sub(ending.operations as usize / OPERATIONS_PER_ROW);
        let fault = match ending.result {
            Ok(Returned::Value(value)) => check_amount(formula, key, &value),
            Ok(_) => None,
            Err(fault) => Some(*fault),
        };
        if fault.is_some() {
            return fault;
        }
    }
    None
}

fn check_amount(formula: &Formula, key: &str, value: &Value) -> Option<Fault> {
    let fault = |rule: &str, help: &str| {
        let message = format!("\"{key}\" {rule}, but this formula gives {value}");
        Some(*Fault::new(Code::FormulaResult, formula.origin, message).help(help))
    };
    match value.number().filter(|number| number.is_finite()) {
        None => fault("must be a number", "look for a division by zero, or a test where a number belongs"),
        Some(number) if (number - number.round()).abs() > 1e-9 => {
            fault("must be a whole number", "wrap it in floor(…), ceiling(…) or round(…)")
        }
        Some(number) if number.round() < 0.0 => fault("cannot be negative", "wrap it in max(0, …)"),
        Some(_) => None,
    }
}
