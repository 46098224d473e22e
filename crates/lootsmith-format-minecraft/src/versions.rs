//! Game versions, which packs state as a number called the pack format.

/// A release of the game that changed the syntax. Formats between its two numbers are snapshots.
#[derive(Clone, Copy)]
pub(crate) struct Release {
    pub name: &'static str,
    /// The format of the release before it.
    pub previous_format: u32,
    pub format: u32,
}

pub(crate) const V1_20: Release = Release { name: "1.20", previous_format: 12, format: 15 };
pub(crate) const V1_20_5: Release = Release { name: "1.20.5", previous_format: 26, format: 41 };
pub(crate) const V1_21: Release = Release { name: "1.21", previous_format: 41, format: 48 };
pub(crate) const V1_21_11: Release = Release { name: "1.21.11", previous_format: 88, format: 94 };
pub(crate) const V26_1: Release = Release { name: "26.1", previous_format: 94, format: 101 };
pub(crate) const V26_3: Release = Release { name: "26.3", previous_format: 107, format: 117 };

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
