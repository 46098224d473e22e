//! End-to-end tests of the real binary, one module for each topic.
//!
//! Expected figures come from arithmetic or from published rates, never from an earlier run.

mod support;

mod balance;
mod cases;
mod play;
mod worlds;
