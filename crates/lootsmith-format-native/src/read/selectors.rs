//! Which rows a selector of a patch means.
//!
//! A selector is a row's `id` or item. If no row has that name, it is the table that a row rolls, or a row's default
//! id. Those two come second, and an optional patch does not use them: stored packs and worlds rely on a name
//! selecting no more than the rows with that `id` or item.

use super::drafts::Draft;

#[derive(Clone, Copy)]
pub(super) enum Selector<'a> {
    IdOrItem(&'a str),
    /// The id of the table that the row rolls, or the row's default id.
    Source {
        name: &'a str,
        patched_table: &'a str,
    },
}

impl Selector<'_> {
    pub fn matches(self, row: &Draft<'_>) -> bool {
        let names = row.names();
        match self {
            Self::IdOrItem(name) => names.id == Some(name) || names.item == Some(name),
            Self::Source { name, patched_table } => {
                let source = name.strip_prefix(patched_table).and_then(|rest| rest.strip_prefix('/'));
                let is_default_id = names.id.is_none() && source.is_some() && source == names.source();
                names.table == Some(name) || is_default_id
            }
        }
    }

    pub fn matches_within(self, table: &Draft<'_>) -> bool {
        let mut matches = false;
        table.walk(&mut |row| matches |= self.matches(row));
        matches
    }
}

/// The id of a row that has no `id`. It has the table and the source, so it stays the same when rows are reordered.
pub(super) fn default_id(table: &str, source: &str) -> String {
    format!("{table}/{source}")
}

/// Every name by which a patch of `patched_table` could select the row.
pub(super) fn names_of(row: &Draft<'_>, patched_table: &str) -> impl Iterator<Item = String> + use<> {
    let names = row.names();
    let default = names.source().map(|source| default_id(patched_table, source));
    let id = names.id.map(str::to_owned).or(default);
    [id, names.item.map(str::to_owned), names.table.map(str::to_owned)].into_iter().flatten()
}
