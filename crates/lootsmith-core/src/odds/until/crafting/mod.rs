//! Whether a player holds a goal, or could craft it.
//!
//! - `recipes` picks the recipes that can help, and `gates` follows those whose `when` can change.
//! - `network` turns them into a graph over kinds, and `loops` looks at the cycles in it.
//! - `search` looks for a way to craft the goal out of a stock, and `checker` asks it the questions that others have.

mod checker;
mod gates;
mod loops;
mod network;
mod recipes;
mod search;

pub(super) use checker::{Checker, ENDLESS};
pub(super) use gates::GateWatcher;
pub(super) use network::Network;
pub(super) use recipes::Recipes;
