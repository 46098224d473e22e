//! A plan that a roller keeps, with the conditions under which it can be used again.

use std::sync::Arc;

use super::pick::Pick;
use super::runner::Runner;
use crate::model::{Model, TableId};
use crate::plan::{BindInputs, Plan};
use crate::player::ActiveStatus;

pub(super) struct CachedPlan {
    pub runner: Box<Runner>,
    pub pick: Option<Pick>,
    /// Whether an input was set since the plan was last used. If not, the inputs need no comparing.
    pub inputs_changed: bool,
    statuses: Vec<ActiveStatus>,
    /// How many of the model's patch times had passed.
    patch_times_passed: usize,
}

impl CachedPlan {
    pub fn bind(
        model: &Arc<Model>,
        table: TableId,
        given: BindInputs<'_>,
        patch_times_passed: usize,
    ) -> Self {
        let runner = Box::new(Runner::new(Arc::new(Plan::bind(model, table, given))));
        let pick = Pick::of(&runner.plan);
        Self { runner, pick, inputs_changed: false, statuses: given.statuses.to_vec(), patch_times_passed }
    }

    /// Whether binding again would give the same plan.
    #[inline]
    pub fn fits(&self, model: &Model, given: &BindInputs<'_>, patch_times_passed: usize) -> bool {
        let plan = &self.runner.plan;
        self.patch_times_passed == patch_times_passed
            && self.statuses.len() == given.statuses.len()
            && self.statuses.iter().zip(given.statuses).all(|(cached, active)| cached == active)
            && (!self.inputs_changed || plan.context.inputs == *given.inputs)
            && plan
                .facts
                .iter()
                .all(|asked| asked.fact.of(model, given.player, given.statuses) == asked.answer)
    }

    /// What binding it cost, in the units of the roller's effort.
    pub fn binding_effort(&self) -> u64 {
        let plan = &self.runner.plan;
        200 + 10 * plan.nodes.len() as u64 + 80 * plan.formula_count() as u64
    }
}
