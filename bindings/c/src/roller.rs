//! Rolling events, and applying the pack's rules to players.

use std::mem::MaybeUninit;

use lootsmith::{Change, Value};

use crate::arguments::{TextArgument, required, result_place, time};
use crate::drops::Drops;
use crate::error::{Error, Outcome, guarded};
use crate::event::Event;
use crate::lists::AmountList;
use crate::memory::{Arena, hand_over};
use crate::pack::Pack;
use crate::player::Player;

/// A seed and the inputs. Keep it between events: it remembers the tables that it has prepared.
pub struct Roller {
    pub inner: lootsmith::Roller,
    drops: Drops,
    /// Holds the other lists of the last event.
    arena: Arena,
}

/// The same seed, player and inputs give the same drops everywhere.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_new(
    pack: Option<&Pack>,
    seed: u64,
    roller: Option<&mut MaybeUninit<*mut Roller>>,
) -> *mut Error {
    guarded(|| {
        let roller = result_place(roller, "roller")?;
        let inner = required(pack, "pack")?.0.roller(seed);
        *roller = hand_over(Roller { inner, drops: Drops::default(), arena: Arena::default() });
        Ok(())
    })
}

/// Sets an input, such as `luck`, for all later calls. The next three do the same for other types.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_set_float(
    roller: Option<&mut Roller>,
    input: TextArgument,
    value: f64,
) -> *mut Error {
    guarded(|| set_input(roller, input, value.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_set_int(
    roller: Option<&mut Roller>,
    input: TextArgument,
    value: i64,
) -> *mut Error {
    guarded(|| set_input(roller, input, value.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_set_bool(
    roller: Option<&mut Roller>,
    input: TextArgument,
    value: bool,
) -> *mut Error {
    guarded(|| set_input(roller, input, value.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_set_text(
    roller: Option<&mut Roller>,
    input: TextArgument,
    value: TextArgument,
) -> *mut Error {
    guarded(|| set_input(roller, input, value.read("value")?.into()))
}

/// Sets the time for statuses and timed patches. Until it is first set, that is the system's clock.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_set_time(
    roller: Option<&mut Roller>,
    unix_microseconds: i64,
) -> *mut Error {
    guarded(|| {
        required(roller, "roller")?.inner.set_time(time(unix_microseconds)?);
        Ok(())
    })
}

/// Rolls the player's next event on a table, and applies it to the player. After an error, `event` is empty.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_roll(
    roller: Option<&mut Roller>,
    table: TextArgument,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
) -> *mut Error {
    guarded(|| {
        let event = required(event, "event")?.write(Event::empty());
        let roller = required(roller, "roller")?;
        let player = required(player, "player")?;
        let rolled = roller.inner.roll_borrowed(table.read("table")?, &mut player.0)?;
        roller.arena.clear();
        event.set_result(rolled, &mut roller.drops, &roller.arena);
        Ok(())
    })
}

/// As `lootsmith_roller_roll`, with the same drops, and explains each step. A failed event has its trace too.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_trace(
    roller: Option<&mut Roller>,
    table: TextArgument,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
) -> *mut Error {
    guarded(|| {
        let event = required(event, "event")?.write(Event::empty());
        let roller = required(roller, "roller")?;
        let player = required(player, "player")?;
        let (rolled, trace) = roller.inner.trace(table.read("table")?, &mut player.0);
        roller.arena.clear();
        event.set_trace(&trace, &roller.arena);
        event.set_result(&rolled?, &mut roller.drops, &roller.arena);
        Ok(())
    })
}

/// Crafts an item `times` times, or not at all. Here and in the next three, `event` gets only changes, and may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_craft(
    roller: Option<&mut Roller>,
    item: TextArgument,
    times: u64,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
) -> *mut Error {
    guarded(|| {
        act(roller, player, event, |roller, player| Ok(roller.craft(item.read("item")?, times, player)?))
    })
}

/// Gives items that did not drop.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_give(
    roller: Option<&mut Roller>,
    item: TextArgument,
    count: u64,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
) -> *mut Error {
    guarded(|| {
        act(roller, player, event, |roller, player| Ok(roller.give(item.read("item")?, count, player)?))
    })
}

/// Takes items away. It fails if the player has fewer.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_take(
    roller: Option<&mut Roller>,
    item: TextArgument,
    count: u64,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
) -> *mut Error {
    guarded(|| {
        act(roller, player, event, |roller, player| Ok(roller.take(item.read("item")?, count, player)?))
    })
}

/// Grants a status, or one more stack of it.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_grant(
    roller: Option<&mut Roller>,
    status: TextArgument,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
) -> *mut Error {
    guarded(|| act(roller, player, event, |roller, player| Ok(roller.grant(status.read("status")?, player)?)))
}

/// The player's active statuses, each with its stacks.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_roller_statuses(
    roller: Option<&mut Roller>,
    player: Option<&Player>,
    statuses: Option<&mut MaybeUninit<*mut AmountList>>,
) -> *mut Error {
    guarded(|| {
        let statuses = result_place(statuses, "statuses")?;
        let player = required(player, "player")?;
        let active = required(roller, "roller")?.inner.statuses(&player.0)?;
        *statuses = AmountList::hand_over(active.iter().map(|(id, stacks)| (id.as_str(), *stacks)));
        Ok(())
    })
}

fn set_input(roller: Option<&mut Roller>, input: TextArgument, value: Value) -> Outcome {
    Ok(required(roller, "roller")?.inner.set_input(input.read("input")?, value)?)
}

fn act(
    roller: Option<&mut Roller>,
    player: Option<&mut Player>,
    event: Option<&mut MaybeUninit<Event>>,
    action: impl FnOnce(&mut lootsmith::Roller, &mut lootsmith::Player) -> Outcome<Vec<Change>>,
) -> Outcome {
    let mut unwanted = MaybeUninit::uninit();
    let event = event.unwrap_or(&mut unwanted).write(Event::empty());
    let roller = required(roller, "roller")?;
    let player = required(player, "player")?;
    let changes = action(&mut roller.inner, &mut player.0)?;
    roller.arena.clear();
    event.set_changes(&changes, &roller.arena);
    Ok(())
}
