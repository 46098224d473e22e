//! Finds the number in a pack that gives an item a wanted rate. Nothing here writes to the disk.
//!
//! | File | Job |
//! |---|---|
//! | `rows`, `choice`, `suggestions` | Name the rows of the table, and decide which numbers to vary. |
//! | `edits`, `trials` | Load the pack with other numbers, and compute the rate. |
//! | `search` | Decides which numbers to try. |
//! | `scaling` | Finds how a Minecraft pool could come nearer. |
//! | `refusal`, `answer` | What comes out. |

mod answer;
mod choice;
mod edits;
mod refusal;
mod rows;
mod scaling;
mod search;
mod suggestions;
mod trials;

use std::sync::Arc;

use lootsmith_core::model::Pattern;
use lootsmith_core::odds::{Answer, Question, Rate};
use lootsmith_diagnostics::Edit;
use lootsmith_diagnostics::wording::{number, one_in, percent};
use lootsmith_format::editable::{Domain, Steps};
use lootsmith_load::Loaded;

pub use answer::{NumberChange, TuneAnswer};
pub use refusal::{Choice, Range, Refusal};
pub use scaling::ScaledPool;

use crate::check::FixedFile;
use choice::{Chooser, Varied};
use rows::Rows;
use search::{Found, Point, Search, is_near_enough};
use trials::Trials;

#[derive(Clone, Copy)]
pub struct Tune<'a> {
    pub pack: &'a Arc<Loaded>,
    /// About that pack.
    pub question: Question<'a>,
    pub pattern: &'a Pattern,
    pub target: Target,
    /// The names of the numbers to vary. They all get the same new value.
    pub vary: &'a [String],
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Chance(f64),
    Mean(f64),
}

pub struct Tuning {
    /// Empty if the pack is as near as it can be.
    pub changes: Vec<NumberChange>,
    /// The number before it was made short.
    pub solution: Option<f64>,
    pub before: Rate,
    pub after: Answer<Rate>,
    /// False if the number must be whole, and the nearest is more than 0.1% off.
    pub is_near_enough: bool,
    pub scaled_pool: Option<ScaledPool>,
    /// With the changes.
    pub pack: Arc<Loaded>,
    /// The error says why they must not be written.
    pub files: Result<Vec<FixedFile>, String>,
}

impl Target {
    pub fn value(self) -> f64 {
        match self {
            Self::Chance(value) | Self::Mean(value) => value,
        }
    }

    pub fn figure_of(self, rate: Rate) -> f64 {
        match self {
            Self::Chance(_) => rate.chance,
            Self::Mean(_) => rate.mean,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Chance(_) => "chance",
            Self::Mean(_) => "mean",
        }
    }

    /// A figure of the target's kind, for people.
    pub fn show(self, figure: f64) -> String {
        match self {
            Self::Chance(_) if figure > 0.0 && figure < 0.2 => {
                format!("{} (1 in {})", percent(figure), one_in(figure))
            }
            Self::Chance(_) => percent(figure),
            Self::Mean(_) => number(figure),
        }
    }

    fn check(self) -> Result<(), Refusal> {
        let problem = match self {
            Self::Chance(chance) if !(0.0..=1.0).contains(&chance) => {
                format!("a chance is from 0 to 1, and {chance} is not")
            }
            Self::Mean(mean) if !(0.0..=f64::MAX).contains(&mean) => {
                format!("a mean is a number from 0, and {mean} is not")
            }
            _ => return Ok(()),
        };
        Err(Refusal::unclear(problem))
    }
}

impl Tune<'_> {
    pub fn solve(&self) -> Result<Tuning, Refusal> {
        self.target.check()?;
        let rows = Rows::new(&self.question);
        let chooser =
            Chooser { pack: self.pack, question: &self.question, pattern: self.pattern, rows: &rows };
        let attempts = self.attempts(&chooser)?;
        let mut trials = Trials::new(self).map_err(|_| Refusal::too_large())?;
        if !trials.before.faults.is_empty() {
            return Err(Refusal::EventsFail(trials.before.faults));
        }
        if is_near_enough(self.target.figure_of(trials.before.value), self.target.value()) {
            return self.finish(&mut trials, &[], 0.0);
        }

        let mut first_refusal = None;
        for varied in &attempts {
            match self.solve_for(varied, &chooser, &mut trials) {
                Err(refusal) if refusal.found_no_effect() => first_refusal = first_refusal.or(Some(refusal)),
                Err(Refusal::OutOfReach { problem, range }) => {
                    return Err(Refusal::out_of_reach(
                        problem + chooser.other_numbers_hint(varied).as_str(),
                        range,
                    ));
                }
                result => return result,
            }
        }
        Err(first_refusal.unwrap_or_else(Refusal::too_large))
    }

    /// Each is some numbers to vary together. The first that has an effect is meant.
    fn attempts(&self, chooser: &Chooser<'_>) -> Result<Vec<Vec<Varied>>, Refusal> {
        let alone = |candidates: Vec<Varied>| candidates.into_iter().map(|varied| vec![varied]).collect();
        let attempts: Vec<_> = match self.vary {
            [] => alone(chooser.by_default()?),
            [only] => alone(chooser.by_name(only)?),
            several => {
                let mut together = Vec::new();
                for name in several {
                    together.extend(chooser.by_name(name)?.into_iter().next());
                }
                vec![together]
            }
        };
        Ok(attempts.into_iter().map(|varied| chooser.with_shared_pity(varied)).collect())
    }

    fn solve_for(
        &self,
        varied: &[Varied],
        chooser: &Chooser<'_>,
        trials: &mut Trials<'_>,
    ) -> Result<Tuning, Refusal> {
        let domain =
            varied.iter().fold(Domain::ANY, |domain, varied| domain.shared_with(varied.number.domain));
        let mut found = self.search(varied, domain, trials);
        if domain.steps == Steps::WholeIfPossible && !matches!(found, Ok(Found::Shortest { .. })) {
            match self.search(varied, Domain { steps: Steps::Any, ..domain }, trials) {
                better @ Ok(Found::Shortest { .. }) => found = better,
                wider if found.is_err() => found = wider,
                _ => {}
            }
        }
        match found? {
            Found::Shortest { shortest, solution } => {
                Ok(Tuning { solution, ..self.finish(trials, varied, shortest)? })
            }
            Found::NearestWhole(number) => {
                let mut tuning = self.finish(trials, varied, number)?;
                if let [only] = varied {
                    let nearest = Point { number, figure: self.target.figure_of(tuning.after.value) };
                    tuning.scaled_pool = scaling::scale_pool(chooser, trials, only, nearest, self.target);
                }
                Ok(tuning)
            }
        }
    }

    fn search(&self, varied: &[Varied], domain: Domain, trials: &mut Trials<'_>) -> Result<Found, Refusal> {
        let first = &varied[0].number;
        let number = first.value.clamp(domain.min, domain.max);
        let mut figure = self.target.figure_of(trials.before.value);
        let mut figure_at = |value| trials.figure(&edits_for(varied, value));
        if varied.iter().any(|other| other.number.value != number) {
            figure = figure_at(number).map_err(|obstacle| Refusal::blocked(varied, &obstacle))?;
        }
        let start = Point { number, figure };
        let mut search =
            Search::new(&mut figure_at, domain, first.place.notation, start, self.target.value());
        search.run().map_err(|miss| Refusal::missed(self, varied, &search, &miss))
    }

    fn finish(&self, trials: &mut Trials<'_>, varied: &[Varied], value: f64) -> Result<Tuning, Refusal> {
        let changed: Vec<_> = varied.iter().filter(|varied| varied.number.value != value).cloned().collect();
        let edits = edits_for(&changed, value);
        let (pack, after) = if edits.is_empty() {
            (self.pack.clone(), trials.before.clone())
        } else {
            let trial = trials.run(&edits).map_err(|obstacle| Refusal::blocked(varied, &obstacle))?;
            (trial.pack, trial.rate)
        };
        let files = match edits.iter().find(|edit| !edits::is_in_last_pack(self.pack, edit.span)) {
            Some(edit) => Err(refusal::in_base_pack(self.pack, edit.span)),
            None => Ok(edits::edited_files(self.pack, &edits)),
        };
        Ok(Tuning {
            changes: changed
                .iter()
                .map(|varied| NumberChange::new(varied, value, &self.pack.sources))
                .collect(),
            solution: None,
            before: trials.before.value,
            is_near_enough: is_near_enough(self.target.figure_of(after.value), self.target.value()),
            after,
            scaled_pool: None,
            pack,
            files,
        })
    }
}

fn edits_for(varied: &[Varied], value: f64) -> Vec<Edit> {
    varied.iter().map(|varied| varied.number.place.edit(value)).collect()
}
