//! The record of what happened to a player.

use serde::{Deserialize, Serialize};

use crate::model::Time;

/// Something that happened to a player, besides a drop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    StatusGranted { status: String, stacks: u64, cause: String },
    StatusApplied { status: String },
    StatusEnded { status: String, cause: String, at: Time },
    AchievementUnlocked { achievement: String },
    Crafted { item: String, count: u64, used: Vec<(String, u64)> },
    Given { item: String, count: u64 },
    Taken { item: String, count: u64 },
}
