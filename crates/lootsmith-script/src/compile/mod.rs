//! Compiles and checks the scripts and formulas of the loaded packs.

mod formula;
mod library;
mod parse;
mod scripts;

pub use formula::Formula;
pub use library::Library;
pub use scripts::ScriptFile;
