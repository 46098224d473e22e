//! Reads the answers to facts from a player.

use std::sync::Arc;

use super::fact::{Fact, Holdings};
use super::host::host;
use crate::model::{ItemId, Model};
use crate::player::{ActiveStatus, Player};

impl Holdings {
    pub fn new(model: &Model, player: &Player, statuses: &[ActiveStatus]) -> Arc<Self> {
        let mut holdings = Self::default();
        if host(model).is_some_and(|scripts| scripts.asks()) {
            for (name, holding) in player.inventory.iter() {
                if let Some(item) = model.items.find(name) {
                    holdings.answers.insert(Fact::Owned(item), visible_count(model, item, holding.count));
                    holdings
                        .answers
                        .insert(Fact::Gained(item), visible_count(model, item, player.gained(name)));
                }
            }
            for status in statuses {
                holdings.answers.insert(Fact::HasStatus(status.id), 1);
            }
        }
        Arc::new(holdings)
    }
}

impl Fact {
    pub(crate) fn of(self, model: &Model, player: &Player, statuses: &[ActiveStatus]) -> u64 {
        match self {
            Self::Owned(item) => visible_count(model, item, player.owned(model.items.name(item))),
            Self::Gained(item) => visible_count(model, item, player.gained(model.items.name(item))),
            Self::HasStatus(status) => statuses.iter().any(|active| active.id == status).into(),
        }
    }
}

/// Counts that no script can tell apart become one count, so that they share plans and trees.
fn visible_count(model: &Model, item: ItemId, count: u64) -> u64 {
    match host(model).and_then(|scripts| scripts.owned_ceiling(item)) {
        Some(ceiling) => count.min(ceiling),
        None => count,
    }
}
