//! The state of one player.

use std::mem::MaybeUninit;

use crate::arguments::{TextArgument, required, result_place};
use crate::error::{Error, guarded};
use crate::lists::{AmountList, IdList, Text};
use crate::memory::hand_over;

/// One player's inventory, pity, decks, statuses and achievements. It belongs to no pack.
pub struct Player(pub lootsmith::Player);

/// A player who has nothing yet. The name picks the player's own stream of draws.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_new(
    name: TextArgument,
    player: Option<&mut MaybeUninit<*mut Player>>,
) -> *mut Error {
    guarded(|| {
        let player = result_place(player, "player")?;
        *player = hand_over(Player(lootsmith::Player::new(name.read("name")?)));
        Ok(())
    })
}

/// The whole state, for the game's own save file.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_to_json(
    player: Option<&Player>,
    json: Option<&mut MaybeUninit<*mut Text>>,
) -> *mut Error {
    guarded(|| {
        let json = result_place(json, "json")?;
        *json = Text::hand_over(&required(player, "player")?.0.to_json());
        Ok(())
    })
}

/// Restores a player that was saved by this release or an earlier one, in any language.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_from_json(
    json: TextArgument,
    player: Option<&mut MaybeUninit<*mut Player>>,
) -> *mut Error {
    guarded(|| {
        let player = result_place(player, "player")?;
        *player = hand_over(Player(lootsmith::Player::from_json(json.read("json")?)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_name(
    player: Option<&Player>,
    name: Option<&mut MaybeUninit<*mut Text>>,
) -> *mut Error {
    guarded(|| {
        let name = result_place(name, "name")?;
        *name = Text::hand_over(required(player, "player")?.0.name());
        Ok(())
    })
}

/// How many of an item the player has. It is 0 for any other text, since a player knows no pack.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_owned(
    player: Option<&Player>,
    item: TextArgument,
    count: Option<&mut MaybeUninit<u64>>,
) -> *mut Error {
    guarded(|| {
        let player = required(player, "player")?;
        required(count, "count")?.write(player.0.owned(item.read("item")?));
        Ok(())
    })
}

/// How many of an item the player ever got, spent or not.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_gained(
    player: Option<&Player>,
    item: TextArgument,
    count: Option<&mut MaybeUninit<u64>>,
) -> *mut Error {
    guarded(|| {
        let player = required(player, "player")?;
        required(count, "count")?.write(player.0.gained(item.read("item")?));
        Ok(())
    })
}

/// The failed tries so far on the rows with this pity id, such as `ore_mine/diamond`. It is 0 for any other text.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_pity(
    player: Option<&Player>,
    id: TextArgument,
    count: Option<&mut MaybeUninit<u64>>,
) -> *mut Error {
    guarded(|| {
        let player = required(player, "player")?;
        required(count, "count")?.write(player.0.pity(id.read("id")?));
        Ok(())
    })
}

/// Each item that the player has, in the order of ids.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_inventory(
    player: Option<&Player>,
    inventory: Option<&mut MaybeUninit<*mut AmountList>>,
) -> *mut Error {
    guarded(|| {
        let inventory = result_place(inventory, "inventory")?;
        *inventory = AmountList::hand_over(required(player, "player")?.0.inventory());
        Ok(())
    })
}

/// The ids of the unlocked achievements.
#[unsafe(no_mangle)]
pub extern "C" fn lootsmith_player_achievements(
    player: Option<&Player>,
    achievements: Option<&mut MaybeUninit<*mut IdList>>,
) -> *mut Error {
    guarded(|| {
        let achievements = result_place(achievements, "achievements")?;
        *achievements = IdList::hand_over(required(player, "player")?.0.achievements());
        Ok(())
    })
}
