//! The answers of `check` and `explain`, and the diagnostics that other answers include.

mod diagnostics;

pub use diagnostics::{DEFAULT_MAX_DIAGNOSTICS, DiagnosticList, locate_faults};
pub use lootsmith_source::Located;
