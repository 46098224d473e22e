//! The Rhai engine as scripts see it: its limits, its operators and the functions that they may call.

mod arguments;
pub(crate) mod built_ins;
mod callbacks;
pub(crate) mod engine;
pub(crate) mod host_functions;
pub(crate) mod in_place;
pub(crate) mod limits;
mod math;
mod operators;
pub(crate) mod properties;
pub(crate) mod session;
pub(crate) mod shareable;
pub(crate) mod stack_guard;
pub(crate) mod values;

pub(crate) use arguments::stack;
