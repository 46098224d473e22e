//! Rolls a past event again, on the pack and with the state that it had.

use lootsmith_core::dice::Stream;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::{Roller, Scenario};
use lootsmith_load::Loaded;

use crate::error::Cause;
use crate::log::{EVENTS, LoggedEvent};
use crate::{Error, World, packs, situation};

pub struct Replay {
    pub logged: LoggedEvent,
    pub pack: Loaded,
    /// As much of the player as the table could notice.
    pub scenario: Scenario,
    pub trace: Trace,
    /// Whether it dropped just what the log says.
    pub matches: bool,
}

impl World {
    pub fn replay(&self, number: u64) -> Result<Replay, Error> {
        self.read(|connection| {
            let mut query = connection.prepare(&format!("{EVENTS} WHERE number = ?"))?;
            let mut rows = query.query([number as i64])?;
            let row = rows.next()?.ok_or(Cause::NoSuchEvent(number))?;
            let (logged, pack) = (LoggedEvent::read(row)?, packs::restore(connection, row.get("pack")?)?);
            let (table, scenario) =
                situation::restore(&pack.model, &logged.event, &row.get::<_, String>("scenario")?)?;
            let stream = Stream::new(row.get::<_, i64>("seed")? as u64, &logged.player);
            let (mut player, mut trace) = (scenario.player.clone(), Trace::default());
            player.events = (row.get::<_, i64>("turn")? as u64).wrapping_sub(1);
            let event = Roller::for_scenario(&pack.model, &scenario).trace(
                table,
                &mut player,
                stream,
                logged.time,
                &mut trace,
            );
            let matches = event.is_ok_and(|event| {
                let again = event.drops.iter().map(|stack| (pack.model.items.name(stack.item), stack.count));
                again.eq(logged.drops.iter().map(|(item, count)| (item.as_str(), *count)))
            });
            Ok(Replay { logged, pack, scenario, trace, matches })
        })
    }
}
