//! `watch`: checks and tests a pack after each save, and shows what changed.

mod print;

use std::path::PathBuf;
use std::sync::Arc;

use lootsmith_answers::loot::TestAnswer;
use lootsmith_answers::loot::diff::PackVersion;
use lootsmith_answers::loot::watch::{AcceptedLoad, WatchAnswer};
use lootsmith_core::Scenario;
use lootsmith_core::analysis::diff::Followers;
use lootsmith_load::{Loaded, ReadError, Watcher};

use crate::failure::Outcome;
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::format::Format;
use crate::output::progress::with_progress;
use crate::output::{Out, note};

#[derive(clap::Args)]
pub struct Watch {
    /// The pack
    path: Option<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

/// A version of the pack that has no errors.
struct ValidVersion {
    pack: Arc<Loaded>,
    scenario: Scenario,
}

impl ValidVersion {
    fn as_pack_version(&self) -> PackVersion<'_> {
        PackVersion { pack: &self.pack, scenario: &self.scenario }
    }
}

impl Watch {
    pub fn run(self, out: &mut Out) -> Outcome {
        let watcher = Watcher::new(self.pack.loader(self.path.as_deref()));
        let mut in_use: Option<ValidVersion> = None;
        for (index, load) in watcher.enumerate() {
            let is_first = index == 0;
            if !is_first && self.format == Format::Human {
                out.line("")?;
            }
            let pack_in_use = in_use.as_ref().map(|version| &*version.pack);
            match load {
                Err(error) if is_first => return Err(error.into()),
                Err(error) => self.report_unreadable(&error, pack_in_use, out)?,
                Ok(pack) if pack.has_errors() => self.report_rejected(&pack, pack_in_use, out)?,
                Ok(pack) => {
                    if is_first {
                        // A flag that does not fit is an error at the start. After a save it is only a note.
                        self.scenario.scenario(&pack.model)?;
                    }
                    let (scenario, notes) = self.scenario.with_notes(&pack.model);
                    for text in notes {
                        note(format!("note: {text}"));
                    }
                    let new = ValidVersion { pack, scenario };
                    self.report_loaded(in_use.as_ref(), &new, out)?;
                    in_use = Some(new);
                }
            }
            out.flush()?;
            if is_first && self.format == Format::Human {
                note("Watching for saves. Ctrl-C ends it.");
            }
        }
        Ok(())
    }

    /// The tests run last, so that the odds can use every core.
    fn report_loaded(&self, old: Option<&ValidVersion>, new: &ValidVersion, out: &mut Out) -> Outcome {
        let pack = &*new.pack;
        let followers = match self.format {
            Format::Human => Followers::Named { except: None },
            Format::Json => Followers::Compared,
        };
        let load = with_progress(|allowance| match old {
            Some(old) => {
                AcceptedLoad::later(old.as_pack_version(), new.as_pack_version(), followers, allowance)
            }
            None => AcceptedLoad::first(pack, &new.scenario, allowance),
        });
        match self.format {
            Format::Human => {
                print::loaded(pack, &load, out)?;
                out.flush()?;
                print::tests(&TestAnswer::compute(pack), pack, out)
            }
            Format::Json => out.json(&WatchAnswer::loaded(pack, load, TestAnswer::compute(pack))),
        }
    }

    fn report_rejected(&self, pack: &Loaded, in_use: Option<&Loaded>, out: &mut Out) -> Outcome {
        match self.format {
            Format::Human => {
                print::rejected(pack, in_use, out)?;
                crate::output::diagnostics::note_keep_going(pack, out)
            }
            Format::Json => out.json(&WatchAnswer::rejected(pack, in_use)),
        }
    }

    fn report_unreadable(&self, error: &ReadError, in_use: Option<&Loaded>, out: &mut Out) -> Outcome {
        match self.format {
            Format::Human => print::rejection(&error.to_string(), in_use, out),
            Format::Json => out.json(&WatchAnswer::unreadable(error, in_use)),
        }
    }
}
