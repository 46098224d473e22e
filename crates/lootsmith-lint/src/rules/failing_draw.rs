//! A `rolls` or `count` formula that fails on some of its draws.

use std::sync::Arc;

use lootsmith_core::Fault;
use lootsmith_core::dice::Stream;
use lootsmith_core::plan::{Plan, PlanNode, Quantity, Site};
use lootsmith_core::script::{Answers, Holdings, Returned, RunState};
use lootsmith_diagnostics::Code;

/// The dice are fixed, so that `check` says the same every time.
const TRIES: u64 = 24;

/// `budget` is in rows bound, each of which costs about as much as one short run.
pub(super) fn find(plan: &Plan, node: &PlanNode, budget: &mut usize) -> Option<Fault> {
    [&node.rolls, &node.count].into_iter().find_map(|quantity| {
        let Quantity::Scripted(site) = quantity else { return None };
        let site @ Site::Amount(formula, key, _) = &plan.sites[*site] else { return None };
        let (stream, holdings) = (Stream::new(0, ""), Arc::new(Holdings::default()));
        (0..TRIES).find_map(|event| {
            *budget = budget.checked_sub(5)?;
            let tape = RunState::new(&plan.context, &holdings, Answers::Dice(stream.event(event)));
            let (_, ending) = tape.run(site.entry(&[]));
            *budget = budget.saturating_sub(ending.operations as usize / 10);
            let value = match ending.result {
                Ok(Returned::Value(value)) => value,
                other => return other.err().map(|fault| *fault),
            };
            let (rule, help) = match value.number().filter(|number| number.is_finite()) {
                None => ("must be a number", "look for a division by zero, or a test where a number belongs"),
                Some(number) if (number - number.round()).abs() > 1e-9 => {
                    ("must be a whole number", "wrap it in floor(…), ceiling(…) or round(…)")
                }
                Some(number) if number.round() < 0.0 => ("cannot be negative", "wrap it in max(0, …)"),
                Some(_) => return None,
            };
            let message = format!("\"{key}\" {rule}, but this formula gives {value}");
            Some(*Fault::new(Code::FormulaResult, formula.origin, message).help(help))
        })
    })
}
