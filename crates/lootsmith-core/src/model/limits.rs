//! Limits on one event. They turn an event that would never end into a diagnostic. Real packs stay far below them.

/// The most that one row's `rolls` may be.
pub const ROW_ROLLS: u64 = 1_000_000;
/// The most rolls, of all rows together, in one event.
pub const EVENT_ROLLS: u64 = 5_000_000;
/// The most that a `count`, or one dropped stack, may be.
pub const COUNT: u64 = 1_000_000_000_000;
/// The most that a row may give to a property, above or below 0.
pub const PROPERTY: u64 = 1_000_000_000_000;
/// The most cards that one row of a deck may have.
pub const CARDS: u64 = 1_000_000_000;
/// How deep rows may nest, counted through the tables that they roll.
pub const ROW_DEPTH: usize = 256;
/// The most Rhai operations in one call of a script, hook or formula.
pub const CALL_OPERATIONS: u64 = 500_000;
/// The most Rhai operations in one event.
pub const EVENT_OPERATIONS: u64 = 20_000_000;
/// The most trials in one `binomial`.
pub const BINOMIAL_TRIALS: u64 = 1_000_000;
