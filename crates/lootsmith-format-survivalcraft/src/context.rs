//! What every part of a check needs to know, and where it puts its findings.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span, Suggester};

/// The version of the mod API.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Api {
    V1_7,
    V1_8,
    #[default]
    V1_9,
}

impl Api {
    /// `1.80` and `1.8.2` are both 1.8.
    pub fn of_version(text: &str) -> Option<Self> {
        match text.get(..3)? {
            "1.7" => Some(Self::V1_7),
            "1.8" => Some(Self::V1_8),
            "1.9" => Some(Self::V1_9),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Game {
    V2_3,
    #[default]
    V2_4,
}

/// Whether the mods have a DLL.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Dll {
    /// There is one, or its source.
    Shown,
    /// A source folder need not show one.
    #[default]
    Possible,
    /// Every mod is a `.scmod` without one.
    Absent,
}

#[derive(Default)]
pub(crate) struct Context {
    pub api: Api,
    pub game: Game,
    pub dll: Dll,
    /// Whether the game's data may be from an earlier API, which had fewer database objects.
    pub base_may_be_older: bool,
    /// Whether a mod needs another that was not given.
    pub lacks_dependency: bool,
    /// Whether to lose what the game loses after an error. If not, reading goes on, so that one error causes no others.
    pub keeps_going: bool,
    /// The numbers of the game's three files, or of those that replace them.
    pub base_files: BTreeSet<u32>,
    /// The numbers of the files whose errors the game survives.
    pub survivable_files: BTreeSet<u32>,
    pub diagnostics: Vec<Diagnostic>,
    pub suggester: Suggester,
}

impl Context {
    pub fn is_in_mod(&self, span: Span) -> bool {
        !self.base_files.contains(&span.file)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Whether the database in the player's game may have objects that the given files lack.
    pub fn may_lack_objects(&self) -> bool {
        self.base_may_be_older || self.lacks_dependency
    }

    /// For a fault that stops every world, unless the database has more than the given files show.
    pub fn fatal_unless_newer(&self, code: Code, span: Span, fault: &str) -> Diagnostic {
        let (severity, outcome) = if self.lacks_dependency {
            (Severity::Warning, "unless the missing mod has it, no world opens")
        } else if self.base_may_be_older {
            (Severity::Warning, "unless the data of API 1.9 has it, no world opens")
        } else {
            (Severity::Error, "no world opens")
        };
        Diagnostic::new(severity, code, span, format!("{fault}; {outcome}"))
    }
}

pub(crate) fn fatal(code: Code, span: Span, fault: &str) -> Diagnostic {
    Diagnostic::error(code, span, format!("{fault}; no world opens"))
}
