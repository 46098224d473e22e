//! Game versions, which packs state as a number called the pack format.

/// A release of the game that changed the syntax. Formats between its two numbers are snapshots.
#[derive(Clone, Copy)]
pub(crate) struct Release {
    pub name: &'static str,
    /// The format of the release before it.
    pub previous_format: u32,
    pub format: u32,
}

pub(crate) const V1_17: Release = Release { name: "1.17", previous_format: 6, format: 7 };
pub(crate) const V1_18: Release = Release { name: "1.18", previous_format: 7, format: 8 };
pub(crate) const V1_19: Release = Release { name: "1.19", previous_format: 9, format: 10 };
pub(crate) const V1_19_4: Release = Release { name: "1.19.4", previous_format: 10, format: 12 };
pub(crate) const V1_20: Release = Release { name: "1.20", previous_format: 12, format: 15 };
pub(crate) const V1_20_2: Release = Release { name: "1.20.2", previous_format: 15, format: 18 };
pub(crate) const V1_20_5: Release = Release { name: "1.20.5", previous_format: 26, format: 41 };
pub(crate) const V1_21: Release = Release { name: "1.21", previous_format: 41, format: 48 };
pub(crate) const V1_21_2: Release = Release { name: "1.21.2", previous_format: 48, format: 57 };
pub(crate) const V1_21_4: Release = Release { name: "1.21.4", previous_format: 57, format: 61 };
pub(crate) const V1_21_5: Release = Release { name: "1.21.5", previous_format: 61, format: 71 };
pub(crate) const V1_21_9: Release = Release { name: "1.21.9", previous_format: 81, format: 88 };
pub(crate) const V1_21_11: Release = Release { name: "1.21.11", previous_format: 88, format: 94 };
pub(crate) const V26_1: Release = Release { name: "26.1", previous_format: 94, format: 101 };
pub(crate) const V26_2: Release = Release { name: "26.2", previous_format: 101, format: 107 };
/// Snapshot 9 already had the release's syntax, but for its numbers.
pub(crate) const V26_3: Release = Release { name: "26.3", previous_format: 107, format: 117 };
pub(crate) const V26_3_NUMBERS: Release = Release { name: "26.3", previous_format: 117, format: 121 };

/// The format of the newest game whose rules are known here.
const NEWEST_FORMAT: u32 = V26_3_NUMBERS.format;

/// A name that a release added, removed or renamed.
pub(crate) struct NameChange {
    pub old: Option<&'static str>,
    pub new: Option<&'static str>,
    pub release: Release,
}

/// A name that belongs to another version.
pub(crate) struct Mismatch {
    pub message: String,
    /// What this version calls the same thing, if it has it.
    pub replacement: Option<&'static str>,
}

/// The game version that the packs are read for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Version {
    pub format: Option<u32>,
    /// Whether it comes from the game itself. A pack's own format is often out of date, so it is only a lower bound.
    pub is_certain: bool,
}

impl Version {
    pub fn is_at_least(self, release: Release) -> bool {
        self.format.is_some_and(|format| format >= release.format)
    }

    /// If the version is not known well enough, both this and `is_at_least` are false.
    pub fn is_before(self, release: Release) -> bool {
        self.is_certain && self.format.is_some_and(|format| format <= release.previous_format)
    }

    /// For a rule that the files cannot show, such as how a number is rounded. Without the game, the pack is believed.
    pub fn behaves_as_before(self, release: Release) -> bool {
        self.format.is_some_and(|format| format <= release.previous_format)
    }

    /// Whether every key and type of this game is known here.
    pub fn is_fully_known(self) -> bool {
        self.is_certain && self.format.is_some_and(|format| format <= NEWEST_FORMAT)
    }

    /// A snapshot of 26.3 serves as the base of a pack for the release, which then follows the release's rules.
    pub fn for_pack(self, stated_format: Option<u32>) -> Self {
        let is_snapshot = self.is_at_least(V26_3) && !self.is_at_least(V26_3_NUMBERS);
        let is_for_release = stated_format.is_some_and(|format| format >= V26_3_NUMBERS.format);
        if is_snapshot && is_for_release { Self { format: stated_format, ..self } } else { self }
    }

    pub fn mismatch(self, name: &str, changes: &[NameChange]) -> Option<Mismatch> {
        for change in changes {
            let release = change.release;
            if change.old == Some(name) && self.is_at_least(release) {
                let message = format!("\"{name}\" is from before Minecraft {}", release.name);
                return Some(Mismatch { message, replacement: change.new });
            }
            if change.new == Some(name) && self.is_before(release) {
                let message = format!("\"{name}\" needs Minecraft {} or later", release.name);
                return Some(Mismatch { message, replacement: change.old });
            }
        }
        None
    }
}
