//! Prints the versions of a world's pack, for a person.

use lootsmith_core::odds::caveats::Caveat;
use lootsmith_world::answers::HistoryAnswer;

use crate::failure::Outcome;
use crate::output::{Out, changes};

pub fn human(answer: &HistoryAnswer, out: &mut Out) -> Outcome {
    for (index, version) in answer.versions.iter().enumerate() {
        out.heading(format!(
            "{}  pack {}, from event {}",
            version.time,
            version.version,
            version.after_event + 1
        ))?;
        if index > 0 {
            changes::print_diff(&version.diff, &version.coefficients, out)?;
            // The notes have no hints about flags, because `history` takes no inputs.
            changes::print_caveats(&version.diff, &version.caveats, Caveat::to_string, out)?;
        }
    }
    Ok(())
}
