//! The host functions that a pack may replace with its own.

use rhai::Engine;

use super::context;

/// Which of our functions the packs replace with their own.
///
/// Packs may be older than `item` and `gained`, so those two names are not reserved. A script's function of that name
/// hides ours, whatever its parameters are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Replaced {
    item: bool,
    gained: bool,
}

impl Replaced {
    /// Notes the name of a script's function.
    pub fn note(&mut self, name: &str) {
        self.item |= name == "item";
        self.gained |= name == "gained";
    }

    pub fn contains(self, name: &str) -> bool {
        (self.item && name == "item") || (self.gained && name == "gained")
    }

    /// The number of arguments of our function, if it is one that a pack may replace and none does.
    pub fn arity_of_kept(self, name: &str) -> Option<usize> {
        (matches!(name, "item" | "gained") && !self.contains(name)).then_some(1)
    }

    /// Adds the functions that are not replaced to an engine, which is built without them.
    pub fn register_kept(self, engine: &mut Engine) {
        if !self.item {
            engine.register_fn("item", context::item);
        }
        if !self.gained {
            engine.register_fn("gained", context::gained);
        }
    }
}
