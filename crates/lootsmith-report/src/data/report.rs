//! A pack at one scenario, with the results that several answers share.
//!
//! It keeps no table's odds. Thousands of tables may each drop hundreds of items, and that would fill the memory.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use lootsmith_core::analysis::unlocks::Unlock;
use lootsmith_core::model::{Horizon, Id, Reach, Row};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, Question, Summary};
use lootsmith_core::{ItemId, Scenario, TableId};
use lootsmith_diagnostics::Span;
use lootsmith_load::Loaded;

use super::books::remove_enchanted_books;
use super::luck::luck_range;
use super::places::place;
use super::scope::Scope;
use super::shared_rates::SharedRates;

/// In a guide with more tables than this, each gets shorter lists, so that the guide's size follows the pack's.
const TABLES_IN_FULL: usize = 100;
const EVOLVING_TABLES_IN_FULL: usize = 10;

pub struct Report<'a> {
    /// It must have no errors.
    pub pack: &'a Loaded,
    pub scenario: Scenario,
    pub scope: Scope,
    /// Only a written guide has them.
    pub(crate) shared_rates: Option<SharedRates>,
    /// By table.
    caveats: Vec<OnceLock<Vec<Caveat>>>,
    /// By table, once all its missing items have been searched for.
    pub(super) unlocks: Vec<OnceLock<Vec<Unlock>>>,
    luck_range: OnceLock<[f64; 2]>,
    evolving_tables: OnceLock<usize>,
    shared_pities: OnceLock<BTreeSet<Arc<str>>>,
}

pub struct TableOdds {
    pub table: TableId,
    /// The odds of the first event. `None` if they are too large to compute.
    pub fresh: Option<Answer<Summary>>,
    /// Whether pity or statuses may change later events.
    pub evolves: bool,
    /// `None` if the table does not evolve, or if the odds are too large to compute.
    pub long_run: Option<Answer<Summary>>,
    /// The items that the rows name, but that neither of those has.
    pub missing: Vec<ItemId>,
    /// Whether a script computes the names of its drops, so that other items may be missing too.
    pub computes_names: bool,
}

impl<'a> Report<'a> {
    /// For answering one question.
    pub fn new(pack: &'a Loaded, scenario: Scenario, scope: Scope) -> Self {
        Self {
            pack,
            scenario,
            scope,
            shared_rates: None,
            caveats: pack.model.tables.ids().map(|_| OnceLock::new()).collect(),
            unlocks: pack.model.tables.ids().map(|_| OnceLock::new()).collect(),
            luck_range: OnceLock::new(),
            evolving_tables: OnceLock::new(),
            shared_pities: OnceLock::new(),
        }
    }

    /// For answering every question.
    pub fn for_guide(pack: &'a Loaded, scenario: Scenario, scope: Scope) -> Self {
        Self { shared_rates: Some(SharedRates::new(&pack.model)), ..Self::new(pack, scenario, scope) }
    }

    pub(super) fn question(&self, table: TableId) -> Question<'_> {
        Question::new(self.pack.calculator(), table, &self.scenario)
    }

    pub fn odds(&self, table: TableId) -> TableOdds {
        let question = self.question(table);
        let evolves = question.evolves();
        let long_run = if evolves { question.over(Horizon::LongRun).odds().ok() } else { None };
        let reach = self.reach(table);
        let computes_names = reach.any_item && self.pack.model.scripts.is_some();
        let fresh = question.odds().ok();
        let mut odds = TableOdds { table, fresh, evolves, long_run, missing: Vec::new(), computes_names };
        odds.missing = reach.items.into_iter().filter(|item| !odds.drops(*item)).collect();
        odds
    }

    /// That of its rows, and of the hooks of every status that applies to it. A public guide leaves out the
    /// patches of other times.
    pub(super) fn reach(&self, table: TableId) -> Reach {
        let model = &self.pack.model;
        let mut reach = if self.scope.is_public {
            Reach::of_form(model, table, self.scenario.at)
        } else {
            Reach::of(model, [table])
        };
        let statuses = model.statuses.iter().filter(|(_, _, status)| status.applies_to(table));
        if self.scope.events.contains(&table) {
            for hook in statuses.filter_map(|(_, _, status)| status.hook.as_ref()) {
                reach.extend(model, &hook.effects);
            }
        }
        if model.minecraft.is_some() {
            remove_enchanted_books(model, &mut reach);
        }
        reach
    }

    /// Pass the table's odds if they are at hand.
    pub(super) fn caveats(&self, table: TableId, odds: Option<&TableOdds>) -> &[Caveat] {
        self.caveats[table.index()].get_or_init(|| {
            let question = self.question(table);
            let fresh = odds.map_or_else(|| question.odds().ok(), |odds| odds.fresh.clone());
            let mut caveats = match &fresh {
                Some(fresh) => question.caveats(fresh),
                None => question.caveats_without_answer(),
            };
            // The page also shows figures about many events, and those have caveats of their own.
            for caveat in question.over(Horizon::LongRun).caveats_without_answer() {
                if !caveats.contains(&caveat) {
                    caveats.push(caveat);
                }
            }
            caveats
        })
    }

    /// How many entries one table's list may have: `usual`, or in a large guide as few as `least`.
    pub(super) fn most_entries(&self, usual: usize, least: usize) -> usize {
        if self.shared_rates.is_none() {
            return usual;
        }
        (usual * TABLES_IN_FULL / self.scope.tables.len().max(1)).clamp(least, usual)
    }

    /// As [`Self::most_entries`], for figures about many events. Those take far more work.
    pub(super) fn most_waits(&self, usual: usize, least: usize) -> usize {
        if self.shared_rates.is_none() {
            return usual;
        }
        let count = || self.scope.tables.iter().filter(|table| self.question(**table).evolves()).count();
        (usual * EVOLVING_TABLES_IN_FULL / self.evolving_tables.get_or_init(count).max(&1))
            .clamp(least, usual)
    }

    /// Whether another row, in any table, counts its misses under the same id.
    pub(super) fn shares_pity(&self, row: &Row) -> bool {
        let shared = self.shared_pities.get_or_init(|| {
            let mut seen = BTreeSet::new();
            let mut shared = BTreeSet::new();
            for (_, _, table) in self.pack.model.tables.iter() {
                table.root_at(self.scenario.at).walk(&mut |row| {
                    shared.extend(row.rules().state_id.clone().filter(|id| !seen.insert(id.clone())));
                });
            }
            shared
        });
        row.rules().state_id.as_ref().is_some_and(|id| shared.contains(id))
    }

    /// The lowest and the highest luck to show.
    pub(super) fn luck_range(&self) -> [f64; 2] {
        *self.luck_range.get_or_init(|| luck_range(&self.pack.model, self.scenario.inputs.luck()))
    }

    /// `None` in a public guide.
    pub(super) fn place(&self, span: Span) -> Option<String> {
        (!self.scope.is_public).then(|| place(self.pack, span))
    }

    pub(super) fn item_name(&self, item: ItemId) -> String {
        self.pack.model.items.name(item).to_owned()
    }

    pub(super) fn table_name(&self, table: TableId) -> String {
        self.pack.model.tables.name(table).to_owned()
    }
}

impl TableOdds {
    /// The first event, and then the long run.
    pub(super) fn answers(&self) -> impl Iterator<Item = &Answer<Summary>> {
        self.fresh.iter().chain(&self.long_run)
    }

    pub fn dropped_items(&self) -> impl Iterator<Item = ItemId> {
        let rates = self.answers().flat_map(|answer| &answer.value.items);
        rates.filter(|(_, rate)| rate.chance > 0.0).map(|(item, _)| *item)
    }

    pub(super) fn drops(&self, item: ItemId) -> bool {
        self.answers().any(|answer| answer.value.rate(item).chance > 0.0)
    }

    /// Whether an item that the first event's odds lack really does not drop in it.
    pub(super) fn is_complete(&self) -> bool {
        self.fresh.as_ref().is_some_and(Answer::is_complete)
    }
}
