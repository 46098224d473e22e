//! Follows the ids in a file to the items, tags and other files that they name.

mod files;
mod items;
mod shared_files;
mod tags;

pub(super) use tags::IdSyntax;
