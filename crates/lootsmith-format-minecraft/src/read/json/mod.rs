//! Reads JSON values, keys and types, and reports those that the game would not accept.

mod keys;
mod spelling;
mod types;
mod values;

pub(super) use types::{Family, TypeName};
pub(super) use values::SpannedText;
