//! Which `once` and pity state can affect which item.
//!
//! Ten independent pity counters with 50 values each make 50¹⁰ states. But if each counter affects only one item,
//! then ten questions with 50 states each give the same odds.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::feedback::Feedback;
use super::question::Question;
use crate::model::{Amount, Call, ItemId, Mode, Model, Row, Source, TableId, Time};

/// The ids under which `once` and pity are kept.
pub(super) type StateIds = BTreeSet<Arc<str>>;

/// The state whose changes a computation follows. All other state keeps its starting value.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tracked {
    All,
    Only(StateIds),
}

impl Tracked {
    pub fn contains(&self, id: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(ids) => ids.contains(id),
        }
    }
}

pub(super) struct Influence<'a> {
    model: &'a Model,
    at: Option<Time>,
    root: &'a Row,
    failing_rows: BTreeSet<Span>,
    tables: BTreeMap<TableId, Rc<Subtree>>,
    links: Vec<Link>,
    /// Any state may affect anything if a script rolls tables or a status has a hook.
    all_state_matters: bool,
}

/// What lies in and under a row.
#[derive(Default)]
struct Subtree {
    items: BTreeSet<ItemId>,
    state: StateIds,
    /// It has a script, a formula that draws or a failing row. These may drop anything or fail the whole event.
    affects_all_items: bool,
}

/// Some state, and the part of the table that it affects.
struct Link {
    causes: StateIds,
    affected: Rc<Subtree>,
}

impl<'a> Influence<'a> {
    pub fn new(question: &Question<'a>, feedback: &Feedback, failing_rows: BTreeSet<Span>) -> Self {
        let model: &'a Model = question.model;
        let at = question.scenario.at;
        let root = model.tables[question.table].root_at(at);
        let mut influence = Self {
            model,
            at,
            root,
            failing_rows,
            tables: BTreeMap::new(),
            links: Vec::new(),
            all_state_matters: feedback.has_status_hooks,
        };
        influence.visit(root);
        influence
    }

    /// The state that can affect these items, directly or through other state.
    pub fn state_affecting(&self, items: &[ItemId]) -> Tracked {
        if self.all_state_matters {
            return Tracked::All;
        }
        let mut ids = StateIds::new();
        let mut unused_links: Vec<_> = self.links.iter().collect();
        loop {
            let known = ids.len();
            for link in std::mem::take(&mut unused_links) {
                let matters = link.affected.affects_all_items
                    || items.iter().any(|item| link.affected.items.contains(item))
                    || !link.affected.state.is_disjoint(&ids);
                if matters {
                    ids.extend(link.causes.iter().cloned());
                } else {
                    unused_links.push(link);
                }
            }
            if ids.len() == known {
                return Tracked::Only(ids);
            }
        }
    }

    /// Two or more sets of state that change independently, in parts of the table that every event rolls.
    pub fn independent_parts(&self) -> Option<Vec<StateIds>> {
        let mut parts = Vec::new();
        self.split(self.root, &mut parts);
        let total: usize = parts.iter().map(StateIds::len).sum();
        let different: BTreeSet<_> = parts.iter().flatten().collect();
        let are_disjoint = different.len() == total;
        (!self.all_state_matters && are_disjoint && parts.len() > 1).then_some(parts)
    }

    fn split(&self, row: &Row, parts: &mut Vec<StateIds>) {
        match &row.source {
            Source::Table(table) if only_passes_through(row) => {
                self.split(self.model.tables[*table].root_at(self.at), parts);
            }
            Source::Rows(group) if group.mode == Mode::Each && only_passes_through(row) => {
                for child in &group.rows {
                    self.split(child, parts);
                }
            }
            _ => {
                let ids = self.state_under(row);
                if !ids.is_empty() {
                    parts.push(ids);
                }
            }
        }
    }

    fn state_under(&self, row: &Row) -> StateIds {
        let mut ids = StateIds::new();
        row.walk(&mut |row| {
            if let Some(id) = &row.rules().state_id {
                ids.insert(id.clone());
            }
            if let Source::Table(table) = row.source {
                ids.extend(self.tables[&table].state.iter().cloned());
            }
        });
        ids
    }

    /// Adds the links of a row and of all the rows under it.
    fn visit(&mut self, row: &'a Row) -> Rc<Subtree> {
        let rules = row.rules();
        self.all_state_matters |= row.calls().any(rolls_tables);
        let runs_code = row.calls().next().is_some() || row.formulas().any(|formula| formula.effects.draws);
        let mut subtree = Subtree {
            items: BTreeSet::new(),
            state: rules.state_id.iter().cloned().collect(),
            affects_all_items: runs_code || self.failing_rows.contains(&row.origin),
        };
        for child in row.children().iter().chain(&rules.fallback) {
            subtree.include(&self.visit(child));
        }
        match row.source {
            Source::Item(item) => {
                subtree.items.insert(item);
            }
            Source::Table(table) => subtree.include(&self.visit_table(table)),
            _ => {}
        }
        let causes = state_affecting_whole_row(row, &subtree);
        let subtree = Rc::new(subtree);
        if !causes.is_empty() {
            self.links.push(Link { causes, affected: subtree.clone() });
        }
        subtree
    }

    fn visit_table(&mut self, table: TableId) -> Rc<Subtree> {
        if let Some(known) = self.tables.get(&table) {
            return known.clone();
        }
        let subtree = self.visit(self.model.tables[table].root_at(self.at));
        self.tables.insert(table, subtree.clone());
        subtree
    }
}

impl Subtree {
    fn include(&mut self, other: &Self) {
        self.items.extend(&other.items);
        self.state.extend(other.state.iter().cloned());
        self.affects_all_items |= other.affects_all_items;
    }
}

/// The state that can affect everything under a row.
fn state_affecting_whole_row(row: &Row, subtree: &Subtree) -> StateIds {
    let rules = row.rules();
    // A fallback and a hook depend on all that the row drops.
    if rules.fallback.is_some() || rules.hook.is_some() {
        return subtree.state.clone();
    }
    let mut ids: StateIds = rules.state_id.iter().cloned().collect();
    // Rows that compete for one roll change each other's chances.
    if matches!(&row.source, Source::Rows(group) if group.mode != Mode::Each) {
        ids.extend(row.children().iter().filter_map(|child| child.rules().state_id.clone()));
    }
    ids
}

/// Whether the row has no draw and no state of its own, and so cannot link the rows under it.
///
/// This is not "always open". A `when` is allowed, since it has the same value in every event here.
fn only_passes_through(row: &Row) -> bool {
    let is_fixed =
        |amount: &Amount| amount.literal().is_some_and(|range| range.min == range.max && range.min > 0);
    let rules = row.rules();
    row.chance.is_none()
        && is_fixed(&row.rolls)
        && is_fixed(&row.count)
        && rules.state_id.is_none()
        && rules.repeat_chance.is_none()
        && rules.fallback.is_none()
        && rules.hook.is_none()
}

fn rolls_tables(call: &Call) -> bool {
    call.effects.rolls.computed || !call.effects.rolls.named.is_empty()
}
