//! Game loot from data files and Rhai scripts: load it, roll it, reload it, and ask for its exact odds.
//!
//! ```
//! use lootsmith::{Pack, Player};
//!
//! let pack = Pack::from_files([("data/loot.json", r#"{
//!     "items": [{"id": "clover"}, {"id": "stick"}],
//!     "loot_tables": {"grass": {"rows": [
//!         {"item": "clover", "weight": 1, "luck_scale": 0.2},
//!         {"item": "stick", "weight": 99}]}}
//! }"#)])?;
//!
//! let mut roller = pack.roller(7);
//! let mut player = Player::new("alice");
//! roller.set_input("luck", 5.0)?;
//! let event = roller.roll("grass", &mut player)?;
//! for (item, count) in event.drops() {
//!     assert_eq!(player.owned(item), count);
//! }
//!
//! let odds = pack.odds("grass").input("luck", 5.0).compute()?;
//! assert!((odds.chance("clover")? - 2.0 / 101.0).abs() < 1e-12);
//! # Ok::<(), lootsmith::Error>(())
//! ```
//!
//! A [`Pack`] never changes, and is shared freely between threads. Each thread rolls with a [`Roller`] of its
//! own, on [`Player`]s that the game keeps. A [`LivePack`] swaps in new versions as files are saved.

#![warn(missing_docs)]

mod error;
mod live;
mod odds;
mod pack;
mod player;
mod roller;
mod value;
#[cfg(feature = "world")]
mod world;

pub use error::{Diagnostic, Error, ErrorKind, Severity};
pub use live::LivePack;
#[cfg(feature = "watch")]
pub use live::Watch;
pub use odds::{Estimate, Method, Odds, OddsQuery};
pub use pack::{Item, Pack};
pub use player::{Change, Player};
pub use roller::{Event, Roller};
pub use value::Value;
#[cfg(feature = "world")]
pub use world::World;
