//! The combat model that `balance` is asked about, and its solution.

use lootsmith_combat::{NamedNumber, Solution, pin};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_format::Checked;
use lootsmith_format_native::combat;
use lootsmith_source::File;

use super::error::BalanceError;
use super::parse;

pub struct CombatModel<'a> {
    pub file: &'a File,
    /// The result of checking `file`, alone or as a part of its own pack.
    pub checked: &'a Checked,
    /// The pack whose items and tables are priced.
    pub pack: Option<&'a Checked>,
}

pub(super) struct Solved<'a> {
    pub unpinned: &'a Solution,
    pub pins: Vec<NamedNumber>,
    /// With all pins in place.
    pub solution: Solution,
}

impl<'a> CombatModel<'a> {
    /// The diagnostics of the model's file, without those of the rest of its pack.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let sources = &self.checked.sources;
        let is_in_file = |diagnostic: &&Diagnostic| sources.text(diagnostic.span).path == self.file.path;
        self.checked.diagnostics.iter().filter(is_in_file).cloned().collect()
    }

    /// Fails if the model or the pack has errors.
    pub(super) fn solve(&self, pins: &[String]) -> Result<Solved<'a>, BalanceError<'a>> {
        refuse_errors(self.checked)?;
        if let Some(pack) = self.pack {
            refuse_errors(pack)?;
        }
        let unpinned = combat::solution(self.checked).ok_or(BalanceError::NoModel)?;
        let wrong_pin = |problem: String| BalanceError::usage("--pin", &problem);
        let pins = parse::named_numbers(pins).map_err(wrong_pin)?;
        let solution = pin::solve_around(unpinned, &pins).map_err(wrong_pin)?;
        Ok(Solved { unpinned, pins, solution })
    }
}

fn refuse_errors(checked: &Checked) -> Result<(), BalanceError<'_>> {
    if checked.has_errors() {
        let diagnostics = checked.diagnostics.clone();
        return Err(BalanceError::Invalid { diagnostics, sources: &checked.sources });
    }
    Ok(())
}
