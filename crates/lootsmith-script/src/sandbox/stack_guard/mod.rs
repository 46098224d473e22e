//! Stops a script before it overflows a small stack.
//!
//! Rhai recurses once for each level of the code that it runs, and once for each level of a value that it copies or
//! drops. Its own limits allow more of both than a game's thread or a browser has room for.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::StackGuard;
#[cfg(target_family = "wasm")]
pub(crate) use wasm::{StackGuard, watch_values};
