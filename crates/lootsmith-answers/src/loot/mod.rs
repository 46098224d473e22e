//! The answers about a table or an item: rolls, odds and what changes them.
