//! Computes the rate with other numbers. Each trial loads the edited files, so it sees just what saving them would give.

use std::sync::Arc;

use lootsmith_core::model::Pattern;
use lootsmith_core::odds::{Allowance, Answer, Question, Rate};
use lootsmith_diagnostics::Edit;
use lootsmith_format::Cache;
use lootsmith_load::Loaded;

use super::edits::load_edited;
use super::search::{Obstacle, TOLERANCE};
use super::{Target, Tune};

/// About a second. A trial may also take some times the work of the pack as it is.
const LEAST_STEPS: u64 = 400_000_000;
const MOST_GROWTH: u64 = 4;

pub(super) struct Trials<'a> {
    tune: &'a Tune<'a>,
    cache: Cache,
    steps: u64,
    /// For the pack as it is.
    pub before: Answer<Rate>,
}

pub(super) struct Trial {
    pub pack: Arc<Loaded>,
    pub rate: Answer<Rate>,
}

impl<'a> Trials<'a> {
    pub fn new(tune: &'a Tune<'a>) -> Result<Self, Obstacle> {
        let allowance = Allowance::default();
        let before = rate(tune.question.with_allowance(&allowance), tune.pattern, tune.target)?;
        let steps = LEAST_STEPS.max(MOST_GROWTH * allowance.steps_spent());
        Ok(Self { tune, cache: Cache::default(), steps, before })
    }

    pub fn run(&mut self, edits: &[Edit]) -> Result<Trial, Obstacle> {
        let pack = load_edited(self.tune.pack, edits, &mut self.cache).map_err(Obstacle::Fault)?;
        let Some((question, pattern)) = ask_again(self.tune, &pack) else {
            return Ok(Trial { rate: self.before.with_value(Rate::default()), pack });
        };
        let allowance = Allowance::default().part(self.steps);
        let rate = rate(question.with_allowance(&allowance), &pattern, self.tune.target)?;
        match rate.faults.first() {
            Some(fault) => Err(Obstacle::Fault(fault.message.clone())),
            None => Ok(Trial { pack, rate }),
        }
    }

    pub fn figure(&mut self, edits: &[Edit]) -> Result<f64, Obstacle> {
        Ok(self.tune.target.figure_of(self.run(edits)?.rate.value))
    }
}

/// The question and the pattern for an edited pack. `None` if its format has left out what no longer drops.
pub(super) fn ask_again<'a>(tune: &Tune<'a>, pack: &'a Loaded) -> Option<(Question<'a>, Pattern)> {
    let model = &pack.model;
    let table = model.tables.find(tune.question.model.tables.name(tune.question.table))?;
    let pattern = Pattern::parse(model, &tune.pattern.to_string()).ok()?;
    Some((Question { calculator: pack.calculator(), model, table, ..tune.question }, pattern))
}

/// What is unexplored must be far too little to decide whether the target is met.
fn rate(question: Question<'_>, pattern: &Pattern, target: Target) -> Result<Answer<Rate>, Obstacle> {
    let rate = question.computed_rate(pattern).map_err(|_| Obstacle::TooLarge)?;
    let is_accurate = rate.is_complete() || rate.error <= TOLERANCE / 100.0 * target.value().min(1.0);
    if is_accurate { Ok(rate) } else { Err(Obstacle::TooLarge) }
}
