//! What a reader of an answer must know, besides its method.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};

use lootsmith_core::odds::caveats::Caveat as EngineCaveat;
use lootsmith_core::support::stack::with_enough_stack;
use lootsmith_source::printable;

/// A reason why an answer may not be what its reader expects. It displays as its message, on one line.
#[derive(Clone, Debug)]
pub struct Caveat {
    kind: CaveatKind,
    code: &'static str,
    message: String,
}

/// The kinds of [`Caveat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaveatKind {
    /// The answer is about one event. Later events have other odds, or may have, as with pity or statuses.
    LongRunDiffers,
    /// An input of a data pack has a value that no condition tests for. It is probably a typo.
    UntestedInputValue,
    /// Nothing drops from a table of a data pack. The default inputs may not fit that table.
    NothingDrops,
    /// The question gives no time, so timed patches do not apply.
    TimedPatchesLeftOut,
    /// The answer is about many events, and assumes that no timed patch starts or ends during them.
    TimedPatchesHeld,
    /// An event may fail on the limit for rolls or for a stack. The answer assumes that there is no limit.
    LimitsMayBePassed,
    /// The files do not say what some content does, so the answer leaves it out.
    UnknownContent,
    /// The answer is about many events, but all the items must drop in the same one.
    AllInOneEvent,
    /// A pattern tests for a text that no stack gets. It is probably a typo.
    TextNeverGiven,
    /// The table is made for `with`. It gives properties, and drops nothing by itself.
    OnlyProperties,
    /// The game does not load some files of a data pack or a mod, so the answer leaves them out.
    FilesLeftOut,
    /// The answer assumes something that the files do not show, such as that a block is not painted.
    Assumption,
    /// Some sampled players had not reached the goal when the sample ended. They count as never reaching it.
    PlayersUnfinished,
}

impl Caveat {
    /// What kind of caveat it is.
    pub fn kind(&self) -> CaveatKind {
        self.kind
    }

    /// The kind as JSON names it, such as `long_run_differs`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// A sentence for people. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    fn new(caveat: &EngineCaveat) -> Self {
        let kind = match caveat {
            EngineCaveat::LongRunDiffers(_) => CaveatKind::LongRunDiffers,
            EngineCaveat::UntestedInputValue(_) => CaveatKind::UntestedInputValue,
            EngineCaveat::NothingDrops => CaveatKind::NothingDrops,
            EngineCaveat::TimedPatchesLeftOut => CaveatKind::TimedPatchesLeftOut,
            EngineCaveat::TimedPatchesHeld { .. } => CaveatKind::TimedPatchesHeld,
            EngineCaveat::LimitsMayBePassed => CaveatKind::LimitsMayBePassed,
            EngineCaveat::UnknownContent { .. } => CaveatKind::UnknownContent,
            EngineCaveat::AllInOneEvent => CaveatKind::AllInOneEvent,
            EngineCaveat::TextNeverGiven { .. } => CaveatKind::TextNeverGiven,
            EngineCaveat::OnlyProperties => CaveatKind::OnlyProperties,
            EngineCaveat::FilesLeftOut(_) => CaveatKind::FilesLeftOut,
            EngineCaveat::Assumption(_) => CaveatKind::Assumption,
            EngineCaveat::PlayersUnfinished { .. } => CaveatKind::PlayersUnfinished,
        };
        Self { kind, code: caveat.kind(), message: caveat.to_string() }
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.message))
    }
}

/// The caveats of one answer. Finding them may compute more odds, so it waits until they are asked for.
#[derive(Clone, Debug)]
pub(crate) struct LazyCaveats(Arc<LazyLock<Vec<Caveat>, FindCaveats>>);

/// An estimate is promised to be unwind safe, and a pack is not. The function is called at most once, so it
/// cannot see what a panic in an earlier call left behind.
type FindCaveats = AssertUnwindSafe<Box<dyn FnOnce() -> Vec<Caveat> + Send>>;

impl LazyCaveats {
    pub(crate) fn new(find: impl Fn() -> Vec<EngineCaveat> + Send + Sync + 'static) -> Self {
        let find_and_convert = move || {
            // If no thread can be started, the caller's stack must do. An empty list would be a wrong answer.
            let caveats = with_enough_stack(&find).unwrap_or_else(|_| find());
            caveats.iter().map(Caveat::new).collect()
        };
        Self(Arc::new(LazyLock::new(AssertUnwindSafe(Box::new(find_and_convert)))))
    }

    pub(crate) fn get(&self) -> &[Caveat] {
        &self.0
    }
}
