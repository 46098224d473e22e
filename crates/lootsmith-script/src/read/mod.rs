//! Finds what a piece of code defines and uses, from its text and its syntax tree.

mod comparisons;
pub(crate) mod fingerprints;
pub(crate) mod functions;
pub(crate) mod text;
pub(crate) mod tree;
pub(crate) mod uses;
pub(crate) mod uses_reader;
