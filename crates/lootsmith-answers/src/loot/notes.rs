//! Caveats as the command line words them, with hints about its flags.
//!
//! This wording is here because the JSON of `odds` and `simulate` has it, in `notes`.

use lootsmith_core::odds::caveats::Caveat;

const LONG_RUN_HINT: &str = "(lootsmith odds --long-run)";
const GATHERING_HINT: &str = "for gathering, ask lootsmith until";

pub fn note(caveat: &Caveat) -> String {
    match caveat {
        Caveat::LongRunDiffers(_) => format!("{caveat} {LONG_RUN_HINT}"),
        Caveat::NothingDrops => format!("{caveat}; roll --trace names the conditions that fail"),
        Caveat::TimedPatchesLeftOut => {
            "timed patches change this table, and apply only with --at TIME".to_owned()
        }
        Caveat::TimedPatchesHeld { .. } => {
            "these odds assume that no timed patch starts or ends after --at".to_owned()
        }
        Caveat::AllInOneEvent => format!("{caveat}; {GATHERING_HINT}"),
        Caveat::UntestedInputValue(_)
        | Caveat::TextNeverGiven { .. }
        | Caveat::OnlyProperties
        | Caveat::Assumption(_)
        | Caveat::PlayersUnfinished { .. }
        | Caveat::FilesLeftOut(_)
        | Caveat::LimitsMayBePassed
        | Caveat::UnknownContent { .. } => caveat.to_string(),
    }
}
