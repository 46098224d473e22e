//! A player's luck in one event.

use super::statuses::ActiveStatus;
use crate::model::{Model, TableId, rounded};

/// The luck input, plus `luck × stacks` for each status that applies.
///
/// Without an `event`, only the statuses that apply to all events count.
pub fn luck(model: &Model, input: f64, statuses: &[ActiveStatus], event: Option<TableId>) -> f64 {
    let mut luck = input;
    for &ActiveStatus { id, stacks } in statuses {
        let status = &model.statuses[id];
        let applies = match event {
            Some(event) => status.applies_to(event),
            None => status.events.is_none(),
        };
        if applies {
            luck += status.luck * stacks as f64;
        }
    }
    rounded(luck)
}
