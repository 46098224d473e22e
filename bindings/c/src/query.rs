//! Describes the situation that odds are asked about.

use std::mem::MaybeUninit;

use lootsmith::{OddsQuery, Value};

use crate::arguments::{TextArgument, required, result_place, time};
use crate::error::{Error, Outcome, guarded};
use crate::memory::hand_over;
use crate::pack::{Pack, current};
use crate::player::Player;
use crate::roller::Roller;

/// A question about one table, in the version that its pack had when the query was made.
pub struct Query(pub OddsQuery);

/// Starts with one event of a new player, at the default inputs. Names are checked when you ask for an answer.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_new(
    pack: Option<&Pack>,
    table: TextArgument,
    query: Option<&mut MaybeUninit<*mut Query>>,
) -> *mut Error {
    guarded(|| {
        let query = result_place(query, "query")?;
        *query = hand_over(Query(current(pack)?.odds(table.read("table")?)));
        Ok(())
    })
}

/// Starts with this player's next event, at the roller's inputs and time. The query keeps a copy of them.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_from_roller(
    roller: Option<&mut Roller>,
    table: TextArgument,
    player: Option<&Player>,
    query: Option<&mut MaybeUninit<*mut Query>>,
) -> *mut Error {
    guarded(|| {
        let query = result_place(query, "query")?;
        let roller = required(roller, "roller")?;
        let player = required(player, "player")?;
        *query = hand_over(Query(roller.inner.odds(table.read("table")?, &player.0)));
        Ok(())
    })
}

/// Sets an input, such as `luck`. The next three do the same for other types.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_float(
    query: Option<&mut Query>,
    input: TextArgument,
    value: f64,
) -> *mut Error {
    guarded(|| set_input(query, input, value.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_int(
    query: Option<&mut Query>,
    input: TextArgument,
    value: i64,
) -> *mut Error {
    guarded(|| set_input(query, input, value.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_bool(
    query: Option<&mut Query>,
    input: TextArgument,
    value: bool,
) -> *mut Error {
    guarded(|| set_input(query, input, value.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_text(
    query: Option<&mut Query>,
    input: TextArgument,
    value: TextArgument,
) -> *mut Error {
    guarded(|| set_input(query, input, value.read("value")?.into()))
}

/// Starts with a status just granted. Repeat it to stack.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_add_status(query: Option<&mut Query>, status: TextArgument) -> *mut Error {
    guarded(|| {
        let status = status.read("status")?;
        change(query, |query| query.status(status))
    })
}

/// Sets the time, for timed patches and the player's statuses.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_time(query: Option<&mut Query>, unix_microseconds: i64) -> *mut Error {
    guarded(|| {
        let time = time(unix_microseconds)?;
        change(query, |query| query.at(time))
    })
}

/// Asks about this many events in a row, one second apart.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_within(query: Option<&mut Query>, events: u64) -> *mut Error {
    guarded(|| change(query, |query| query.within(events)))
}

/// Asks about an average event of a very long game, with the effects of pity and statuses. It replaces `within`.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_query_set_long_run(query: Option<&mut Query>) -> *mut Error {
    guarded(|| change(query, OddsQuery::long_run))
}

fn set_input(query: Option<&mut Query>, input: TextArgument, value: Value) -> Outcome {
    let input = input.read("input")?;
    change(query, |query| query.input(input, value))
}

fn change(query: Option<&mut Query>, changed: impl FnOnce(OddsQuery) -> OddsQuery) -> Outcome {
    let query = required(query, "query")?;
    query.0 = changed(query.0.clone());
    Ok(())
}
