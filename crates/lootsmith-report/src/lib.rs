//! The report: a web page that shows the odds of a pack.
//!
//! The page's script, in `web/`, asks for its [`data`] by topic. A written [`guide`] has all the answers inside it.
//! A [`live`] pack gives each answer when it is asked, through the `server` or in the playground's worker.
//!
//! Only the features `server` and `worlds` need a network or a database.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod data;
pub mod guide;
pub mod live;
pub mod page;
#[cfg(feature = "server")]
pub mod server;
#[cfg(feature = "worlds")]
pub mod worlds;
