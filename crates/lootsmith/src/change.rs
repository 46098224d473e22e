//! What happens to a player besides drops.

use lootsmith_core::player::Change as EngineChange;

/// Something besides a drop that a game may want to announce. Each holds an id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A status began, gained a stack or started again.
    StatusGranted(String),
    /// A status ran out. One that ends by time is reported by the player's next action.
    StatusEnded(String),
    /// An achievement was unlocked.
    AchievementUnlocked(String),
}

impl Change {
    /// The engine also records changes that the library does not report. They are left out.
    #[inline]
    pub(crate) fn list(changes: &[EngineChange]) -> Vec<Self> {
        // Nearly every event has none.
        if changes.is_empty() {
            return Vec::new();
        }
        changes.iter().filter_map(Self::new).collect()
    }

    fn new(change: &EngineChange) -> Option<Self> {
        match change {
            EngineChange::StatusGranted { status, .. } => Some(Self::StatusGranted(status.clone())),
            EngineChange::StatusEnded { status, .. } => Some(Self::StatusEnded(status.clone())),
            EngineChange::AchievementUnlocked { achievement } => {
                Some(Self::AchievementUnlocked(achievement.clone()))
            }
            _ => None,
        }
    }
}
