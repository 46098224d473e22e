//! The answers about a table or an item: rolls, odds and what changes them.

mod assumptions;
mod caveats;
mod coefficients;
mod drops;
mod odds;
mod pack_tests;
mod tries;

pub use assumptions::{InputValues, assumptions, input_values};
pub use caveats::{CaveatMessage, caveat_messages};
pub use coefficients::{CoefficientChange, coefficient_changes};
pub use drops::{DroppedItem, TraceLine, describe_drops, dropped_items, trace_lines};
pub use odds::{ItemRate, Odds, UnknownContent, describe_method, display_name};
pub use pack_tests::{TestResult, test_results};
pub use tries::{TRIES_CHANCES, Tries};
