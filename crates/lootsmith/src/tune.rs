//! Asks for the number that gives an item a wanted rate.

use lootsmith_answers::tune::{self, NumberChange, Refusal, Target, Tune};
use lootsmith_core::support::stack::with_enough_stack;
use lootsmith_source::Sources;

use crate::caveat::LazyCaveats;
use crate::error::{Error, ErrorKind};
use crate::estimate::Estimate;
use crate::odds::Rate;
use crate::pack::Pack;
use crate::query::{OddsQuery, pattern};

/// A search for the number that gives an item a wanted rate. It changes no file.
#[derive(Clone, Debug)]
#[must_use]
pub struct TuneQuery {
    odds: OddsQuery,
    item: String,
    vary: Vec<String>,
}

/// The edits that give a wanted rate.
#[derive(Clone, Debug)]
pub struct Tuning {
    edits: Vec<Edit>,
    rate: Rate,
    meets_target: bool,
    pack: Pack,
    files: Result<Vec<(String, Vec<u8>)>, Error>,
}

/// A new number in a file.
#[derive(Clone, Debug)]
pub struct Edit(NumberChange);

impl OddsQuery {
    /// Starts a search for the number that gives an item, or a pattern, a wanted rate in this question.
    pub fn tune(self, item: &str) -> TuneQuery {
        TuneQuery { odds: self, item: item.to_owned(), vary: Vec::new() }
    }
}

impl TuneQuery {
    /// Names the number to change: a key such as `ramp`, a row and its key, or one of the pack's `values`. Repeat it
    /// to give several the same number. By default it is the weight or chance of the one row that drops the item.
    pub fn vary(mut self, name: &str) -> Self {
        self.vary.push(name.to_owned());
        self
    }

    /// Finds the shortest number that gives this chance of at least one, within 0.1%.
    pub fn for_chance(&self, chance: f64) -> Result<Estimate<Tuning>, Error> {
        self.solve(Target::Chance(chance))
    }

    /// Finds the shortest number that gives this mean count, within 0.1%.
    pub fn for_mean(&self, mean: f64) -> Result<Estimate<Tuning>, Error> {
        self.solve(Target::Mean(mean))
    }

    fn solve(&self, target: Target) -> Result<Estimate<Tuning>, Error> {
        let query = self.odds.resolve()?;
        let pattern = pattern(&query.pack, &self.item)?;
        let tune = Tune {
            pack: &query.pack.0,
            question: query.question(),
            pattern: &pattern,
            target,
            vary: &self.vary,
        };
        let solve = || tune.solve().map(|tuning| (tune.caveats(&tuning), tuning));
        let solved = with_enough_stack(solve).map_err(Error::io)?;
        let (caveats, tuning) = solved.map_err(|refusal| error(&refusal, &query.pack.0.sources))?;
        let answer = tuning.after.with_value(Tuning::new(&tuning));
        Ok(Estimate::new(answer, LazyCaveats::new(move || caveats.clone()), &tuning.pack.sources))
    }
}

fn error(refusal: &Refusal, sources: &Sources) -> Error {
    match refusal {
        Refusal::Unclear { choices, .. } if !choices.is_empty() => {
            let names: Vec<_> = choices.iter().map(|choice| choice.vary.as_str()).collect();
            Error::argument(format!("{refusal}; vary one of {}", names.join(", ")))
        }
        Refusal::Unclear { .. } => Error::argument(refusal.to_string()),
        Refusal::OutOfReach { .. } => Error::new(ErrorKind::OutOfReach, refusal),
        Refusal::TooLarge { .. } => Error::new(ErrorKind::TooLarge, refusal),
        Refusal::EventsFail(faults) => Error::fault(&faults[0], sources),
    }
}

impl Tuning {
    fn new(tuning: &tune::Tuning) -> Self {
        let mut files = Vec::new();
        for file in tuning.files.iter().flatten() {
            files.push((
                file.original.path.clone(),
                file.original.encoding.encode(&file.fixed).unwrap_or_default(),
            ));
        }
        Self {
            edits: tuning.changes.iter().cloned().map(Edit).collect(),
            rate: Rate(tuning.after.value),
            meets_target: tuning.is_near_enough,
            pack: Pack(tuning.pack.clone()),
            files: tuning
                .files
                .as_ref()
                .map(|_| files)
                .map_err(|reason| Error::new(ErrorKind::Refused, reason)),
        }
    }

    /// There are none if nothing needs to change.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The item's odds with the edits.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// False if the number must be whole, and the nearest one is more than 0.1% off.
    pub fn meets_target(&self) -> bool {
        self.meets_target
    }

    /// The pack with the edits, in memory. Ask it what else has moved.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Each edited file's path in the last pack, with its new content. It fails if an edit is in a base pack.
    pub fn files(&self) -> Result<&[(String, Vec<u8>)], Error> {
        self.files.as_deref().map_err(Error::clone)
    }
}

impl Edit {
    /// The file's path in its pack.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The old number. It is the default if the file left the key out.
    pub fn before(&self) -> f64 {
        self.0.before.0
    }

    /// The new number.
    pub fn after(&self) -> f64 {
        self.0.after.0
    }
}
