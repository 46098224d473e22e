//! The Rhai host: the sandbox, the functions that scripts may call, and what a script refers to.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod api;
mod callbacks;
mod comparisons;
mod discarded_result;
mod engine;
mod errors;
mod formula;
mod habits;
mod host;
mod library;
mod lines;
mod misuse;
mod passages;
mod scan;
mod session;
mod types;
mod uses;

pub use formula::Formula;
pub use library::{Function, Library};
pub use types::Type;
pub use uses::{IdArgument, Property, Role, Uses};

/// The functions that Lootsmith adds to Rhai, as a person would write a call.
pub const HOST_FUNCTIONS: [&str; 11] = [
    "chance(p)",
    "between(min, max)",
    "binomial(n, p)",
    "pick(array)",
    "weighted(pairs)",
    "drop(item, count)",
    "roll(table)",
    "grant(status)",
    "print(text)",
    "owned(item)",
    "has_status(id)",
];
