//! The types, keys and names that the game knows, as tables.
//!
//! Each table covers all supported versions. `changes` says which version has which name. When two names are equally
//! close to a typo, the earlier one is suggested.

pub(crate) mod changes;
pub(crate) mod conditions;
pub(crate) mod containers;
pub(crate) mod contexts;
pub(crate) mod entries;
pub(crate) mod functions;
pub(crate) mod items;
pub(crate) mod names;
pub(crate) mod numbers;
pub(crate) mod old_enchantments;
pub(crate) mod predicates;
pub(crate) mod recipes;
pub(crate) mod registries;

/// One type of entry, condition, function or number.
pub(crate) struct ObjectType {
    /// Without `minecraft:`.
    pub name: &'static str,
    /// The keys that it has besides those that all types share.
    pub keys: &'static [&'static str],
}
