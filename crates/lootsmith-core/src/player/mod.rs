//! One player's state, and the rules that change it over time.
//!
//! Everything is kept under its id as text, so the state survives a reload, even if a definition is removed.
//!
//! `items` and `statuses` hold the methods that change a [`Player`]. They record what they did as a [`Change`].
//! `inventory` stores what the player owns, and `luck` adds up the luck of the statuses.

mod change;
mod inventory;
mod items;
mod luck;
mod statuses;

use std::collections::{BTreeMap, BTreeSet};

pub use change::Change;
pub use inventory::{Holding, Inventory};
pub use luck::luck;
use serde::{Deserialize, Serialize};
pub use statuses::ActiveStatus;

use crate::model::Time;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub name: String,
    /// How many events the player has had.
    pub events: u64,
    pub inventory: Inventory,
    /// For each pity id, the failed tries so far.
    pub pity: BTreeMap<String, u64>,
    /// The once-per-player rows that have been chosen.
    pub chosen: BTreeSet<String>,
    /// For each deck, how many cards of each row have been drawn since it was last shuffled.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub decks: BTreeMap<String, BTreeMap<String, u64>>,
    pub statuses: BTreeMap<String, Granted>,
    /// The statuses from held items that have applied to an event since they began.
    #[serde(rename = "charms_applied")]
    pub held_statuses_applied: BTreeSet<String>,
    pub achievements: BTreeSet<String>,
}

impl Player {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn owned(&self, item: &str) -> u64 {
        self.inventory.get(item).map_or(0, |holding| holding.count)
    }

    /// How many the player ever got, spent or not.
    pub fn gained(&self, item: &str) -> u64 {
        self.inventory.get(item).map_or(0, |holding| holding.gained.max(holding.count))
    }
}

/// A status that was granted. One that comes from a held item is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Granted {
    pub stacks: u64,
    pub until: Option<Time>,
    pub uses_left: Option<u64>,
    /// Whether it has applied to an event yet.
    pub applied: bool,
}

impl Granted {
    pub fn lasts_at(&self, now: Time) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}
