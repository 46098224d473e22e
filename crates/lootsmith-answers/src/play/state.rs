//! The answer to `state`: all that a player has at one time.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::player::{self, luck};
use lootsmith_core::{Inputs, Player, Time};
use lootsmith_load::Loaded;
use serde::Serialize;

use super::timestamp::Timestamp;

#[derive(Serialize)]
pub struct PlayerState {
    pub player: String,
    pub time: Timestamp,
    /// The pack's version.
    pub version: String,
    pub inventory: BTreeMap<String, u64>,
    /// It leaves out statuses that affect only some events.
    pub luck: f64,
    pub statuses: Vec<ActiveStatus>,
    /// The failed tries so far, by the id of the pity.
    pub pity: BTreeMap<String, u64>,
    pub achievements: BTreeSet<String>,
    /// By the id of a deck, the cards that were drawn since its last shuffle.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub decks: BTreeMap<String, BTreeMap<String, u64>>,
}

#[derive(Serialize)]
pub struct ActiveStatus {
    pub id: String,
    pub stacks: u64,
    pub seconds_left: Option<f64>,
    pub uses_left: Option<u64>,
    /// Whether it is active only because the player holds its item.
    pub held: bool,
}

impl PlayerState {
    pub fn new(pack: &Loaded, inputs: &Inputs, player: &Player, now: Time) -> Self {
        let model = &pack.model;
        let mut inventory = BTreeMap::new();
        for (item, holding) in player.inventory.iter() {
            if holding.count > 0 {
                inventory.insert(item.to_string(), holding.count);
            }
        }
        let active = player.active_statuses(model, now);
        let mut statuses = Vec::new();
        for &player::ActiveStatus { id: status, stacks } in &active {
            let id = model.statuses.name(status);
            let granted = player.statuses.get(id).filter(|granted| granted.lasts_at(now));
            statuses.push(ActiveStatus {
                id: id.to_owned(),
                stacks,
                seconds_left: granted.and_then(|granted| granted.until).map(|until| until.seconds_since(now)),
                uses_left: granted.and_then(|granted| granted.uses_left),
                held: granted.is_none(),
            });
        }
        Self {
            player: player.name.clone(),
            time: Timestamp(now),
            version: pack.version().to_owned(),
            inventory,
            luck: luck(model, inputs.luck(), &active, None),
            statuses,
            pity: player.pity.clone(),
            achievements: player.achievements.clone(),
            decks: player.decks.clone(),
        }
    }
}
