//! The functions that Lootsmith adds to Rhai.

mod actions;
mod context;
mod draws;
mod print;

use rhai::Engine;

pub(crate) use self::context::ContextArgument;

/// The functions that Lootsmith adds to Rhai, as a person would write a call.
pub const HOST_FUNCTIONS: [&str; 11] = [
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
    "has_status(id)",
];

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
