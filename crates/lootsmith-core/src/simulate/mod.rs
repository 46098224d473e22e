//! Many events, counted on several threads. The totals do not depend on the number of threads.
//!
//! - `settings` describes a simulation, `run` shares it among threads, and `tally` holds the result.
//! - `matches` counts the stacks that match a pattern.
//! - `players` rolls players who keep their state from one event to the next.
//! - `fresh` rolls events that all start from the same player. It records the `path` of each event that it rolls,
//!   and adds it to a `graph` of draws. Later events only `walk` that graph, which is much faster: `flat` counts
//!   events of one draw, and `lanes` all others.

mod flat;
mod fresh;
mod graph;
mod lanes;
mod matches;
mod path;
mod players;
mod run;
mod settings;
mod tally;
mod walk;

pub use matches::{MatchTally, Watched};
pub use settings::{Failure, Players, Simulation};
pub use tally::{ItemTally, Tally};
