//! What the lints need to know of a table that depends on its rows alone. A format keeps it from one load to the
//! next, so that the lints do not read a table again that did not change.

use lootsmith_core::TableId;
use lootsmith_core::model::{Row, Source, Table};
use lootsmith_diagnostics::{Diagnostic, Span, Spanned};

use super::routes::{self, LeastChance};
use super::rows;

pub struct Outline {
    pub(crate) plain: Option<PlainTable>,
    pub(crate) may_yield: bool,
    findings: Vec<Finding>,
}

/// What a lint of a row or a table found.
pub(crate) struct Finding {
    pub lint: &'static str,
    pub diagnostic: Diagnostic,
}

/// A table with no formula, script, id, state, properties, fallback, `out_of`, timed patch, chance of 0 or Minecraft rules.
/// Most tables of a large pack are plain.
pub(crate) struct PlainTable {
    /// The highest `require_luck` of its rows.
    pub most_luck_needed: Option<f64>,
    /// How deep its own rows are nested.
    pub depth: usize,
    pub links: Vec<Link>,
    pub least_chances: Vec<LeastChance>,
}

/// A row that rolls a table.
pub(crate) struct Link {
    pub table: TableId,
    pub origin: Span,
    pub depth: usize,
}

impl Outline {
    pub fn is_plain(&self) -> bool {
        self.plain.is_some()
    }

    pub(crate) fn new(table: &Table, findings: Vec<Finding>) -> Self {
        Self { plain: PlainTable::new(table), may_yield: rows::table_may_yield(table), findings }
    }

    pub(crate) fn findings_of(&self, lint: &str) -> impl Iterator<Item = &Diagnostic> {
        self.findings.iter().filter(move |finding| finding.lint == lint).map(|finding| &finding.diagnostic)
    }
}

impl PlainTable {
    fn new(table: &Table) -> Option<Self> {
        let mut plain =
            Self { most_luck_needed: None, depth: 0, links: Vec::new(), least_chances: Vec::new() };
        if !table.timed.is_empty() || !plain.add(&table.root, 1) {
            return None;
        }
        plain.least_chances = routes::least_chances(&table.root);
        Some(plain)
    }

    /// Stops and gives false at the first row that is not plain.
    fn add(&mut self, row: &Row, depth: usize) -> bool {
        self.depth = self.depth.max(depth);
        if let Some(Spanned { value: luck, .. }) = row.require_luck {
            self.most_luck_needed = Some(self.most_luck_needed.map_or(luck, |most| most.max(luck)));
        }
        if let Source::Table(table) = row.source {
            self.links.push(Link { table, origin: row.origin, depth });
        }
        is_plain(row) && row.children().iter().all(|child| self.add(child, depth + 1))
    }
}

fn is_plain(row: &Row) -> bool {
    let rules = row.rules();
    let has_code = row.formulas().next().is_some() || row.calls().next().is_some();
    let has_state =
        rules.id.is_some() || rules.once.is_some() || rules.pity.is_some() || row.deck().is_some();
    !rows::has_out_of(row)
        && !has_code
        && !has_state
        && !row.gives_properties()
        && !matches!(row.source, Source::Properties)
        && rules.fallback.is_none()
        && row.minecraft_rules().is_none()
        && row.chance.as_ref().is_none_or(|chance| chance.factor > 0.0)
}
