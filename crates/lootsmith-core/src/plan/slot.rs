//! The state that rolling reads and writes: pity, `once` and `distinct`.

use std::sync::Arc;

use crate::player::Player;

/// An index into the plan's slots.
pub type SlotId = usize;

/// One number of state.
pub struct Slot {
    pub kind: SlotKind,
    /// The id under which a player keeps it. It is empty for [`SlotKind::Taken`].
    pub id: Arc<str>,
}

impl Slot {
    /// Its value at the start of an event.
    pub fn load(&self, player: &Player) -> u64 {
        match self.kind {
            SlotKind::Pity => player.pity.get(&*self.id).copied().unwrap_or(0),
            SlotKind::OncePerPlayer => player.chosen.contains(&*self.id).into(),
            SlotKind::OncePerEvent | SlotKind::Taken => 0,
        }
    }

    /// Saves its value at the end of an event, if players keep it.
    pub fn store(&self, player: &mut Player, value: u64) {
        match self.kind {
            SlotKind::Pity => match player.pity.get_mut(&*self.id) {
                Some(misses) => *misses = value,
                None if value > 0 => {
                    player.pity.insert(self.id.to_string(), value);
                }
                None => {}
            },
            SlotKind::OncePerPlayer if value > 0 && !player.chosen.contains(&*self.id) => {
                player.chosen.insert(self.id.to_string());
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotKind {
    /// The number of failed tries.
    Pity,
    /// 1 if the row has ever been chosen for this player.
    OncePerPlayer,
    /// 1 if the row has been chosen in this event.
    OncePerEvent,
    /// 1 if the row has been chosen in this run of its `distinct` group.
    Taken,
}
