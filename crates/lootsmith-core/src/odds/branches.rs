//! The branches of a script or of a weighted group, with their chances, for code that translates a plan.

use std::sync::Arc;

use super::budget::Budget;
use super::explore::Exploration;
use super::gated::{EqualRows, average_shares};
use super::{Allowance, Calculator, Effort};
use crate::model::Instance;
use crate::plan::shares::unclaimed;
use crate::plan::{Plan, PlanNode, SiteId};
use crate::script::Holdings;

/// All its work together may take as long as one question. It is for a player who has nothing.
pub struct Branches<'a> {
    calculator: &'a Calculator,
    budget: Budget,
    holdings: Arc<Holdings>,
}

impl<'a> Branches<'a> {
    pub fn new(calculator: &'a Calculator) -> Self {
        let allowance = Allowance::default();
        let mut budget = Budget::new(Effort::Full, allowance.next_share(), &allowance);
        budget.has_free_reuse = true;
        Self { calculator, budget, holdings: Arc::default() }
    }

    /// `drops` is what a hook is given.
    pub fn of_site(&self, plan: &Plan, site: SiteId, drops: &[Instance]) -> Arc<Exploration> {
        let entry = plan.sites[site].entry(drops);
        self.calculator.scripts.explore(&plan.context, &self.holdings, entry, &self.budget)
    }

    /// A weight for each of these open rows without pity, and last one for no row. `None` if it is too much work.
    ///
    /// If no row has a `chance`, they keep their own weights.
    pub fn of_weighted_rows(&self, rows: &[&PlanNode], out_of: Option<f64>) -> Option<Vec<f64>> {
        let mut weights: Vec<_> = rows.iter().map(|row| row.weight).collect();
        if rows.iter().all(|row| row.chance >= 1.0) {
            let total: f64 = weights.iter().sum();
            weights.push(if total > 0.0 { unclaimed(total, out_of) } else { 1.0 });
            return Some(weights);
        }
        let alone =
            |row: &&PlanNode| EqualRows { weight: row.weight, chance: row.chance, pity: None, count: 1 };
        average_shares(&rows.iter().map(alone).collect::<Vec<_>>(), out_of, &self.budget).ok()
    }
}
