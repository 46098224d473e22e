//! JSON with a span on every value. The parser names common typos, offers a fix and reads on.

mod document;
mod node;
mod parser;
mod slot;

pub use document::{Document, Elements, JsonValue, Member, Members};
pub use node::{Content, Field, Node};
pub use parser::{DEPTH_LIMIT, Leniency};
pub use slot::Kind;

#[cfg(test)]
mod tests;
