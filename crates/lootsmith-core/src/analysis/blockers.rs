//! The rows that lead from a table to an item, and the first thing on each way that closes it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use crate::model::{
    Effects, ItemId, Mode, Model, Period, RemovalCause, Removed, Row, Source, StatusId, TableId,
};
use crate::plan::{Gate, Plan, PlanNode, Quantity, Scenario, Work};

pub struct Path {
    /// The tables on the way, after the first.
    pub through: Vec<TableId>,
    /// The row or script line that drops the item, or what took it away.
    pub origin: Span,
    pub blocker: Option<Blocker>,
}

#[derive(Clone)]
pub struct Blocker {
    pub cause: Cause,
    pub origin: Span,
    pub reason: String,
    /// For a timed patch, when it applies.
    pub period: Option<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Gate,
    Patch,
    Override,
    /// The files cannot tell whether the way is open.
    Unknown,
}

impl Blocker {
    pub(super) fn new(cause: Cause, origin: Span, reason: impl Into<String>) -> Self {
        Self { cause, origin, reason: reason.into(), period: None }
    }

    pub(super) fn gate(origin: Span, reason: impl Into<String>) -> Self {
        Self::new(Cause::Gate, origin, reason)
    }

    /// What it makes of a route, in a word.
    pub fn verdict(&self) -> &'static str {
        if self.cause == Cause::Unknown { "unknown" } else { "closed" }
    }
}

/// The tables that have, or once had, a way to the item.
pub(super) fn tables_leading_to(model: &Model, item: ItemId) -> BTreeSet<TableId> {
    let mut leading = BTreeSet::new();
    loop {
        let before = leading.len();
        for (id, _, table) in model.tables.iter() {
            let had = || table.removed.iter().any(|removal| yields(removal.yields, item, &leading));
            if !leading.contains(&id) && (had() || table.roots().any(|root| leads(root, item, &leading))) {
                leading.insert(id);
            }
        }
        if leading.len() == before {
            return leading;
        }
    }
}

fn yields(removed: Removed, item: ItemId, leading: &BTreeSet<TableId>) -> bool {
    match removed {
        Removed::Item(other) => other == item,
        Removed::Table(table) => leading.contains(&table),
    }
}

fn leads(row: &Row, item: ItemId, leading: &BTreeSet<TableId>) -> bool {
    let mut found = false;
    row.walk(&mut |row| {
        found |= row.own_items().any(|own| own == item)
            || row.rolled_tables().any(|table| leading.contains(&table));
    });
    found
}

/// The status hooks that may give the item, each with the line that does.
pub(super) fn status_paths(
    model: &Model,
    item: ItemId,
    leading: &BTreeSet<TableId>,
) -> Vec<(StatusId, Span)> {
    let line = |effects: &Effects| {
        let dropped = effects.drops.named.iter().find(|(own, _)| *own == item).map(|(_, origin)| *origin);
        dropped.or(effects
            .rolls
            .named
            .iter()
            .find(|(table, _)| leading.contains(table))
            .map(|(_, origin)| *origin))
    };
    model
        .statuses
        .iter()
        .filter_map(|(id, _, status)| Some((id, line(&status.hook.as_ref()?.effects)?)))
        .collect()
}

pub(super) fn through_status(model: &Model, scenario: &Scenario, status: StatusId, origin: Span) -> Path {
    let active =
        scenario.player.active_statuses(model, scenario.now()).iter().any(|(active, _)| *active == status);
    let reason = format!("a further way needs the status {}", model.statuses.name(status));
    Path {
        through: Vec::new(),
        origin,
        blocker: (!active).then(|| Blocker::gate(model.statuses[status].origin, reason)),
    }
}

/// What the odds say of the item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drops {
    Yes,
    Never,
    /// Not in the events that were sampled or explored.
    Unseen,
}

pub(super) fn paths(
    model: &Arc<Model>,
    scenario: &Scenario,
    table: TableId,
    item: ItemId,
    leading: &BTreeSet<TableId>,
    drops: Drops,
) -> Vec<Path> {
    let plan = scenario.bind(model, table);
    let nodes = plan.nodes.iter().map(|node| (Arc::as_ptr(&node.row), node)).collect();
    let mut walk = Walk {
        plan: &plan,
        scenario,
        nodes,
        item,
        leading,
        drops,
        visited: BTreeSet::new(),
        through: Vec::new(),
        paths: Vec::new(),
    };
    walk.table(table, None);
    walk.paths
}

struct Walk<'a> {
    plan: &'a Plan,
    scenario: &'a Scenario,
    nodes: HashMap<*const Row, &'a PlanNode>,
    item: ItemId,
    leading: &'a BTreeSet<TableId>,
    drops: Drops,
    /// Each table is entered once for each thing that closes the way to it.
    visited: BTreeSet<(TableId, Option<Span>)>,
    through: Vec<TableId>,
    paths: Vec<Path>,
}

impl Walk<'_> {
    fn table(&mut self, id: TableId, blocker: Option<&Blocker>) {
        if !self.leading.contains(&id)
            || !self.visited.insert((id, blocker.map(|blocker| blocker.origin)))
            || self.paths.len() > 1000
        {
            return;
        }
        let (table, at) = (&self.plan.model().tables[id], self.scenario.at);
        self.through.push(id);
        let root = table.root_at(at);
        self.row(root, blocker, None);
        let in_force =
            |period: Option<Period>| period.is_none_or(|period| at.is_some_and(|at| period.contains(at)));
        let (item, leading) = (self.item, self.leading);
        let remains = leads(root, item, leading);
        for removal in table
            .removed
            .iter()
            .filter(|removal| yields(removal.yields, item, leading) && in_force(removal.period))
        {
            let (cause, reason) = match removal.cause {
                RemovalCause::Override if remains => continue,
                RemovalCause::Override => {
                    (Cause::Override, "a later pack replaces the table, and leaves that row out")
                }
                RemovalCause::Patch => (Cause::Patch, "a patch removes that row"),
            };
            self.arrive(
                removal.by,
                Some(Blocker { cause, origin: removal.by, reason: reason.into(), period: removal.period }),
            );
        }
        let mut known = BTreeSet::new();
        root.walk(&mut |row| known.extend(leads(row, item, leading).then_some(row.origin)));
        for (period, form) in &table.timed {
            form.walk(&mut |row| {
                if let Some(patch) =
                    row.rules().patched_by.filter(|_| leads(row, item, leading) && known.insert(row.origin))
                {
                    let reason = "a timed patch adds that row, and is not in force".into();
                    self.arrive(
                        row.origin,
                        Some(Blocker { cause: Cause::Patch, origin: patch, reason, period: Some(*period) }),
                    );
                }
            });
        }
        self.through.pop();
    }

    fn row(&mut self, row: &Arc<Row>, outer: Option<&Blocker>, mode: Option<Mode>) {
        if !leads(row, self.item, self.leading) {
            return;
        }
        let node = self.nodes.get(&Arc::as_ptr(row)).copied();
        let gated = outer.cloned().or_else(|| self.gate(node?, mode));
        let blocker = gated.clone().or_else(|| idle(node?));
        match &row.source {
            Source::Table(table) => self.table(*table, blocker.as_ref()),
            Source::Rows(group) => {
                let mut blocker = blocker.clone();
                for child in &group.rows {
                    self.row(child, blocker.as_ref(), Some(group.mode));
                    let node = self.nodes.get(&Arc::as_ptr(child));
                    if group.mode == Mode::First
                        && node.is_some_and(|node| {
                            matches!(node.gate, Gate::Open) && node.chance >= 1.0 && node.once.is_none()
                        })
                    {
                        blocker.get_or_insert_with(|| self.winner(child));
                    }
                }
            }
            _ if row.direct_items().any(|item| item == self.item) => {
                let blocker = blocker.clone().or_else(|| self.modified_away(node?));
                self.arrive(row.origin, blocker.or_else(|| self.unexplained(row)))
            }
            _ => {}
        }
        row.rules().fallback.iter().for_each(|fallback| self.row(fallback, gated.as_ref(), None));
        for call in row.calls() {
            for &(_, origin) in
                call.effects.drops.named.iter().filter(|(item, _)| *item == self.item).collect::<Vec<_>>()
            {
                let reason = || {
                    format!(
                        "{} never gets to this line{}",
                        call.name,
                        self.plan.context.describe(&call.effects.reads)
                    )
                };
                self.arrive(origin, blocker.clone().or_else(|| self.absent(origin, reason)));
            }
            call.effects.rolls.named.iter().for_each(|(table, _)| self.table(*table, blocker.as_ref()));
        }
    }

    fn winner(&self, row: &Row) -> Blocker {
        let because = |when: &crate::model::Formula| {
            format!(", since \"{}\" is true{}", when.text, self.plan.context.describe(&when.effects.reads))
        };
        let because = row.rules().when.as_ref().map(because).unwrap_or_default();
        Blocker::gate(
            row.origin,
            format!("{} comes first and always wins{because}", row.label(self.plan.model())),
        )
    }

    /// Why a row's modifiers never leave any of the item.
    fn modified_away(&self, node: &PlanNode) -> Option<Blocker> {
        let Work::Stacks(made) = &node.work else { return None };
        if made.stacks.iter().any(|stack| stack.item == self.item && stack.count > 0) {
            return None;
        }
        let skipped = made.steps.iter().find_map(|step| Some((&step.name, step.skipped.as_ref()?)));
        Some(match skipped {
            Some((name, closure)) => {
                Blocker::gate(closure.origin, format!("the function {name} is skipped: {}", closure.reason))
            }
            None => Blocker::gate(node.row.origin, "its functions leave none, or make another item of it"),
        })
    }

    fn unexplained(&self, row: &Row) -> Option<Blocker> {
        let unknowns = &self.plan.unknowns;
        let own = unknowns.iter().find(|(_, origin)| row.origin.contains(*origin));
        match own.or(unknowns.first()).filter(|_| self.drops != Drops::Yes) {
            Some((what, origin)) => Some(Blocker::new(Cause::Unknown, *origin, what.to_string())),
            None => self.absent(row.origin, || {
                "no gate closes it, but no event gets to it, or a hook takes the drop away".into()
            }),
        }
    }

    /// For a way that no gate closes.
    fn absent(&self, origin: Span, reason: impl FnOnce() -> String) -> Option<Blocker> {
        let unseen =
            "the odds are too large to compute in full, and it is too rare to show if it drops at all";
        match self.drops {
            Drops::Yes => None,
            Drops::Never => Some(Blocker::gate(origin, reason())),
            Drops::Unseen => Some(Blocker::new(Cause::Unknown, origin, unseen)),
        }
    }

    fn gate(&self, node: &PlanNode, mode: Option<Mode>) -> Option<Blocker> {
        let (row, rules) = (&node.row, node.row.rules());
        let chosen = node.once.is_some_and(|slot| self.plan.slots[slot].load(&self.scenario.player) > 0);
        let mut blocker = match (&node.gate, &node.work) {
            (Gate::Closed(closure), _) => Blocker::gate(closure.origin, closure.reason.clone()),
            (Gate::Broken(fault), _) | (_, Work::Fail(fault)) => {
                Blocker::gate(fault.origin, fault.message.clone())
            }
            _ if chosen => Blocker::gate(rules.once?.1, "it drops once, and has been chosen before"),
            _ if node.pity.is_some() => return None,
            _ if node.chance <= 0.0 => Blocker::gate(row.chance.as_ref()?.origin, "its chance is 0"),
            _ if mode == Some(Mode::Weighted) && node.weight <= 0.0 => Blocker::gate(
                row.weight.origin,
                format!("its weight is 0 at luck {}", self.plan.context.luck),
            ),
            _ => return None,
        };
        let scaled_away =
            row.weight.factor == 0.0 || row.chance.as_ref().is_some_and(|chance| chance.factor == 0.0);
        if let Some(patch) = rules.patched_by.filter(|patch| scaled_away || patch.contains(blocker.origin)) {
            let origin = if patch.contains(blocker.origin) { blocker.origin } else { patch };
            blocker = Blocker::new(Cause::Patch, origin, format!("after a patch, {}", blocker.reason));
        }
        Some(blocker)
    }

    fn arrive(&mut self, origin: Span, blocker: Option<Blocker>) {
        let closed_at = |blocker: &Option<Blocker>| blocker.as_ref().map(|blocker| blocker.origin);
        // Rows behind one closed gate are one closed route.
        if blocker.is_some() && self.paths.iter().any(|path| closed_at(&path.blocker) == closed_at(&blocker))
        {
            return;
        }
        self.paths.push(Path { through: self.through[1..].to_vec(), origin, blocker });
    }
}

fn idle(node: &PlanNode) -> Option<Blocker> {
    match (&node.rolls, &node.count) {
        (Quantity::Fixed(0), _) if node.repeat_chance <= 0.0 => {
            Some(Blocker::gate(node.row.origin, "it rolls 0 times"))
        }
        (_, Quantity::Fixed(0)) => Some(Blocker::gate(node.row.origin, "its count is 0")),
        _ => None,
    }
}
