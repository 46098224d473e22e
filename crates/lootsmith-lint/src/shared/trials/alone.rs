//! Runs one piece of code, or the gates of one route, without binding a table.

use std::sync::Arc;

use lootsmith_core::analysis::dry_run::DryRun;
use lootsmith_core::model::Formula;
use lootsmith_core::plan::Site;
use lootsmith_core::script::{AnsweredFact, Context, Holdings};
use lootsmith_core::{Fault, Scenario, player};
use lootsmith_diagnostics::Code as DiagnosticCode;

use super::Search;
use super::budget::COST_OF_A_POINT;
use super::pieces::{Code, Piece};
use super::places::Route;
use super::trial::Trial;

/// What code can read in a trial.
struct Surroundings {
    context: Arc<Context>,
    holdings: Arc<Holdings>,
}

impl Search<'_> {
    pub(super) fn run_alone(&mut self, piece: &Piece<'_>, trial: &Trial) -> DryRun {
        let mut dry_run = DryRun::default();
        match piece.code {
            Code::When(formula) => dry_run.add(self.test(formula, trial, &mut Vec::new()).err().as_deref()),
            Code::Number { formula, limit, .. } => {
                dry_run.add(self.check_number(formula, limit, trial).err().as_deref());
            }
            Code::Amount { formula, key, most } => {
                return self.run_site(&Site::Amount { formula: formula.clone(), key, most }, trial);
            }
            Code::Property { formula, property } => {
                return self.run_site(&Site::Property { formula: formula.clone(), property }, trial);
            }
            Code::Script(call) => {
                // A script may be slow, and its faults are at the same places whichever row names it.
                let key = trial.command(self.model, None);
                if let Some(known) = self.runs.get(&key) {
                    return known.clone();
                }
                dry_run = self.run_site(&Site::Script(call.clone()), trial);
                self.runs.insert(key, dry_run.clone());
            }
            Code::Hook(_) | Code::Weights(_) => {}
        }
        dry_run
    }

    pub(super) fn run_site(&mut self, site: &Site, trial: &Trial) -> DryRun {
        let Surroundings { context, holdings } = self.surroundings(trial);
        let dry_run = DryRun::of_site(&context, &holdings, site, self.budget.most_runs());
        self.budget.spend(dry_run.steps);
        dry_run
    }

    /// Whether every `when` and `require_luck` on the route is open. The player gets what a closed one asks for.
    pub(super) fn open_gates(&mut self, piece: &Piece<'_>, route: &Route<'_>, trial: &mut Trial) -> bool {
        let own_gates = usize::from(matches!(piece.code, Code::When(_)));
        for row in route.rows.iter().skip(own_gates) {
            if let Some(when) = &row.rules().when {
                let mut asked = Vec::new();
                while self.test(when, trial, &mut asked) != Ok(true) {
                    if !self.budget.allows_more() || !trial.give(self.model, &asked) {
                        return false;
                    }
                }
            }
            if let Some(needed) = row.require_luck
                && self.surroundings(trial).context.luck < needed.value
            {
                return false;
            }
        }
        true
    }

    fn test(
        &mut self,
        when: &Formula,
        trial: &Trial,
        asked: &mut Vec<AnsweredFact>,
    ) -> Result<bool, Box<Fault>> {
        let Surroundings { context, holdings } = self.surroundings(trial);
        let result = context.test(when, &holdings, asked);
        self.budget.spend(context.take_operations());
        result
    }

    fn check_number(&mut self, formula: &Formula, limit: f64, trial: &Trial) -> Result<(), Box<Fault>> {
        let Surroundings { context, holdings } = self.surroundings(trial);
        let result = context.evaluate(formula, &holdings, &mut Vec::new());
        self.budget.spend(context.take_operations());
        if result?.number().is_some_and(|number| number.is_finite() && number < limit) {
            return Ok(());
        }
        // Users see the fault that binding gives, so this one needs only its place.
        Err(Fault::new(DiagnosticCode::FormulaResult, formula.origin, ""))
    }

    fn surroundings(&mut self, trial: &Trial) -> Surroundings {
        let model = self.model;
        let scenario = trial.scenario(model);
        let Scenario { inputs, player, .. } = &scenario;
        let statuses = player.active_statuses(model, scenario.now());
        let holdings = Holdings::new(model, player, &statuses);
        let luck = player::luck(model, inputs.luck(), &statuses, trial.event);
        let new = || Context::new(model, None, luck, inputs, &holdings, &mut Vec::new());
        let context = self.contexts.entry(format!("{luck}{}", trial.flags(model))).or_insert_with(new);
        self.budget.spend_for_all(context.take_operations());
        self.budget.spend(COST_OF_A_POINT + model.inputs.len() as u64 / 4);
        Surroundings { context: context.in_event(trial.event), holdings }
    }
}
