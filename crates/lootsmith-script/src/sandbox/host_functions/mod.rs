//! The functions that Lootsmith adds to Rhai.

mod actions;
mod context;
mod draws;
mod print;

use rhai::Engine;

pub(crate) use self::context::ContextArgument;
pub use self::context::ITEM_FIELDS;

/// The functions that Lootsmith adds to Rhai, as a person would write a call.
pub const HOST_FUNCTIONS: [&str; 13] = [
    "chance(p)",
    "between(min, max)",
    "binomial(n, p)",
    "pick(array)",
    "weighted(pairs)",
    "drop(item, count)",
    "roll(table)",
    "grant(status)",
    "print(text)",
    "owned(item)",
    "gained(item)",
    "has_status(id)",
    "item(id)",
];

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

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    HOST_FUNCTIONS.into_iter().map(name_in)
}

/// How a call is written, if this is the name of a host function.
pub(crate) fn usage(name: &str) -> Option<&'static str> {
    HOST_FUNCTIONS.into_iter().find(|usage| name_in(usage) == name)
}

pub(super) fn register(engine: &mut Engine) {
    context::register(engine);
    draws::register(engine);
    actions::register(engine);
    print::register(engine);
}

fn name_in(usage: &str) -> &str {
    usage.split_once('(').map_or(usage, |(name, _)| name)
}
