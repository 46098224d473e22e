//! Statuses, which change a player's luck or drops for a while.

use lootsmith_diagnostics::Span;

use super::code::Call;
use super::registry::{ItemId, StatusId, TableId};

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub origin: Span,
    pub name: Option<String>,
    /// The luck that each stack adds.
    pub luck: f64,
    pub hook: Option<Call>,
    /// The events that it applies to; `None` for all.
    pub events: Option<Vec<TableId>>,
    pub seconds: Option<f64>,
    pub uses: Option<u64>,
    pub max_stacks: u64,
}

impl Status {
    pub fn applies_to(&self, event: TableId) -> bool {
        self.events.as_ref().is_none_or(|events| events.contains(&event))
    }
}

/// A status that is active while the player owns an item.
#[derive(Clone, Copy, Debug)]
pub struct HeldStatus {
    pub item: ItemId,
    pub status: StatusId,
}
