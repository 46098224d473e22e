//! Reports the mistakes in scripts and formulas that can be found without running them.

pub(crate) mod calls;
pub(crate) mod changed_context;
pub(crate) mod characters;
pub(crate) mod discarded_result;
pub(crate) mod floor_division;
mod foreign_code;
pub(crate) mod foreign_names;
pub(crate) mod foreign_syntax;
pub(crate) mod literal_arguments;
mod lost_assignment;
pub(crate) mod misused_result;
mod operand_types;
pub(crate) mod syntax_errors;
pub(crate) mod type_check;
pub(crate) mod types;
pub(crate) mod undropped_loot;
pub(crate) mod used_results;
