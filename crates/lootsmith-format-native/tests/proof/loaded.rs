//! Loads a pack from JSON in memory.

use std::sync::Arc;

use lootsmith_core::model::{Goal, Pattern, Play, Quantifier, Schedule};
use lootsmith_core::odds::until::{Completion, Until};
use lootsmith_core::odds::{Allowance, Answered, Calculator, Effort, Question};
use lootsmith_core::{ItemId, Model, Scenario, TableId};
use lootsmith_format::{Cache, Checked};
use lootsmith_source::{File, Layer};

/// A pack without errors, and a starting point for its table `main`.
pub struct Loaded {
    pub model: Arc<Model>,
    pub calculator: Calculator,
    pub table: TableId,
    pub scenario: Scenario,
}

pub fn check(data: &serde_json::Value, script: &str) -> Checked {
    let mut files = vec![File::new("data/pack.json", data.to_string())];
    if !script.is_empty() {
        files.push(File::new("scripts/rules.rhai", script));
    }
    lootsmith_format_native::check(&[Layer { files, ..Layer::default() }], &mut Cache::default())
}

impl Loaded {
    pub fn new(data: &serde_json::Value, script: &str) -> Self {
        let checked = check(data, script);
        let errors: Vec<_> = checked.diagnostics.iter().filter(|found| found.is_error()).collect();
        assert!(errors.is_empty(), "{errors:#?}");
        let model = checked.model;
        Self {
            table: model.tables.find("main").unwrap(),
            scenario: Scenario::new(&model),
            calculator: Calculator::new(model.clone()),
            model,
        }
    }

    pub fn ask(&self) -> Question<'_> {
        Question::new(&self.calculator, self.table, &self.scenario)
    }

    /// With a small budget, which keeps the tests short.
    pub fn until(&self, parts: &[(Quantifier, &str)], plays: &[&str]) -> Answered<Completion> {
        let mut goal = Goal::default();
        for (quantifier, text) in parts {
            goal.add_text(&self.model, *quantifier, text).unwrap();
        }
        let plays = plays.iter().map(|text| Play::parse(&self.model, text).unwrap()).collect();
        let schedule = Schedule::new(&self.model, plays).unwrap();
        let until = Until {
            calculator: &self.calculator,
            scenario: &self.scenario,
            goal: &goal,
            schedule: &schedule,
            effort: Effort::Quick,
        };
        until.compute(&Allowance::default())
    }

    pub fn pattern(&self, text: &str) -> Pattern {
        Pattern::parse(&self.model, text).unwrap()
    }

    pub fn item(&self, name: &str) -> ItemId {
        self.model.items.find(name).unwrap()
    }
}
