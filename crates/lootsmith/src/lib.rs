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

mod caveat;
mod change;
mod diagnostic;
mod error;
mod estimate;
mod event;
mod file_system;
mod item;
mod live;
mod odds;
mod pack;
mod player;
mod query;
mod roller;
mod stack;
mod start;
mod time;
mod trace;
mod tune;
mod until;
mod value;
#[cfg(feature = "watch")]
mod watch;
#[cfg(feature = "world")]
mod world;

pub use caveat::{Caveat, CaveatKind};
pub use change::Change;
pub use diagnostic::{Diagnostic, Severity};
pub use error::{Error, ErrorKind};
pub use estimate::{Estimate, Method};
pub use event::Event;
pub use file_system::FileSystem;
pub use item::Item;
pub use live::LivePack;
pub use odds::{Odds, Rate};
pub use pack::Pack;
pub use player::Player;
pub use query::OddsQuery;
pub use roller::Roller;
pub use stack::Stack;
pub use trace::TraceLine;
pub use tune::{Edit, TuneQuery, Tuning};
pub use until::{Completion, Statistic, UntilQuery, Wait};
pub use value::Value;
#[cfg(feature = "watch")]
pub use watch::Watch;
#[cfg(feature = "world")]
pub use world::World;
