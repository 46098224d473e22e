//! The WebAssembly module inside the npm package. Only the TypeScript in `src/` calls it, and checks the arguments.
//!
//! An answer crosses as one text of JSON, which is quicker than building its objects call by call. So does an error.

#![cfg(target_family = "wasm")]

mod event;
mod json;
mod pack;
mod player;
mod query;
mod roller;
mod values;

use wasm_bindgen::prelude::*;

thread_local! {
    static LAST_PANIC: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

/// A panic stops the module with no message of its own, so the message is kept for [`last_panic`].
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(Some(panic.to_string()))));
}

#[wasm_bindgen(js_name = lastPanic)]
pub fn last_panic() -> Option<String> {
    LAST_PANIC.take()
}
