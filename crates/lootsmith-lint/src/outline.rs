//! What the lints need to know of a table that its rows alone decide. It is kept from one load to the next, so
//! that a table which did not change is not walked again by each of them.

use lootsmith_core::model::{Row, Source, Table};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Diagnostic, Span};

use crate::rules;
use crate::rules::Target;

pub struct Outline {
    /// For a table with no formula, script, id, state, fallback, total, timed patch or chance of 0.
    pub(crate) plain: Option<Plain>,
    pub(crate) may_yield: bool,
    pub(crate) findings: Vec<Diagnostic>,
}

pub(crate) struct Plain {
    pub most_luck_needed: f64,
    /// Of its own rows.
    pub depth: usize,
    /// Each row that rolls a table, with its depth.
    pub links: Vec<(TableId, Span, usize)>,
    /// What each row yields, with a chance that the row surely reaches.
    pub floors: Vec<(Target, f64)>,
}

impl Outline {
    pub fn is_plain(&self) -> bool {
        self.plain.is_some()
    }

    pub fn of(model: &Model, table: &Table, is_sound: bool) -> Self {
        let mut plain = Plain { most_luck_needed: f64::MIN, depth: 0, links: Vec::new(), floors: Vec::new() };
        let is_plain = table.timed.is_empty() && plain.add(&table.root, 1);
        Self {
            plain: is_plain.then(|| Plain { floors: rules::floors(&table.root), ..plain }),
            may_yield: table.roots().any(|root| rules::may_yield(root)),
            findings: if is_sound { rules::within_table(model, table) } else { Vec::new() },
        }
    }
}

impl Plain {
    /// False at the first row that is not plain.
    fn add(&mut self, row: &Row, depth: usize) -> bool {
        self.depth = self.depth.max(depth);
        self.most_luck_needed =
            row.rules().require_luck.map_or(f64::MIN, |(luck, _)| luck).max(self.most_luck_needed);
        if let Source::Table(table) = row.source {
            self.links.push((table, row.origin, depth));
        }
        is_plain(row) && row.children().iter().all(|child| self.add(child, depth + 1))
    }
}

fn is_plain(row: &Row) -> bool {
    let rules = row.rules();
    let has_code = row.formulas().next().is_some() || row.calls().next().is_some();
    let has_state = rules.id.is_some() || rules.once.is_some() || rules.pity.is_some();
    !rules::has_total(row)
        && !has_code
        && !has_state
        && rules.fallback.is_none()
        && row.chance.as_ref().is_none_or(|chance| chance.factor > 0.0)
}
