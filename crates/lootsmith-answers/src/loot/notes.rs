//! Caveats as the command line words them, with hints about its flags.
//!
//! This wording is here because the JSON of `odds` and `simulate` has it, in `notes`.

use lootsmith_core::model::Reach;
use lootsmith_core::odds::caveats::{Caveat, LongRunChange};
use lootsmith_core::odds::{Horizon, Question};

const LONG_RUN_HINT: &str = "(lootsmith odds --long-run)";

pub fn note(caveat: &Caveat) -> String {
    match caveat {
        Caveat::LongRunDiffers(_) => format!("{caveat} {LONG_RUN_HINT}"),
        Caveat::NothingDrops => format!("{caveat}; roll --trace names the conditions that fail"),
        Caveat::TimedPatchesLeftOut => {
            "timed patches change this table, and apply only with --at TIME".to_owned()
        }
        Caveat::TimedPatchesHeld { .. } => {
            "timed patches are taken as they stand at --at, for all events".to_owned()
        }
        Caveat::UntestedInputValue(_) | Caveat::LimitsMayBePassed | Caveat::UnknownContent { .. } => {
            caveat.to_string()
        }
    }
}

/// The caveat's entry in the JSON field `notes`, if it has one.
///
/// That field must stay as the first release wrote it. So it lacks some caveats, and has one older wording.
pub(super) fn json_note(caveat: &Caveat, question: &Question<'_>) -> Option<String> {
    match caveat {
        Caveat::LongRunDiffers(difference) if difference.change == LongRunChange::TooLarge => {
            let subject = difference.subject();
            let causes = difference.causes();
            Some(format!("{subject}; {causes} make the long run differ {LONG_RUN_HINT}"))
        }
        Caveat::NothingDrops if question.horizon != Horizon::Event => None,
        Caveat::TimedPatchesLeftOut | Caveat::TimedPatchesHeld { .. }
            if !reaches_timed_patch_without_statuses(question) =>
        {
            None
        }
        _ => Some(note(caveat)),
    }
}

fn reaches_timed_patch_without_statuses(question: &Question<'_>) -> bool {
    let reach = Reach::of(question.model, [question.table]);
    reach.tables.iter().any(|table| !question.model.tables[*table].timed.is_empty())
}
