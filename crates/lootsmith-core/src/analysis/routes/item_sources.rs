//! How an item can be had without crafting it.

use std::collections::{BTreeMap, BTreeSet};

use super::blocker::{Blocker, Cause, PlayerEffect};
use super::drop_odds::{Basis, DropOdds, EntryTable};
use super::paths::{Evidence, find_paths};
use super::target::Target;
use super::work::Work;
use super::{DropRoute, Router};
use crate::analysis::supply::{ENDLESS, GateTester, Limit, Maker};
use crate::model::{Formula, ItemId, Pattern, Reach, Removed, TableId};

/// How many `owned` gates behind each other are followed.
const MOST_GATES: usize = 8;
const STEPS_PER_ROW: usize = 60;

#[derive(Default)]
pub(super) struct ItemSources {
    pub owned: u64,
    /// The tables that keep dropping the item.
    pub lasting: Vec<TableDrop>,
    /// The tables in which it runs out.
    pub limited: Vec<TableDrop>,
    /// What the rows of the `limited` tables allow.
    pub limit: Limit,
    /// Drops without odds: those are too large to compute, or the drop opens only when the player has other items.
    pub unpriced: Vec<Maker<'static>>,
    /// Whether a table whose odds are too large to compute may drop it.
    pub has_unknown_odds: bool,
    /// What closes one of its routes. This and `doubt` have reasons that continue a sentence about the item.
    pub closed_by: Option<Blocker>,
    /// Why there may be more of it than the other fields show.
    pub doubt: Option<Blocker>,
}

#[derive(Clone, Copy)]
pub(super) struct TableDrop {
    pub table: TableId,
    pub odds: DropOdds,
}

impl ItemSources {
    /// Whether the files have no route at all, open or closed.
    pub fn is_empty(&self) -> bool {
        let has_drop = !self.lasting.is_empty() || !self.limited.is_empty() || !self.unpriced.is_empty();
        !has_drop && self.closed_by.is_none() && self.doubt.is_none()
    }

    /// How many the `limited` tables are known to give.
    pub fn limited_amount(&self) -> u64 {
        match self.limit.most() {
            _ if self.limited.is_empty() => 0,
            0 | ENDLESS => 1,
            most => most,
        }
    }

    /// Odds that fell back to the first event do not show that a drop runs out, but its rows still do.
    fn add_lasting(&mut self, entry: &EntryTable<'_>, item: ItemId, odds: DropOdds) {
        let drop = TableDrop { table: entry.id(), odds };
        let limit = if odds.basis == Basis::LongRunTooLarge { entry.limit(item) } else { None };
        match limit.filter(|limit| limit.most() < ENDLESS) {
            Some(limit) => {
                self.limited.push(drop);
                self.limit.merge(limit);
            }
            None => self.lasting.push(drop),
        }
    }

    /// Only the first of each kind is kept.
    pub fn add_blocker(&mut self, blocker: Blocker) {
        let place = if blocker.cause == Cause::Unknown { &mut self.doubt } else { &mut self.closed_by };
        place.get_or_insert(blocker);
    }
}

pub(super) struct SourceFinder<'a> {
    router: &'a Router<'a>,
    /// The tables whose rows or scripts name each item.
    naming_tables: BTreeMap<ItemId, Vec<&'a EntryTable<'a>>>,
    /// The tables that may drop any item.
    open_ended_tables: Vec<&'a EntryTable<'a>>,
    /// Items that a removed row or a status's hook names.
    named_elsewhere: BTreeSet<ItemId>,
    /// Items with a recipe that was replaced, or that is not understood.
    with_unusable_recipe: BTreeSet<ItemId>,
    /// What it takes to look for the rows of one item.
    steps_per_search: usize,
    work: Work<'a>,
}

impl<'a> SourceFinder<'a> {
    pub fn new(router: &'a Router<'a>) -> Self {
        let model = router.model;
        let mut naming_tables = BTreeMap::<_, Vec<_>>::new();
        let mut open_ended_tables = Vec::new();
        for entry in router.tables.values() {
            if entry.may_drop_unnamed_items() {
                open_ended_tables.push(entry);
            } else {
                for &item in &entry.reach.items {
                    naming_tables.entry(item).or_default().push(entry);
                }
            }
        }

        let mut elsewhere = Reach::default();
        for hook in model.statuses.iter().filter_map(|(_, _, status)| status.hook.as_ref()) {
            elsewhere.extend(model, &hook.effects);
        }
        let mut row_count = 0;
        for (_, _, table) in model.tables.iter() {
            table.root.walk(&mut |_| row_count += 1);
            for removal in &table.removed {
                if let Removed::Item(item) = removal.yields {
                    elsewhere.items.insert(item);
                }
            }
        }
        let replaced = model.replaced_recipes.iter().map(|recipe| recipe.output);
        let unread = model.unread_recipes.iter().map(|recipe| recipe.output);
        Self {
            router,
            naming_tables,
            open_ended_tables,
            named_elsewhere: elsewhere.items,
            with_unusable_recipe: replaced.chain(unread).collect(),
            steps_per_search: row_count * STEPS_PER_ROW,
            work: Work::new(router.allowance),
        }
    }

    pub fn tables(&self, item: ItemId) -> impl Iterator<Item = &'a EntryTable<'a>> {
        self.naming_tables.get(&item).into_iter().flatten().chain(&self.open_ended_tables).copied()
    }

    pub fn find(&self, item: ItemId) -> ItemSources {
        let model = self.router.model;
        let owned = self.router.scenario.player.owned(model.items.name(item));
        let mut sources = ItemSources { owned, ..ItemSources::default() };
        let mut has_other_routes = self.named_elsewhere.contains(&item);
        for entry in self.tables(item) {
            let table = entry.id();
            match entry.drop_odds(item) {
                Some(odds) if odds.basis == Basis::RunsOut => {
                    sources.limited.push(TableDrop { table, odds });
                    if let Some(limit) = entry.limit(item) {
                        sources.limit.merge(limit);
                    }
                }
                Some(odds) if odds.ever_drops() => sources.add_lasting(entry, item, odds),
                Some(_) => has_other_routes |= entry.reach.items.contains(&item),
                None => sources.has_unknown_odds |= entry.reach.may_drop(item),
            }
        }
        if !sources.lasting.is_empty() {
            return sources;
        }

        if !sources.limited.is_empty() && sources.limited_amount() != sources.limit.most() {
            let origin = sources.limit.origin().unwrap_or(model.tables[sources.limited[0].table].origin);
            let reason = "which runs out, and the rows do not show after how many";
            sources.doubt = Some(Blocker::new(Cause::Unknown, origin, reason));
        }
        if has_other_routes || sources.has_unknown_odds {
            self.add_routes_without_odds(item, &mut sources);
        }
        if self.with_unusable_recipe.contains(&item) {
            for recipe in self.router.unusable_recipes(item) {
                sources.add_blocker(recipe.blocker.after("whose recipe cannot be used: "));
            }
        }
        sources
    }

    fn add_routes_without_odds(&self, item: ItemId, sources: &mut ItemSources) {
        let model = self.router.model;
        if !self.work.spend(self.steps_per_search) {
            let reason = "whose rows were not examined, because the pack is too large";
            return sources.add_blocker(Blocker::new(Cause::Unknown, model.items[item].origin, reason));
        }
        for route in self.router.drop_routes(item) {
            if route.odds.is_some_and(|odds| odds.ever_drops()) {
                continue;
            }
            let origin = model.tables[route.table].origin;
            let limit = self.router.tables[&route.table].limit(item);
            let drop = Maker::of_amount(origin, item, limit.map_or(ENDLESS, Limit::most));
            match route.is_open() {
                Some(true) => sources.unpriced.push(drop),
                None if route.paths.is_empty() => {
                    let reason = "which a script may drop, but the odds are too large to compute";
                    sources.add_blocker(Blocker::new(Cause::Unknown, origin, reason));
                }
                _ => self.add_blocked_route(&route, &drop, sources),
            }
        }
    }

    fn add_blocked_route(&self, route: &DropRoute, drop: &Maker<'static>, sources: &mut ItemSources) {
        for blocker in route.blockers() {
            let blocker = match &blocker.player_effect {
                PlayerEffect::None => blocker.clone(),
                PlayerEffect::Unknown => {
                    Blocker { cause: Cause::Unknown, ..blocker.clone().after("with the player's items, ") }
                }
                PlayerEffect::Gate(gate) => {
                    match self.gates_on_the_way(route.table, drop.output.item, gate) {
                        Some(gates) => {
                            sources.unpriced.push(Maker { origin: gate.origin, gates, ..drop.clone() });
                            continue;
                        }
                        None => blocker.clone(),
                    }
                }
            };
            let is_unknown = blocker.cause == Cause::Unknown;
            let words = if is_unknown { "which may not drop: " } else { "which does not drop: " };
            sources.add_blocker(blocker.after(words));
        }
    }

    /// This gate and those behind it, if a player with enough items gets through them to a row of the item.
    fn gates_on_the_way(&self, table: TableId, item: ItemId, first_gate: &Formula) -> Option<Vec<Formula>> {
        let model = self.router.model;
        let pattern = Pattern::of_item(model, item);
        let target = Target::new(model, &pattern);
        let mut scenario = self.router.scenario.clone();
        let mut gates = Vec::new();
        let mut gate = first_gate.clone();
        while gates.len() < MOST_GATES {
            scenario.player =
                GateTester { model, scenario: &scenario }.passing_player(&gate, &|_| ENDLESS)?;
            gates.push(gate);
            let mut next_gate = None;
            for path in find_paths(model, &scenario, table, &target, Evidence::MayDrop) {
                let Some(blocker) = path.blocker else { return Some(gates) };
                if let PlayerEffect::Gate(later) = blocker.player_effect {
                    next_gate.get_or_insert(later);
                }
            }
            gate = next_gate?;
        }
        None
    }
}
