//! The limits on one call of a script. The limit on operations is with the model's limits.

use std::time::Duration;

use lootsmith_diagnostics::wording::grouped;

pub(crate) const CALL_DEPTH: usize = 64;
pub(crate) const EXPRESSION_DEPTH: usize = 256;
pub(crate) const STRING_BYTES: usize = 10_000;
pub(crate) const ARRAY_LENGTH: usize = 10_000;
pub(crate) const MAP_ENTRIES: usize = 3 * ARRAY_LENGTH;
/// This stops a script whose single operations are slow, such as one that copies a large array in a loop.
pub(crate) const TIME: Duration = Duration::from_secs(3);

pub(crate) fn describe_sizes() -> String {
    format!(
        "a string may have {} bytes, and an array {} entries",
        grouped(STRING_BYTES as u64),
        grouped(ARRAY_LENGTH as u64)
    )
}
