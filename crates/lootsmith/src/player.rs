//! The state of one player.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// One player's inventory, pity, `once` rows, decks, statuses and achievements.
///
/// It holds ids and no part of a pack, so it stays valid after a reload. Save it with [`to_json`](Self::to_json),
/// or with any serde format that names its fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Player(pub(crate) lootsmith_core::Player);

/// Every saved player has these fields. Without them, any JSON object would be read as a new player.
#[derive(Deserialize)]
#[serde(expecting = "a saved player")]
#[expect(dead_code, reason = "only their presence matters")]
struct RequiredFields {
    name: IgnoredAny,
    events: IgnoredAny,
    inventory: IgnoredAny,
}

impl Player {
    /// A player who has nothing yet. The name picks the player's own stream of draws.
    pub fn new(name: &str) -> Self {
        Self(lootsmith_core::Player::named(name))
    }

    /// The whole state, for the game's own save file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key of a player is a text")
    }

    /// Restores what [`to_json`](Self::to_json) gave, in this release or an earlier one.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let json = json.trim_start_matches('\u{feff}');
        let not_a_player = |problem| Error::argument(format!("this is not a saved player: {problem}"));
        serde_json::from_str::<RequiredFields>(json).map_err(not_a_player)?;
        serde_json::from_str(json).map_err(not_a_player)
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How many of an item the player has.
    pub fn owned(&self, item: &str) -> u64 {
        self.0.owned(item)
    }

    /// How many of an item the player ever got, spent or not.
    pub fn gained(&self, item: &str) -> u64 {
        self.0.gained(item)
    }

    /// Each item that the player has, with its count, in the order of ids.
    pub fn inventory(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0
            .inventory
            .iter()
            .map(|(item, holding)| (item.as_str(), holding.count))
            .filter(|(_, count)| *count > 0)
    }

    /// The failed tries so far on the rows with this pity id.
    pub fn pity(&self, id: &str) -> u64 {
        self.0.pity.get(id).copied().unwrap_or(0)
    }

    /// Sets the failed tries, as when a game brings its own saved count.
    pub fn set_pity(&mut self, id: &str, failed_tries: u64) {
        self.0.pity.insert(id.to_owned(), failed_tries);
    }

    /// The ids of the unlocked achievements.
    pub fn achievements(&self) -> impl Iterator<Item = &str> {
        self.0.achievements.iter().map(String::as_str)
    }
}
