//! Holds the odds and the runner to answers that were reached without them.
//!
//! `PROPTEST_CASES=5000 cargo test -p lootsmith-format-native --test proof` searches for longer.

#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod against_brute_force;
mod arithmetic;
mod catalogue;
mod generate;
mod lifetime;
mod reference;
mod reloading;
mod rolling;
mod seeds;
mod spec;

use std::sync::Arc;

use lootsmith_core::odds::{Calculator, Question};
use lootsmith_core::{ItemId, Model, Scenario, TableId};
use lootsmith_source::{File, Layer};

/// A checked pack, and a starting point for its table `main`.
struct Loaded {
    model: Arc<Model>,
    calculator: Calculator,
    table: TableId,
    scenario: Scenario,
}

impl Loaded {
    fn new(data: &serde_json::Value, script: &str) -> Self {
        let mut files = vec![File::new("data/pack.json", data.to_string())];
        files.extend((!script.is_empty()).then(|| File::new("scripts/rules.rhai", script)));
        let checked =
            lootsmith_format_native::check(&[Layer { files, ..Layer::default() }], &mut Default::default());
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

    fn ask(&self) -> Question<'_> {
        Question::new(&self.calculator, self.table, &self.scenario)
    }

    fn item(&self, name: &str) -> ItemId {
        self.model.items.find(name).unwrap()
    }
}
