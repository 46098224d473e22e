//! The kinds of caveat, with their names and messages.

use std::fmt;
use std::sync::Arc;

use lootsmith_diagnostics::wording::{grouped, percent};
use lootsmith_diagnostics::{Help, Span, quoted};

use crate::model::{Time, time};
use crate::odds::Rate;

const MOST_NAMED_FILES: usize = 3;

/// A reason why an answer may not be what its reader expects.
///
/// `Display` gives a message for people. It starts in lower case, has no full stop, and names no command-line flag.
#[derive(Clone, Debug, PartialEq)]
pub enum Caveat {
    /// The answer is about one event, and later events have other odds, or may have.
    LongRunDiffers(LongRunDifference),
    /// An input has a value that no condition tests for. It is probably a typo.
    UntestedInputValue(UntestedValue),
    /// Nothing drops. The pack does not declare its inputs, so their defaults may not fit the table.
    NothingDrops,
    /// The question gives no time, so timed patches do not apply.
    TimedPatchesLeftOut,
    /// The answer is about many events, and no timed patch starts or ends during them.
    TimedPatchesHeld { at: Time },
    /// An event may fail on the limit for rolls or for a stack. The odds assume that there is no limit.
    LimitsMayBePassed,
    /// The answer is about many events, but all the items must drop in the same one.
    AllInOneEvent,
    /// A pattern tests for a text that no stack gets. It is probably a typo.
    TextNeverGiven { property: String, text: Arc<str>, help: Help },
    /// The table is made for `with`. It gives properties, and drops nothing by itself.
    OnlyProperties,
    /// The game does not load these files or folders, so the answer leaves them out.
    FilesLeftOut(Vec<Arc<str>>),
    /// The files do not show whether this is true, and the answer takes it to be.
    Assumption(&'static str),
    /// This share of the sampled players had not reached a goal after this many events or more.
    PlayersUnfinished { share: f64, events: u64 },
    /// The files do not say what this content does, so the answer leaves it out.
    UnknownContent { what: Arc<str>, origin: Span },
}

#[derive(Clone, Debug, PartialEq)]
pub struct LongRunDifference {
    pub change: LongRunChange,
    /// Whether the question starts from a player with no items, statuses or pity.
    pub is_fresh_player: bool,
    /// Whether a script or formula of the table reads the player's state, such as owned items.
    pub reads_player: bool,
    pub has_deck: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LongRunChange {
    /// The item or pattern that was asked about, if it changes. Otherwise, the item that changes by the largest share.
    Largest(RateChange),
    /// The long run is too large to compute quickly. It may be the same as the first event.
    TooLarge,
    /// The long run was not computed. It may be the same as the first event.
    NotCompared,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RateChange {
    pub item: String,
    pub first_event: Rate,
    pub long_run: Rate,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UntestedValue {
    pub input: String,
    pub value: Arc<str>,
    /// A similar value, or else a list of the values that are tested.
    pub help: Help,
}

impl Caveat {
    /// The name for programs. These names are promised, and must never change.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::LongRunDiffers(_) => "long_run_differs",
            Self::UntestedInputValue(_) => "untested_input_value",
            Self::NothingDrops => "nothing_drops",
            Self::TimedPatchesLeftOut => "timed_patches_left_out",
            Self::TimedPatchesHeld { .. } => "timed_patches_held",
            Self::LimitsMayBePassed => "limits_may_be_passed",
            Self::AllInOneEvent => "all_in_one_event",
            Self::TextNeverGiven { .. } => "text_never_given",
            Self::OnlyProperties => "only_properties",
            Self::FilesLeftOut(_) => "files_left_out",
            Self::Assumption(_) => "assumption",
            Self::PlayersUnfinished { .. } => "players_unfinished",
            Self::UnknownContent { .. } => "unknown_content",
        }
    }

    /// Whether this is [`Self::LongRunDiffers`]. An answer that also gives the long run can leave that one out.
    pub fn is_about_long_run(&self) -> bool {
        matches!(self, Self::LongRunDiffers(_))
    }

    /// Every answer about the pack has such a caveat, so output about many tables says it once.
    pub fn is_about_whole_pack(&self) -> bool {
        matches!(self, Self::FilesLeftOut(_))
    }

    /// Output that marks its figures as `partial` needs no note about such a caveat.
    pub fn is_unknown_content(&self) -> bool {
        matches!(self, Self::UnknownContent { .. })
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LongRunDiffers(difference) => difference.fmt(out),
            Self::UntestedInputValue(UntestedValue { input, value, help }) => {
                write!(out, "no loaded table asks for {input} = \"{value}\", so it matches nothing; {help}")
            }
            Self::NothingDrops => out.write_str("nothing drops at these inputs, so you may need to set one"),
            Self::TimedPatchesLeftOut => {
                out.write_str("these odds do not include timed patches, which can change them")
            }
            Self::TimedPatchesHeld { at } => {
                write!(out, "these odds assume that no timed patch starts or ends after {}", time::show(*at))
            }
            Self::LimitsMayBePassed => out.write_str(
                "an event here can pass the limit on rolls or on a stack, and then fails; \
                 these figures assume no limit",
            ),
            Self::AllInOneEvent => out.write_str(
                "the chance of all the items means that one event drops them together, \
                 not that a player gathers them over several events",
            ),
            Self::TextNeverGiven { property, text, help } => {
                write!(out, "no row gives {property} the text {}; {help}", quoted(text))
            }
            Self::OnlyProperties => out.write_str(
                "this table only gives properties, so ask about a table that rolls it under \"with\"",
            ),
            Self::FilesLeftOut(files) => {
                let named = files[..files.len().min(MOST_NAMED_FILES)].join(", ");
                write!(out, "left out, because the game does not load them: {named}")?;
                match files.len().saturating_sub(MOST_NAMED_FILES) {
                    0 => Ok(()),
                    more => write!(out, " and {more} more"),
                }
            }
            Self::Assumption(assumed) => write!(out, "these odds assume that {assumed}"),
            Self::PlayersUnfinished { share, events } => write!(
                out,
                "{} of the sampled players were not done after {} events; \
                 they count as never done, but may only need longer",
                percent(*share),
                grouped(*events)
            ),
            Self::UnknownContent { what, .. } => {
                write!(out, "this cannot be known from the files: {what}")
            }
        }
    }
}

impl LongRunDifference {
    /// The first part of the message, which says whose figures the answer has.
    fn subject(&self) -> &'static str {
        if self.is_fresh_player {
            "these are a fresh player's figures"
        } else {
            "these are the figures of this player's next event"
        }
    }

    /// What can change later events, in words.
    fn causes(&self) -> &'static str {
        match (self.reads_player, self.has_deck) {
            (true, true) => "owned items, decks, pity, once or statuses",
            (true, false) => "owned items, pity, once or statuses",
            (false, true) => "decks, pity, once or statuses",
            (false, false) => "pity, once or statuses",
        }
    }
}

impl fmt::Display for LongRunDifference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}; ", self.subject())?;
        let causes = self.causes();
        match &self.change {
            LongRunChange::Largest(change) if change.shows_in_percent() => {
                let from = percent(change.first_event.chance);
                let to = percent(change.long_run.chance);
                write!(
                    out,
                    "in the long run, {causes} change the chance of {} from {from} to {to}",
                    change.item
                )
            }
            LongRunChange::Largest(_) => write!(out, "{causes} make the long run differ"),
            LongRunChange::TooLarge | LongRunChange::NotCompared => {
                write!(out, "{causes} may make the long run differ")
            }
        }
    }
}

impl RateChange {
    fn shows_in_percent(&self) -> bool {
        percent(self.first_event.chance) != percent(self.long_run.chance)
    }
}
