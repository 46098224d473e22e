//! A player's luck in one event.

use super::statuses::ActiveStatus;
use crate::model::{Model, TableId};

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
    // Rounding to nine places makes 0.1 + 0.2 equal to 0.3. Adding zero turns −0 into 0.
    if luck.abs() < 1e6 { (luck * 1e9).round() / 1e9 + 0.0 } else { luck }
}
