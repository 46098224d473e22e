//! Prints the versions of a world's pack, for a person.

use lootsmith_world::answers::{HistoryAnswer, PlayedVersion};

use crate::failure::Outcome;
use crate::output::caveats::Notes;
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
            changes::print_diff(&version.diff, out)?;
            print_caveats(version, out)?;
        }
    }
    Ok(())
}

/// The notes have no hints about flags, because `history` takes no inputs.
fn print_caveats(version: &PlayedVersion, out: &mut Out) -> Outcome {
    let mut notes = Notes::default();
    for entry in &version.caveats {
        if version.diff.changes.iter().any(|change| change.table == entry.table) {
            notes.add(&entry.table, entry.caveat.message.clone());
        }
    }
    notes.print(out)
}
