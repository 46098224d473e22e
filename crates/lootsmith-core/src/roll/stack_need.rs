//! How much stack rolling the tables of a model can take, without its scripts.

use crate::model::limits::ROW_DEPTH;
use crate::model::{Model, Row};

const BASE: usize = if cfg!(debug_assertions) { 128 << 10 } else { 32 << 10 };
/// Binding and rolling recurse once for each level of rows.
const PER_LEVEL: usize = if cfg!(debug_assertions) { 12 << 10 } else { 2 << 10 };

/// In bytes. An event is never inside one table twice, so it is never deeper than all tables together.
pub fn stack_need(model: &Model) -> usize {
    let mut levels = 0;
    for (_, _, table) in model.tables.iter() {
        levels += table.roots().map(|root| depth(root)).max().unwrap_or(0);
        if levels >= ROW_DEPTH {
            break;
        }
    }
    BASE + levels.min(ROW_DEPTH) * PER_LEVEL
}

fn depth(row: &Row) -> usize {
    1 + row.inner_rows().map(|inner| depth(inner)).max().unwrap_or(0)
}
