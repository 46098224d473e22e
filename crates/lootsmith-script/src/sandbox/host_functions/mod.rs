//! The functions that Lootsmith adds to Rhai.

mod actions;
mod context;
mod draws;
mod print;
mod replaced;

use rhai::Engine;

pub(crate) use self::context::ContextArgument;
pub use self::context::ITEM_FIELDS;
pub(crate) use self::replaced::Replaced;

#[derive(Clone, Copy)]
pub struct HostFunction {
    /// As a person would write a call.
    pub usage: &'static str,
    pub summary: &'static str,
}

pub const HOST_FUNCTIONS: [HostFunction; 13] = [
    HostFunction { usage: "chance(p)", summary: "True with the probability p, from 0 to 1." },
    HostFunction { usage: "between(min, max)", summary: "A whole number from min to max, including both." },
    HostFunction {
        usage: "binomial(n, p)",
        summary: "The number of successes in n tries that each have the probability p.",
    },
    HostFunction { usage: "pick(array)", summary: "One element of the array. All are equally likely." },
    HostFunction {
        usage: "weighted(pairs)",
        summary: "The first element of one pair. The second element is the weight of that pair.",
    },
    HostFunction {
        usage: "drop(item, count)",
        summary: "Drops a stack. In a pack that declares properties, a third argument gives it some.",
    },
    HostFunction { usage: "roll(table)", summary: "Rolls a table after the script ends." },
    HostFunction { usage: "grant(status)", summary: "Gives the player a status." },
    HostFunction { usage: "print(text)", summary: "Writes a line to the trace." },
    HostFunction {
        usage: "owned(item)",
        summary: "How many of the item the player had when the event started.",
    },
    HostFunction {
        usage: "gained(item)",
        summary: "How many of the item the player had ever got when the event started, spent or not.",
    },
    HostFunction {
        usage: "has_status(id)",
        summary: "Whether the status was active when the event started.",
    },
    HostFunction { usage: "item(id)", summary: "A map with the rarity, type, tags and value of the item." },
];

impl HostFunction {
    pub fn named(name: &str) -> Option<Self> {
        HOST_FUNCTIONS.into_iter().find(|function| function.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.usage.split_once('(').map_or(self.usage, |(name, _)| name)
    }
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    HOST_FUNCTIONS.into_iter().map(|function| function.name())
}

/// How a call is written, if this is the name of a host function.
pub(crate) fn usage(name: &str) -> Option<&'static str> {
    HostFunction::named(name).map(|function| function.usage)
}

pub(super) fn register(engine: &mut Engine) {
    context::register(engine);
    draws::register(engine);
    actions::register(engine);
    print::register(engine);
}
