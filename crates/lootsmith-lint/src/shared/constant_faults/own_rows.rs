//! Whether the other rows of a table keep events away from a row's fault.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::{InputId, Row};
use lootsmith_core::plan::{Gate, PlanNode};
use lootsmith_diagnostics::Span;

use crate::shared::reads::{self, Reads};
use crate::shared::visits::Visit;

/// The rows of one table, without those of the tables that it rolls.
pub struct OwnRows {
    /// The rows that do not ask what the player has. The others may work for another player.
    pub testable: BTreeSet<Span>,
    /// The rows that read each input.
    readers: BTreeMap<InputId, BTreeSet<Span>>,
}

impl OwnRows {
    pub fn new(root: &Row) -> Self {
        let mut rows = Self { testable: BTreeSet::new(), readers: BTreeMap::new() };
        root.walk(&mut |row| {
            if row.formulas().all(|formula| !formula.effects.asks()) {
                rows.testable.insert(row.origin);
            }
            for name in reads::of_row(row) {
                rows.readers.entry(name).or_default().insert(row.origin);
            }
        });
        rows
    }

    /// Whether these rows keep events away from the node's fault, which depends on `names`.
    pub fn guard(&self, node: &PlanNode, visit: Visit, names: &Reads) -> bool {
        let fails_at = if matches!(node.gate, Gate::Broken(_)) { Visit::Tested } else { Visit::Run };
        // A row's own chance or weight can be what guards its count.
        let is_off = node.chance == 0.0 || (node.weight == 0.0 && fails_at == Visit::Run);
        let has_other_reader = |name: &InputId| self.readers.get(name).is_some_and(|rows| rows.len() > 1);
        visit < fails_at && (is_off || names.iter().any(has_other_reader))
    }
}

/// A weighted group fails as a whole when the gate or weight of one of its rows does, so their reads count too.
pub fn deciding_reads(row: &Row) -> Reads {
    let mut names = reads::of_row(row);
    for child in row.children() {
        names.extend(reads::of_row(child));
    }
    names
}
