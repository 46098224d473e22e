//! How the engine runs scripts and formulas, without knowing their language.
//!
//! A script's only randomness is a few calls with a finite number of outcomes, so it is a decision tree.
//!
//! - `entry` says what is run and how it ended. `context` and `fact` are what it can read.
//! - `run_state` records one run, and gives it the outcomes of its draws.
//! - `host` is the trait that `lootsmith-script` implements. `evaluate` and `player_facts` call it.
//! - `tree` remembers earlier runs, so that most events need no call to the host.
//! - `comparison` is something that the host finds in scripts for the lints.

mod comparison;
mod context;
mod entry;
mod evaluate;
mod fact;
mod host;
mod player_facts;
mod run_state;
mod tree;

pub use comparison::Comparison;
pub use context::{Context, Property};
pub use entry::{Action, Ending, Entry, Returned};
pub use fact::{AnsweredFact, Fact, Holdings};
pub use host::{Scripts, attach, host};
pub use run_state::{Answers, Note, NoteKind, RunState, Step, Suspended};
pub(crate) use tree::Trees;
