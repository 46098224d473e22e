//! Reports the mistakes in scripts and formulas that can be found without running them.

pub(crate) mod calls;
pub(crate) mod characters;
pub(crate) mod discarded_result;
pub(crate) mod foreign_syntax;
pub(crate) mod literal_arguments;
mod lost_assignment;
mod operand_types;
pub(crate) mod syntax_errors;
pub(crate) mod type_check;
pub(crate) mod types;
