//! Random numbers, and how they become choices. Seeded results depend on every line here: see docs/seeds.md.
//!
//! - `stream` makes the draws. A draw is a random 64-bit number.
//! - `batch` makes those of many events, four at a time with `avx2`.
//! - `choice` turns one draw into the outcome of a chance, a range or a list of weights.
//! - `weights` searches a list of weights, and `binomial` builds that list for a number of trials.
//! - `distinct_weights` searches such a list without the outcomes that were already chosen.
//! - `recent_binomials` keeps such lists for scripts, which ask for the same ones again and again.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod batch;
mod binomial;
mod choice;
mod distinct_weights;
mod recent_binomials;
mod stream;
mod weights;

pub use binomial::{BinomialWeights, binomial_weights};
pub use choice::{BinomialChoice, Choice};
pub use distinct_weights::DistinctWeights;
pub use recent_binomials::RecentBinomials;
pub(crate) use stream::threshold;
pub use stream::{Dice, Stream, fraction};
pub use weights::Weights;

/// The version of the algorithm in this module.
pub const VERSION: u32 = 1;
