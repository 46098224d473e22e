//! The rows that lead from a table to an item, each with the first thing on its path that closes it.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_diagnostics::{Span, Spanned};

use super::blocker::{self, Blocker, Cause};
use super::minecraft_offers;
use super::offers::{NodesByRow, Offer, OfferFinder, Verdict};
use super::target::Target;
use crate::model::{Call, ItemId, Mode, Model, RemovalCause, Row, Source, TableId, TimedRoot};
use crate::plan::Work;
use crate::plan::{Plan, PlanNode, Scenario};

/// With more paths than this, the search enters no further table.
const MAX_PATHS: usize = 1000;
/// Rows that give properties can multiply the visits of a table.
const MAX_VISITS: usize = 100_000;

pub struct Path {
    /// The tables on the way, after the first.
    pub through: Vec<TableId>,
    /// The row or script line that drops the item, or what took it away.
    pub origin: Span,
    /// The item that the row or line names. `None` if the path ends at a patch or a status.
    pub item: Option<ItemId>,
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
    target: &Target<'_>,
    evidence: Evidence,
) -> Vec<Path> {
    let plan = scenario.bind(model, table);
    let nodes: NodesByRow<'_> = plan.nodes.iter().map(|node| (Arc::as_ptr(&node.row), node)).collect();
    let tests = target.pattern.tests();
    let from_statuses = if plan.status_hooks.is_empty() { Offer::default() } else { Offer::anything() };
    let mut search = PathSearch {
        plan: &plan,
        scenario,
        nodes: &nodes,
        finders: tests.iter().map(|test| OfferFinder::new(test, &plan, scenario, &nodes)).collect(),
        offers: vec![from_statuses; tests.len()],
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
    nodes: &'a NodesByRow<'a>,
    /// One for each of the pattern's tests on properties.
    finders: Vec<OfferFinder<'a>>,
    /// For each of those tests, what the rows above give.
    offers: Vec<Offer>,
    target: &'a Target<'a>,
    evidence: Evidence,
    visited: BTreeSet<TableVisit>,
    table_stack: Vec<TableId>,
    paths: Vec<Path>,
}

/// Each table is entered once for each thing that closes the path to it, and for each offer on that path.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TableVisit {
    table: TableId,
    closed_at: Option<Span>,
    offers: Vec<[u64; 4]>,
}

impl<'a> PathSearch<'a> {
    fn visit_table(&mut self, table: TableId, blocker: Option<&Blocker>) {
        if !self.target.is_in_table(table) || self.paths.len() > MAX_PATHS || self.visited.len() > MAX_VISITS
        {
            return;
        }
        let closed_at = blocker.map(|blocker| blocker.origin);
        let offers = self.offers.iter().map(Offer::key).collect();
        if !self.visited.insert(TableVisit { table, closed_at, offers }) {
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
            self.add_path(removal.by, None, Some(Blocker { period: removal.period, ..blocker }));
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
                    self.add_path(row.origin, None, Some(blocker));
                }
            });
        }
    }

    /// `outer` is what already closes the path to this row.
    fn visit_row(&mut self, row: &Arc<Row>, outer: Option<&Blocker>, group_mode: Option<Mode>) {
        if !self.target.is_under_row(row) {
            return;
        }
        let outer_offers = self.offers.clone();
        self.add_offers_of(row);
        let node = self.node(row);
        let not_chosen = outer
            .cloned()
            .or_else(|| blocker::never_chosen(self.plan, &self.scenario.player, node?, group_mode));
        let blocker = not_chosen.clone().or_else(|| blocker::gives_nothing(node?));

        match &row.source {
            Source::Table(table) => self.visit_table(*table, blocker.as_ref()),
            Source::Rows(group) => self.visit_group(&group.rows, group.mode, blocker.clone()),
            _ => self.visit_item_row(row, blocker.as_ref()),
        }
        // A fallback runs when its row is chosen and gives nothing, so only `not_chosen` closes it.
        if let Some(fallback) = &row.rules().fallback {
            self.visit_row(fallback, not_chosen.as_ref(), None);
        }
        for call in row.calls() {
            self.visit_call(call, blocker.as_ref());
        }
        self.offers = outer_offers;
    }

    fn add_offers_of(&mut self, row: &Arc<Row>) {
        for (offer, finder) in self.offers.iter_mut().zip(&mut self.finders) {
            let own = if row.rules().hook.is_some() { Offer::anything() } else { finder.of_step(row) };
            *offer = offer.clone().plus(own);
        }
    }

    fn visit_item_row(&mut self, row: &Arc<Row>, outer: Option<&Blocker>) {
        let pattern = self.target.pattern;
        // A Minecraft row may turn its item into another, and both may match.
        let items = row.direct_items().filter(|item| pattern.may_match(*item));
        let removed = |item| blocker::removed_by_functions(self.node(row)?, item);
        let Some(item) = items.min_by_key(|item| removed(*item).is_some()) else { return };
        let blocker = match self.verdict_of_stacks(row).unwrap_or_else(|| self.verdict(row.origin)) {
            Verdict::Never => return,
            Verdict::Closed(by_properties) => outer.cloned().or(by_properties),
            Verdict::MayPass => {
                outer.cloned().or_else(|| removed(item)).or_else(|| self.explain_open_row(row))
            }
        };
        self.add_path(row.origin, Some(item), blocker);
    }

    /// For a Minecraft row, whose stacks have their properties in the plan. `None` if those do not decide it.
    fn verdict_of_stacks(&self, row: &Arc<Row>) -> Option<Verdict> {
        if self.finders.is_empty() || row.minecraft_rules().is_none() {
            return None;
        }
        // A row has a node for each list of modifiers around it.
        let nodes = self.plan.nodes.iter().filter(|node| Arc::ptr_eq(&node.row, row));
        let mut verdict = None;
        for node in nodes {
            let Work::Stacks(stacks) = &node.work else { continue };
            if minecraft_offers::stacks_may_match(self.plan.model(), stacks, self.target.pattern) {
                return Some(Verdict::MayPass);
            }
            let may_match_elsewhere = !matches!(self.verdict(row.origin), Verdict::Never);
            verdict = Some(match blocker::skipped_function(stacks) {
                Some(blocker) if may_match_elsewhere => Verdict::Closed(Some(blocker)),
                _ => Verdict::Never,
            });
        }
        verdict
    }

    /// Whether a stack that drops at this place can pass all the tests. A closed verdict always has its blocker.
    fn verdict(&self, origin: Span) -> Verdict {
        let mut verdict = Verdict::MayPass;
        for (finder, offer) in self.finders.iter().zip(&self.offers) {
            match finder.verdict(offer) {
                Verdict::Never => return Verdict::Never,
                Verdict::Closed(blocker) if matches!(verdict, Verdict::MayPass) => {
                    let reason =
                        "at these inputs, its stacks never get the properties that the pattern tests";
                    verdict = Verdict::Closed(blocker.or_else(|| Some(Blocker::gate(origin, reason))));
                }
                Verdict::Closed(_) | Verdict::MayPass => {}
            }
        }
        verdict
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
            if !self.target.pattern.may_match(item) {
                continue;
            }
            let verdict = if call.effects.drops_properties { Verdict::MayPass } else { self.verdict(origin) };
            let own_blocker = match verdict {
                Verdict::Never => continue,
                Verdict::Closed(by_properties) => by_properties,
                Verdict::MayPass => self.explain_open_line(call, origin),
            };
            self.add_path(origin, Some(item), blocker.cloned().or(own_blocker));
        }
        for table in call.effects.rolls.ids() {
            self.visit_table(table, blocker);
        }
    }

    fn explain_open_line(&self, call: &Call, origin: Span) -> Option<Blocker> {
        let inputs = self.plan.context.describe(&call.effects);
        let never = if self.finders.is_empty() { "never gets to" } else { "never drops a match at" };
        let reason = format!("{} {never} this line{inputs}", call.name);
        Some(self.explain_open_path(origin, &reason)?.of_code(call.effects.asks()))
    }

    /// Why the item does not drop, although no gate closes its row.
    fn explain_open_row(&self, row: &Row) -> Option<Blocker> {
        if self.evidence == Evidence::MayDrop {
            return None;
        }
        let unknowns = &self.plan.unknowns;
        let doubts = self.plan.all_variants().flat_map(|(_, variant)| &variant.doubts);
        let tests = self.target.pattern.tests();
        let mut doubts =
            doubts.filter(|doubt| tests.iter().any(|test| doubt.affects(self.plan.model(), test.property)));
        let unknown_in_row = unknowns.iter().find(|unknown| row.origin.contains(unknown.origin));
        if let Some(unknown) =
            unknown_in_row.or(unknowns.first()).or(doubts.next().map(|doubt| &doubt.unknown))
        {
            return Some(Blocker::new(Cause::Unknown, unknown.origin, unknown.what.to_string()));
        }
        let reason = if self.finders.is_empty() {
            "no gate closes it, but no event gets to it, or a hook takes the drop away"
        } else {
            "no gate closes it, but none of its stacks gets properties that pass all the tests"
        };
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

    fn add_path(&mut self, origin: Span, item: Option<ItemId>, blocker: Option<Blocker>) {
        // All the rows behind one closed gate count as one path.
        if let Some(new) = &blocker {
            let mut known_blockers = self.paths.iter().filter_map(|path| path.blocker.as_ref());
            if known_blockers.any(|known| known.origin == new.origin) {
                return;
            }
        }
        let through = self.table_stack[1..].to_vec();
        // Several rows above may each give other properties to the stacks of this row.
        let is_same =
            |known: &Path| known.origin == origin && known.through == through && known.blocker.is_none();
        if !self.finders.is_empty() && blocker.is_none() && self.paths.iter().any(is_same) {
            return;
        }
        self.paths.push(Path { through, origin, item, blocker });
    }
}
