//! Finds what a piece of code defines and uses, from its text and its syntax tree.

mod chain;
pub(crate) mod closures;
mod comparisons;
pub(crate) mod context_name;
pub(crate) mod counting_hooks;
pub(crate) mod fate;
pub(crate) mod fingerprints;
pub(crate) mod functions;
pub(crate) mod known_keys;
pub(crate) mod seen_properties;
pub(crate) mod text;
pub(crate) mod tokens;
pub(crate) mod tree;
pub(crate) mod uses;
pub(crate) mod uses_reader;
