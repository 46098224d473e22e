//! What can happen to a player besides an event. Each deed is done whole or not at all.

pub(crate) mod crafting;

use std::sync::Arc;

use crate::model::{Fault, Inputs, Model, Stack, Time, explain_unknown};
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

#[derive(Debug)]
pub enum Refusal {
    UnknownItem(String),
    UnknownStatus(String),
    /// In words for the player, naming what is short.
    Cannot(String),
    Fault(Box<Fault>),
}

/// Why an action was refused, in words. A script's fault also has a place, which this leaves out.
pub fn explain_refusal(refusal: &Refusal, model: &Model) -> String {
    match refusal {
        Refusal::UnknownItem(name) => explain_unknown(&model.items, "item", name),
        Refusal::UnknownStatus(name) => explain_unknown(&model.statuses, "status", name),
        Refusal::Cannot(reason) => reason.clone(),
        Refusal::Fault(fault) => fault.message.clone(),
    }
}

impl PlayerAction<'_> {
    pub fn apply(
        &self,
        model: &Arc<Model>,
        inputs: &Inputs,
        player: &mut Player,
        now: Time,
    ) -> Result<Vec<Change>, Refusal> {
        let find = |name: &str| model.items.find(name).ok_or_else(|| Refusal::UnknownItem(name.to_owned()));
        let (mut after, mut changes) = (player.clone(), Vec::new());
        after.expire(now, &mut changes);
        match *self {
            Self::Craft { name, times } => {
                changes.extend(crafting::craft(model, inputs, &mut after, name, times, now)?)
            }
            Self::Give { item, count } => {
                let stack = Stack { item: find(item)?, count };
                if after.owned(item).checked_add(count).is_none() {
                    return Err(Refusal::Cannot(format!("no inventory can hold that many {item}")));
                }
                if count > 0 {
                    changes.push(Change::Given { item: item.to_owned(), count });
                    after.gain(model, stack, &mut changes);
                }
            }
            Self::Take { item, count } => {
                let stack = Stack { item: find(item)?, count };
                if after.owned(item) < count {
                    return Err(Refusal::Cannot(format!(
                        "cannot take {count} {item}: the player has {}",
                        after.owned(item)
                    )));
                }
                changes.push(Change::Taken { item: item.to_owned(), count });
                after.lose(model, stack, now, &mut changes);
            }
            Self::Grant { status } => {
                let id =
                    model.statuses.find(status).ok_or_else(|| Refusal::UnknownStatus(status.to_owned()))?;
                after.grant(model, id, now, "the game", &mut changes);
            }
            Self::Wait => {}
        }
        *player = after;
        Ok(changes)
    }
}
