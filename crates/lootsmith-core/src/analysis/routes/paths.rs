//! The rows that lead from a table to an item, each with the first thing on its path that closes it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lootsmith_diagnostics::{Span, Spanned};

use super::blocker::{self, Blocker, Cause};
use super::target::Target;
use crate::model::{Call, Mode, Model, RemovalCause, Row, Source, TableId, TimedRoot};
use crate::plan::{Plan, PlanNode, Scenario};

/// With more paths than this, the search enters no further table.
const MAX_PATHS: usize = 1000;

pub struct Path {
    /// The tables on the way, after the first.
    pub through: Vec<TableId>,
    /// The row or script line that drops the item, or what took it away.
    pub origin: Span,
    pub blocker: Option<Blocker>,
}

/// What the odds of the table say about the item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// The item drops, or there are no odds that say otherwise.
    MayDrop,
    NeverDrops,
    /// The item did not drop in the events that were sampled or explored.
    NotSeen,
}

pub(super) fn find_paths(
    model: &Arc<Model>,
    scenario: &Scenario,
    table: TableId,
    target: &Target,
    evidence: Evidence,
) -> Vec<Path> {
    let plan = scenario.bind(model, table);
    let mut search = PathSearch {
        plan: &plan,
        scenario,
        nodes: plan.nodes.iter().map(|node| (Arc::as_ptr(&node.row), node)).collect(),
        target,
        evidence,
        visited: BTreeSet::new(),
        table_stack: Vec::new(),
        paths: Vec::new(),
    };
    search.visit_table(table, None);
    search.paths
}

struct PathSearch<'a> {
    plan: &'a Plan,
    scenario: &'a Scenario,
    /// A row under a closed row has no node.
    nodes: HashMap<*const Row, &'a PlanNode>,
    target: &'a Target,
    evidence: Evidence,
    visited: BTreeSet<TableVisit>,
    table_stack: Vec<TableId>,
    paths: Vec<Path>,
}

/// Each table is entered once for each thing that closes the path to it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TableVisit {
    table: TableId,
    closed_at: Option<Span>,
}

impl<'a> PathSearch<'a> {
    fn visit_table(&mut self, table: TableId, blocker: Option<&Blocker>) {
        if !self.target.is_in_table(table) || self.paths.len() > MAX_PATHS {
            return;
        }
        if !self.visited.insert(TableVisit { table, closed_at: blocker.map(|blocker| blocker.origin) }) {
            return;
        }
        let root = self.plan.model().tables[table].root_at(self.scenario.at);
        self.table_stack.push(table);
        self.visit_row(root, blocker, None);
        self.add_removed_rows(table, root);
        self.add_rows_of_other_times(table, root);
        self.table_stack.pop();
    }

    /// Adds the rows that a patch or a later pack took away.
    fn add_removed_rows(&mut self, table: TableId, root: &Row) {
        let still_has_item = self.target.is_under_row(root);
        for removal in &self.plan.model().tables[table].removed {
            let applies = match removal.period {
                Some(period) => self.scenario.at.is_some_and(|at| period.contains(at)),
                None => true,
            };
            if !applies || !self.target.was_in(removal.yields) {
                continue;
            }
            let blocker = match removal.cause {
                RemovalCause::Override if still_has_item => continue,
                RemovalCause::Override => {
                    let reason = "a later pack replaces the table, and leaves that row out";
                    Blocker::new(Cause::Override, removal.by, reason)
                }
                RemovalCause::Patch => Blocker::new(Cause::Patch, removal.by, "a patch removes that row"),
            };
            self.add_path(removal.by, Some(Blocker { period: removal.period, ..blocker }));
        }
    }

    /// Adds the rows that a timed patch adds at another time.
    fn add_rows_of_other_times(&mut self, table: TableId, root: &Row) {
        let target = self.target;
        let mut known_rows = BTreeSet::new();
        root.walk(&mut |row| {
            if target.is_under_row(row) {
                known_rows.insert(row.origin);
            }
        });
        for TimedRoot { period, root: timed_root } in &self.plan.model().tables[table].timed {
            timed_root.walk(&mut |row| {
                if let Some(patch) = row.rules().patched_by
                    && target.is_under_row(row)
                    && known_rows.insert(row.origin)
                {
                    let reason = "a timed patch adds that row, and does not apply at this time";
                    let blocker =
                        Blocker { period: Some(*period), ..Blocker::new(Cause::Patch, patch, reason) };
                    self.add_path(row.origin, Some(blocker));
                }
            });
        }
    }

    /// `outer` is what already closes the path to this row.
    fn visit_row(&mut self, row: &Arc<Row>, outer: Option<&Blocker>, group_mode: Option<Mode>) {
        if !self.target.is_under_row(row) {
            return;
        }
        let node = self.node(row);
        let not_chosen = outer
            .cloned()
            .or_else(|| blocker::never_chosen(self.plan, &self.scenario.player, node?, group_mode));
        let blocker = not_chosen.clone().or_else(|| blocker::gives_nothing(node?));

        match &row.source {
            Source::Table(table) => self.visit_table(*table, blocker.as_ref()),
            Source::Rows(group) => self.visit_group(&group.rows, group.mode, blocker.clone()),
            _ if row.direct_items().any(|item| item == self.target.item) => {
                let blocker = blocker
                    .clone()
                    .or_else(|| blocker::removed_by_functions(node?, self.target.item))
                    .or_else(|| self.explain_open_row(row));
                self.add_path(row.origin, blocker);
            }
            _ => {}
        }
        // A fallback runs when its row is chosen and gives nothing, so only `not_chosen` closes it.
        if let Some(fallback) = &row.rules().fallback {
            self.visit_row(fallback, not_chosen.as_ref(), None);
        }
        for call in row.calls() {
            self.visit_call(call, blocker.as_ref());
        }
    }

    fn visit_group(&mut self, rows: &[Arc<Row>], mode: Mode, mut blocker: Option<Blocker>) {
        for row in rows {
            self.visit_row(row, blocker.as_ref(), Some(mode));
            if mode == Mode::First
                && blocker.is_none()
                && self.node(row).is_some_and(PlanNode::is_always_open)
            {
                blocker = Some(blocker::earlier_row_wins(self.plan, row));
            }
        }
    }

    fn visit_call(&mut self, call: &Call, blocker: Option<&Blocker>) {
        for &Spanned { value: item, span: origin } in &call.effects.drops.named {
            if item == self.target.item {
                let blocker = blocker.cloned().or_else(|| {
                    let inputs = self.plan.context.describe(&call.effects);
                    let reason = format!("{} never gets to this line{inputs}", call.name);
                    Some(self.explain_open_path(origin, &reason)?.of_code(call.effects.asks))
                });
                self.add_path(origin, blocker);
            }
        }
        for table in call.effects.rolls.ids() {
            self.visit_table(table, blocker);
        }
    }

    /// Why the item does not drop, although no gate closes its row.
    fn explain_open_row(&self, row: &Row) -> Option<Blocker> {
        if self.evidence == Evidence::MayDrop {
            return None;
        }
        let unknowns = &self.plan.unknowns;
        let unknown_in_row = unknowns.iter().find(|unknown| row.origin.contains(unknown.origin));
        if let Some(unknown) = unknown_in_row.or(unknowns.first()) {
            return Some(Blocker::new(Cause::Unknown, unknown.origin, unknown.what.to_string()));
        }
        let reason = "no gate closes it, but no event gets to it, or a hook takes the drop away";
        self.explain_open_path(row.origin, reason)
    }

    /// `reason` is used if the odds show that the item never drops.
    fn explain_open_path(&self, origin: Span, reason: &str) -> Option<Blocker> {
        match self.evidence {
            Evidence::MayDrop => None,
            Evidence::NeverDrops => Some(Blocker::gate(origin, reason)),
            Evidence::NotSeen => Some(Blocker::new(
                Cause::Unknown,
                origin,
                "the odds are too large to compute in full, and it is too rare to show if it drops at all",
            )),
        }
    }

    fn node(&self, row: &Arc<Row>) -> Option<&'a PlanNode> {
        self.nodes.get(&Arc::as_ptr(row)).copied()
    }

    fn add_path(&mut self, origin: Span, blocker: Option<Blocker>) {
        // All the rows behind one closed gate count as one path.
        if let Some(new) = &blocker {
            let mut known_blockers = self.paths.iter().filter_map(|path| path.blocker.as_ref());
            if known_blockers.any(|known| known.origin == new.origin) {
                return;
            }
        }
        self.paths.push(Path { through: self.table_stack[1..].to_vec(), origin, blocker });
    }
}
