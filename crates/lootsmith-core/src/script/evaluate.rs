//! Evaluates the formulas that do not draw.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use lootsmith_diagnostics::Code;

use super::context::Context;
use super::entry::{Entry, Returned};
use super::fact::{AnsweredFact, Holdings};
use super::run_state::{Answers, RunState, Step};
use crate::model::{Fault, Formula, Inputs, Model, TableId, Value, ValueDefinition};

impl Context {
    /// Computes the pack's values, adding to `facts` what they asked about the player.
    pub fn new(
        model: &Arc<Model>,
        event: Option<TableId>,
        luck: f64,
        inputs: &Inputs,
        holdings: &Arc<Holdings>,
        facts: &mut Vec<AnsweredFact>,
    ) -> Arc<Self> {
        let mut context = Arc::new(Self {
            model: model.clone(),
            event,
            luck,
            inputs: inputs.clone(),
            values: Arc::new(Vec::with_capacity(model.values.len())),
            operations: Arc::default(),
        });
        for (_, _, value) in model.values.iter() {
            let value = match &value.definition {
                ValueDefinition::Fixed(value) => Ok(value.clone()),
                ValueDefinition::Formula(formula) => context.evaluate(formula, holdings, facts),
            };
            Arc::make_mut(&mut Arc::make_mut(&mut context).values).push(value);
        }
        context
    }

    /// Evaluates a formula that does not draw, adding to `facts` what it asked about the player.
    pub fn evaluate(
        self: &Arc<Self>,
        formula: &Formula,
        holdings: &Arc<Holdings>,
        facts: &mut Vec<AnsweredFact>,
    ) -> Result<Value, Box<Fault>> {
        let entry = Entry::Formula(formula);
        let (state, ending) = RunState::new(self, holdings, Answers::Refuse).run(entry);
        self.operations.fetch_add(state.cost(entry), Ordering::Relaxed);
        for step in &state.steps {
            if let Step::Ask(asked) = *step
                && !facts.contains(&asked)
            {
                facts.push(asked);
            }
        }
        match ending.result? {
            Returned::Value(value) => Ok(value),
            _ => Err(Fault::new(Code::FormulaResult, formula.origin, "this formula gives no value")),
        }
    }

    /// Evaluates a formula that must give true or false.
    pub fn test(
        self: &Arc<Self>,
        formula: &Formula,
        holdings: &Arc<Holdings>,
        facts: &mut Vec<AnsweredFact>,
    ) -> Result<bool, Box<Fault>> {
        match self.evaluate(formula, holdings, facts)? {
            Value::Bool(passes) => Ok(passes),
            other => {
                let message = format!("\"when\" must be true or false, but this formula gives {other}");
                Err(Fault::new(Code::FormulaResult, formula.origin, message)
                    .help(format!("compare it with something, as in \"{} > 0\"", formula.text)))
            }
        }
    }
}
