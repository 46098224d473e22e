//! The answers about a table or an item: rolls, odds and what changes them.

// The parts that several answers share.
mod amount;
mod assumptions;
mod caveats;
mod coefficients;
mod custom_items;
mod drops;
mod notes;
mod odds;
mod pack_tests;
mod selection;
mod trace;
mod tries;
mod value;

// The answer of each command.
pub mod diff;
pub mod list;
pub mod roll;
pub mod simulate;
pub mod table_odds;
pub mod until;
pub mod watch;
#[cfg(feature = "why")]
pub mod why;

pub use amount::Amount;
pub use assumptions::{InputValues, assumptions, assumptions_of_all, input_values};
pub use caveats::{CaveatMessage, TableCaveat, caveat_messages};
pub use coefficients::{CoefficientChange, coefficient_changes};
pub use custom_items::CustomItemRate;
pub use drops::{DroppedItem, DroppedStack, describe_drops, dropped_items, dropped_stacks};
pub use notes::note;
pub use odds::{ItemRate, Odds, UnknownContent, describe_method, display_name};
pub use pack_tests::{TestAnswer, TestResult, test_results};
pub use selection::Selection;
pub use trace::{TraceLine, trace_lines};
pub use tries::{TRIES_CHANCES, Tries};
pub use value::{TableValue, note_on_missing_values, notes_on_value};
