//! Players who each do many events in a row.

use super::matches::MatchTally;
use super::settings::{Failure, Players, Simulation};
use super::tally::Tally;
use crate::dice::Stream;
use crate::model::Id;
use crate::roll::Roller;

/// Progress is reported after this many events.
const PROGRESS_STEP: u64 = 4096;

/// Rolls all events of the players with these `numbers`. A player's number is also the name of its stream.
pub(super) fn roll_players(
    simulation: &Simulation<'_>,
    players: Players,
    numbers: impl Iterator<Item = u64>,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally, Failure> {
    let scenario = simulation.scenario;
    let mut roller = Roller::for_scenario(simulation.model, scenario);
    let mut tally = Tally::new(simulation.model);
    // The current player's hits by item, and the items that have any.
    let mut hits = vec![0_u64; tally.items.len()];
    let mut hit_items = Vec::new();
    for number in numbers {
        let mut player = scenario.player.clone();
        let stream = Stream::new(simulation.seed, &number.to_string());
        let mut now = scenario.now();
        let mut matches = MatchTally::default();
        for event in 1..=simulation.events {
            let rolled = roller.event(simulation.table, &mut player, stream, now);
            let rolled = rolled.map_err(|fault| Failure { player: Some(number), event, fault })?;
            if let Some(watched) = simulation.watched {
                matches.add_event(simulation.model, watched, &rolled.instances().collect::<Vec<_>>());
            }
            let drops = rolled.drops;
            tally.add(&drops, 1);
            for index in drops.iter().map(|stack| stack.item.index()) {
                if hits[index] == 0 {
                    hit_items.push(index);
                }
                hits[index] += 1;
            }
            now = now.plus_seconds(players.interval);
            if tally.events.is_multiple_of(PROGRESS_STEP) {
                progress(PROGRESS_STEP);
            }
        }
        tally.add_players(1);
        matches.finish_player();
        tally.matches.add_tally(&matches);
        for index in hit_items.drain(..) {
            tally.items[index].players += 1;
            tally.items[index].squares += u128::from(std::mem::take(&mut hits[index])).pow(2);
        }
    }
    Ok(tally)
}
