//! Lets a model, which is shared between threads, hold Rhai's values on every platform.

/// WebAssembly has one thread, and there Rhai is built without `sync`.
#[cfg(target_family = "wasm")]
pub(crate) type Shareable<T> = send_wrapper::SendWrapper<T>;

#[cfg(not(target_family = "wasm"))]
pub(crate) type Shareable<T> = Box<T>;
