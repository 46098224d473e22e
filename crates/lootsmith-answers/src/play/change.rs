//! Something that happened to a player, besides a drop.

use std::fmt;

use lootsmith_core::player::Change;
use serde::Serialize;

use super::timestamp::Timestamp;
use crate::loot::DroppedItem;

/// A [`Change`] as answers show it. A world file stores that type instead, with its own JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PlayerChange {
    StatusGranted { status: String, stacks: u64, cause: String },
    StatusApplied { status: String },
    StatusEnded { status: String, cause: String, at: Timestamp },
    AchievementUnlocked { achievement: String },
    Crafted { item: String, count: u64, used: Vec<DroppedItem> },
    Given { item: String, count: u64 },
    Taken { item: String, count: u64 },
}

impl PlayerChange {
    /// The ids of the items that the player got or gave up.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        let (item, used) = match self {
            Self::Crafted { item, used, .. } => (Some(item), &used[..]),
            Self::Given { item, .. } | Self::Taken { item, .. } => (Some(item), &[][..]),
            _ => (None, &[][..]),
        };
        item.into_iter().chain(used.iter().map(|stack| &stack.item)).map(String::as_str)
    }
}

impl From<Change> for PlayerChange {
    fn from(change: Change) -> Self {
        match change {
            Change::StatusGranted { status, stacks, cause } => Self::StatusGranted { status, stacks, cause },
            Change::StatusApplied { status } => Self::StatusApplied { status },
            Change::StatusEnded { status, cause, at } => {
                Self::StatusEnded { status, cause, at: Timestamp(at) }
            }
            Change::AchievementUnlocked { achievement } => Self::AchievementUnlocked { achievement },
            Change::Crafted { item, count, used } => {
                let used = used.into_iter().map(|(item, count)| DroppedItem { item, count }).collect();
                Self::Crafted { item, count, used }
            }
            Change::Given { item, count } => Self::Given { item, count },
            Change::Taken { item, count } => Self::Taken { item, count },
        }
    }
}

impl fmt::Display for PlayerChange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StatusGranted { status, stacks: 1, cause } => {
                write!(out, "status {status} granted by {cause}")
            }
            Self::StatusGranted { status, stacks, cause } => {
                write!(out, "status {status} granted by {cause}, now {stacks} stacks")
            }
            Self::StatusApplied { status } => write!(out, "status {status} took effect"),
            Self::StatusEnded { status, cause, .. } => write!(out, "status {status} ended: {cause}"),
            Self::AchievementUnlocked { achievement } => write!(out, "achievement {achievement} unlocked"),
            Self::Crafted { item, count, used } => {
                write!(out, "crafted {item} × {count} from {}", describe_items(used))
            }
            Self::Given { item, count } => write!(out, "was given {item} × {count}"),
            Self::Taken { item, count } => write!(out, "gave up {item} × {count}"),
        }
    }
}

/// For example, `stick × 2, coal × 1`.
pub fn describe_items(items: &[DroppedItem]) -> String {
    let parts: Vec<String> = items.iter().map(|stack| format!("{} × {}", stack.item, stack.count)).collect();
    parts.join(", ")
}
