//! Diagnostics: what is wrong, where, and how to fix it. Every other crate reports with these types.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod code;
mod diagnostic;
mod help;
mod severity;
mod span;
mod suggest;
pub mod wording;

pub use code::Code;
pub use diagnostic::{Diagnostic, Edit, Related, sort};
pub use help::Help;
pub use severity::Severity;
pub use span::{Span, Spanned};
pub use suggest::{Suggester, closest, did_you_mean, from_full_width, is_one_typo, similar};
pub use wording::quoted;
