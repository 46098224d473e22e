//! What can happen to a player besides an event. An action that is refused changes nothing.
//!
//! [`PlayerAction::apply`] does the simple actions itself, and leaves recipes to `crafting`.

pub(crate) mod crafting;
mod refusal;

use std::sync::Arc;

pub use refusal::{Refusal, explain_refusal};

use crate::model::{Inputs, ItemId, Model, Stack, Time};
use crate::player::{Change, Player};

pub enum PlayerAction<'a> {
    /// `name` is an item's id or a recipe's.
    Craft {
        name: &'a str,
        times: u64,
    },
    Give {
        item: &'a str,
        count: u64,
    },
    Take {
        item: &'a str,
        count: u64,
    },
    Grant {
        status: &'a str,
    },
    /// Only lets time pass.
    Wait,
}

impl PlayerAction<'_> {
    pub fn apply(
        &self,
        model: &Arc<Model>,
        inputs: &Inputs,
        player: &mut Player,
        now: Time,
    ) -> Result<Vec<Change>, Refusal> {
        let mut after = player.clone();
        let mut changes = Vec::new();
        after.expire(now, &mut changes);
        match *self {
            Self::Craft { name, times } => {
                changes.extend(crafting::craft(model, inputs, &mut after, name, times, now)?);
            }
            Self::Give { item, count } => {
                let stack = Stack { item: find_item(model, item)?, count };
                if after.owned(item).checked_add(count).is_none() {
                    return Err(Refusal::Cannot(format!("no inventory can hold that many {item}")));
                }
                if count > 0 {
                    changes.push(Change::Given { item: item.to_owned(), count });
                    after.gain(model, stack, &mut changes);
                }
            }
            Self::Take { item, count } => {
                let stack = Stack { item: find_item(model, item)?, count };
                let owned = after.owned(item);
                if owned < count {
                    return Err(Refusal::Cannot(format!(
                        "cannot take {count} {item}: the player has {owned}"
                    )));
                }
                changes.push(Change::Taken { item: item.to_owned(), count });
                after.lose(model, stack, now, &mut changes);
            }
            Self::Grant { status } => {
                let Some(id) = model.statuses.find(status) else {
                    return Err(Refusal::UnknownStatus(status.to_owned()));
                };
                after.grant(model, id, now, "the game", &mut changes);
            }
            Self::Wait => {}
        }
        *player = after;
        Ok(changes)
    }
}

fn find_item(model: &Model, name: &str) -> Result<ItemId, Refusal> {
    model.items.find(name).ok_or_else(|| Refusal::UnknownItem(name.to_owned()))
}
