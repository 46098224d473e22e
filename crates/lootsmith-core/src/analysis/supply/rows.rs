//! The most of each item that tables can ever drop for one player, judged from their rows alone.
//!
//! Only `"once": "player"` sets a limit. Under such a row, the limit is the product of the highest rolls and counts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::ENDLESS;
use crate::model::{Amount, Effects, Formula, ItemId, Model, Once, Row, Source, TableId};

/// A table that is entered more often than this counts as rolled without end.
const MOST_VISITS: usize = 100;

pub struct RowDrops {
    pub items: BTreeMap<ItemId, RowDrop>,
    /// Whether a script or a hook may give items that it does not name.
    pub may_drop_others: bool,
}

#[derive(Default)]
pub struct RowDrop {
    pub limit: Limit,
    /// For each row that drops the item, the gates above it in its table that ask about the player.
    pub gates_by_row: Vec<Vec<Formula>>,
}

/// The default is that nothing drops.
#[derive(Clone, Default)]
pub struct Limit {
    is_endless: bool,
    /// By the id under which `once` is kept. Only one of the rows that share an id is ever chosen.
    by_id: BTreeMap<Arc<str>, OnceAmount>,
}

#[derive(Clone, Copy)]
struct OnceAmount {
    most: u64,
    origin: Span,
}

impl Limit {
    pub fn most(&self) -> u64 {
        if self.is_endless {
            return ENDLESS;
        }
        self.by_id.values().map(|amount| amount.most).fold(0, u64::saturating_add)
    }

    /// A `once` that sets the limit.
    pub fn origin(&self) -> Option<Span> {
        self.by_id.values().next().map(|amount| amount.origin)
    }

    pub fn merge(&mut self, other: &Self) {
        self.is_endless |= other.is_endless;
        for (id, amount) in &other.by_id {
            self.add(id, *amount);
        }
    }

    fn add(&mut self, id: &Arc<str>, amount: OnceAmount) {
        let known = self.by_id.entry(id.clone()).or_insert(amount);
        known.most = known.most.max(amount.most);
    }
}

impl RowDrops {
    /// `events` are the tables that the game rolls, as often as the player likes.
    pub fn of(model: &Model, events: &[TableId]) -> Self {
        let drops = Self { items: BTreeMap::new(), may_drop_others: false };
        let mut walk = Walk {
            model,
            drops,
            pending: Vec::new(),
            endless_visits: BTreeSet::new(),
            visit_counts: BTreeMap::new(),
            has_queued_all_tables: false,
            chosen_rows: Vec::new(),
            gates: Vec::new(),
        };
        for &event in events {
            let mut flow = Flow::endless(1);
            for (_, _, status) in model.statuses.iter() {
                if let Some(hook) = status.hook.as_ref().filter(|_| status.applies_to(event)) {
                    flow.factor = ENDLESS;
                    walk.visit_hook(&hook.effects);
                }
            }
            walk.pending.push((event, flow));
        }
        while let Some((table, flow)) = walk.pending.pop() {
            walk.visit_table(table, flow);
        }
        walk.finish()
    }
}

/// How a row is reached.
#[derive(Clone, Copy)]
struct Flow {
    /// The most times that the row is tried.
    tries: u64,
    /// The most by which the rows above multiply its drops.
    factor: u64,
    /// The nearest `once` row above, as an index into `chosen_rows`.
    once: Option<usize>,
}

impl Flow {
    fn endless(factor: u64) -> Self {
        Self { tries: ENDLESS, factor, once: None }
    }
}

/// One way to choose a `once` row, and the most that it then drops.
struct ChosenRow {
    id: Arc<str>,
    origin: Span,
    amounts: BTreeMap<ItemId, u64>,
}

struct Walk<'a> {
    model: &'a Model,
    drops: RowDrops,
    pending: Vec<(TableId, Flow)>,
    /// Tables with their factors.
    endless_visits: BTreeSet<(TableId, u64)>,
    visit_counts: BTreeMap<TableId, usize>,
    has_queued_all_tables: bool,
    chosen_rows: Vec<ChosenRow>,
    gates: Vec<Formula>,
}

impl<'a> Walk<'a> {
    fn visit_table(&mut self, table: TableId, mut flow: Flow) {
        let visits = self.visit_counts.entry(table).or_default();
        if *visits >= MOST_VISITS {
            flow = Flow::endless(ENDLESS);
        }
        if flow.once.is_none() && !self.endless_visits.insert((table, flow.factor)) {
            return;
        }
        *visits += 1;
        for root in self.model.tables[table].roots() {
            self.visit_row(root, flow);
        }
    }

    fn visit_row(&mut self, row: &'a Row, mut flow: Flow) {
        let rules = row.rules();
        let outer_gates = self.gates.len();
        self.gates.extend(rules.when.iter().filter(|when| when.effects.asks()).cloned());
        if let (Some(once), Some(id)) = (rules.once, &rules.state_id)
            && once.value == Once::Player
        {
            flow.tries = 1;
            flow.once = Some(self.chosen_rows.len());
            self.chosen_rows.push(ChosenRow { id: id.clone(), origin: once.span, amounts: BTreeMap::new() });
        }
        if let Some(hook) = &rules.hook {
            flow.factor = ENDLESS;
            self.visit_hook(&hook.effects);
        }
        if let Some(fallback) = &rules.fallback {
            self.visit_row(fallback, flow);
        }

        let rolls = if rules.repeat_chance.is_some() { ENDLESS } else { highest(&row.rolls) };
        flow.tries = flow.tries.saturating_mul(rolls);
        flow.factor = flow.factor.saturating_mul(highest(&row.count));
        for item in row.direct_items() {
            self.add_drop(item, flow);
        }
        for child in row.children() {
            self.visit_row(child, flow);
        }
        match &row.source {
            Source::Table(table) => self.pending.push((*table, flow)),
            Source::Script(call) => self.visit_script(&call.effects, flow.factor),
            _ => {}
        }
        self.gates.truncate(outer_gates);
    }

    fn visit_hook(&mut self, effects: &Effects) {
        self.drops.may_drop_others = true;
        self.visit_script(effects, ENDLESS);
    }

    /// A script can drop and roll any number of times.
    fn visit_script(&mut self, effects: &Effects, factor: u64) {
        self.drops.may_drop_others |= effects.drops.computed;
        for item in effects.drops.ids() {
            self.add_drop(item, Flow::endless(factor));
        }
        self.pending.extend(effects.rolls.ids().map(|table| (table, Flow::endless(factor))));
        if effects.rolls.computed && !self.has_queued_all_tables {
            self.has_queued_all_tables = true;
            self.pending.extend(self.model.tables.ids().map(|table| (table, Flow::endless(ENDLESS))));
        }
    }

    fn add_drop(&mut self, item: ItemId, flow: Flow) {
        let drop = self.drops.items.entry(item).or_default();
        drop.gates_by_row.push(self.gates.clone());
        match flow.once {
            None => drop.limit.is_endless = true,
            Some(once) => {
                let amount = self.chosen_rows[once].amounts.entry(item).or_default();
                *amount = amount.saturating_add(flow.tries.saturating_mul(flow.factor));
            }
        }
    }

    fn finish(mut self) -> RowDrops {
        for ChosenRow { id, origin, amounts } in self.chosen_rows {
            for (item, most) in amounts {
                self.drops.items.entry(item).or_default().limit.add(&id, OnceAmount { most, origin });
            }
        }
        self.drops
    }
}

fn highest(amount: &Amount) -> u64 {
    amount.literal().map_or(ENDLESS, |range| range.max)
}
