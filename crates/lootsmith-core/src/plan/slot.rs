//! The state that rolling reads and writes: pity, `once`, `distinct` and decks.

use std::sync::Arc;

use crate::player::Player;

/// An index into the plan's slots.
pub type SlotId = usize;

/// One number of state.
pub struct Slot {
    pub kind: SlotKind,
    /// The id under which a player keeps it. It is empty for [`SlotKind::Taken`].
    pub id: Arc<str>,
    /// For [`SlotKind::Card`], the row in the deck that `id` names.
    pub card_id: Option<Arc<str>>,
}

impl Slot {
    /// Its value at the start of an event.
    pub fn load(&self, player: &Player) -> u64 {
        match self.kind {
            SlotKind::Pity => player.pity.get(&*self.id).copied().unwrap_or(0),
            SlotKind::OncePerPlayer => player.chosen.contains(&*self.id).into(),
            SlotKind::Card => {
                let deck = player.decks.get(&*self.id);
                deck.and_then(|deck| deck.get(self.card_id())).copied().unwrap_or(0)
            }
            SlotKind::OncePerEvent | SlotKind::Taken | SlotKind::Shuffled => 0,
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
            // This also puts back the cards of rows that an edit or a timed patch has taken out of the deck.
            SlotKind::Shuffled if value > 0 => {
                player.decks.remove(&*self.id);
            }
            SlotKind::Card if value != self.load(player) => self.store_card(player, value),
            _ => {}
        }
    }

    /// A 0 is not stored, so that players with the same cards left are equal.
    fn store_card(&self, player: &mut Player, drawn: u64) {
        let deck = player.decks.entry(self.id.to_string()).or_default();
        deck.insert(self.card_id().to_owned(), drawn);
        deck.retain(|_, drawn| *drawn > 0);
        if deck.is_empty() {
            player.decks.remove(&*self.id);
        }
    }

    fn card_id(&self) -> &str {
        self.card_id.as_deref().unwrap_or_default()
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
    /// How many of a row's cards have been drawn since its deck was shuffled.
    Card,
    /// 1 if the deck has been shuffled in this event. It comes before the slots of the deck's cards.
    Shuffled,
}

impl SlotKind {
    /// Whether storing it can change a player.
    pub(super) fn is_saved(self) -> bool {
        !matches!(self, Self::OncePerEvent | Self::Taken)
    }
}
