//! The report: a web page that shows the odds of a pack.
//!
//! The page's script, in `web/`, asks for its data by topic. A written page has all the answers inside it. A live
//! page fetches each answer from the server.
//!
//! [`data`] and [`page`] need no network and no database. The features `server` and `worlds` add those.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod data;
pub mod page;
#[cfg(feature = "server")]
pub mod server;
#[cfg(feature = "worlds")]
pub mod worlds;
