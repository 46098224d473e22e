//! The answers of `check` and `explain`, and the diagnostics that other answers include.

mod diagnostics;
mod explain;
mod findings;
mod fixes;

pub use diagnostics::{DEFAULT_MAX_DIAGNOSTICS, DiagnosticList, locate_faults};
pub use explain::{Explanation, ExplanationList};
pub use findings::{CheckAnswer, Findings, FixSummary};
pub use fixes::{FixedFile, Fixes};
pub use lootsmith_source::Located;
