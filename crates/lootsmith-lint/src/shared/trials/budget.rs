//! Shares the work out among the pieces of code. It is counted in steps of about one Rhai operation and not in time,
//! so `check` says the same on every machine.

use lootsmith_core::Model;

use super::pieces::{Code, Piece};

pub const COST_OF_LISTING_POINTS: u64 = 200;
pub const COST_OF_A_POINT: u64 = 20;
pub const COST_OF_A_BOUND_ROW: u64 = 5;

/// Every pack gets this, and more for its scripts and values, so the work grows in proportion to the pack.
const BASE_STEPS: u64 = 1_000_000;
const STEPS_PER_SCRIPT: u64 = 800;
const STEPS_PER_VALUE: u64 = 300;
/// A small pack does not use its whole budget, so that it loads at once.
const LARGEST_SHARE: u64 = 40_000;
/// Each piece runs at this many points whatever its share, unless that takes more than [`LARGEST_SHARE`].
const FEWEST_POINTS: usize = 3;
const MOST_POINTS: usize = 150;
const STEPS_PER_POINT: u64 = 200;
const MOST_RUNS: usize = 24;
/// Code that draws gets another run at each point for this many steps of its share.
const STEPS_PER_RUN: u64 = 1_000;
const STEPS_TO_CONFIRM: u64 = 100_000;

pub struct Budget {
    left: u64,
    groups_left: u64,
    /// Of the current group.
    share: u64,
    /// What the current task has spent, and may spend.
    spent: u64,
    limit: u64,
    is_first_of_group: bool,
}

impl Budget {
    pub fn new(model: &Model, groups: &[Vec<Piece<'_>>]) -> Self {
        let scripts = groups.iter().filter(|group| matches!(group[0].code, Code::Script(_) | Code::Hook(_)));
        let for_scripts = STEPS_PER_SCRIPT * scripts.count() as u64;
        let for_values = STEPS_PER_VALUE * model.values.len() as u64;
        Self {
            left: BASE_STEPS + for_scripts + for_values,
            groups_left: groups.len() as u64,
            share: LARGEST_SHARE,
            spent: 0,
            limit: 0,
            is_first_of_group: true,
        }
    }

    /// Gives the next group an equal share of what is left. False if nothing is left.
    pub fn start_group(&mut self) -> bool {
        self.share = (self.left / self.groups_left.max(1)).min(LARGEST_SHARE);
        self.groups_left -= 1;
        self.spent = 0;
        self.limit = self.share;
        self.is_first_of_group = true;
        self.left > 0
    }

    /// The first piece of a group is always confirmed, since finding an endless loop may have used up the budget.
    pub fn start_confirming(&mut self) -> bool {
        self.spent = 0;
        self.limit = STEPS_TO_CONFIRM;
        std::mem::take(&mut self.is_first_of_group) || self.left > 0
    }

    pub fn most_points(&self) -> usize {
        ((self.share / STEPS_PER_POINT) as usize).clamp(FEWEST_POINTS, MOST_POINTS)
    }

    /// How often to run code that draws, at one point.
    pub fn most_runs(&self) -> usize {
        ((self.share / STEPS_PER_RUN) as usize).clamp(2, MOST_RUNS)
    }

    pub fn allows_point(&self, tried: usize) -> bool {
        let is_owed = tried < FEWEST_POINTS && self.spent < LARGEST_SHARE;
        tried == 0 || (self.left > 0 && (self.allows_more() || is_owed))
    }

    pub fn allows_more(&self) -> bool {
        self.spent < self.limit
    }

    pub fn spend(&mut self, steps: u64) {
        self.spent += steps;
        self.left = self.left.saturating_sub(steps);
    }

    /// For work that later pieces use too. It counts against the current task only once nothing else is left.
    pub fn spend_for_all(&mut self, steps: u64) {
        self.spent += steps.saturating_sub(self.left);
        self.left = self.left.saturating_sub(steps);
    }
}
