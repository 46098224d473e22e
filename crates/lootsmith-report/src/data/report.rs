//! A pack at one scenario, with the results that several answers share.

use std::sync::OnceLock;

use lootsmith_answers::loot::CustomItemRate;
use lootsmith_core::model::{Horizon, Id, Reach};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, CustomItem, Question, Summary};
use lootsmith_core::support::parallel;
use lootsmith_core::{ItemId, Model, Scenario, TableId};
use lootsmith_load::Loaded;

pub struct Report<'a> {
    /// It must have no errors.
    pub pack: &'a Loaded,
    pub scenario: Scenario,
    /// By table.
    odds: Vec<OnceLock<Box<TableOdds>>>,
    /// By table.
    caveats: Vec<OnceLock<Vec<Caveat>>>,
    /// By item.
    possible_sources: OnceLock<Vec<Vec<TableId>>>,
}

pub(super) struct TableOdds {
    /// The odds of the first event. `None` if they are too large to compute.
    pub fresh: Option<Answer<Summary>>,
    /// Whether pity or statuses may change later events.
    pub evolves: bool,
    /// `None` if the table does not evolve, or if the odds are too large to compute.
    pub long_run: Option<Answer<Summary>>,
}

impl<'a> Report<'a> {
    pub fn new(pack: &'a Loaded, scenario: Scenario) -> Self {
        Self {
            pack,
            scenario,
            odds: pack.model.tables.ids().map(|_| OnceLock::new()).collect(),
            caveats: pack.model.tables.ids().map(|_| OnceLock::new()).collect(),
            possible_sources: OnceLock::new(),
        }
    }

    pub(super) fn question(&self, table: TableId) -> Question<'_> {
        Question::new(self.pack.calculator(), table, &self.scenario)
    }

    pub(super) fn odds(&self, table: TableId) -> &TableOdds {
        self.odds[table.index()].get_or_init(|| {
            let question = self.question(table);
            let evolves = question.evolves();
            let long_run = if evolves { question.over(Horizon::LongRun).odds().ok() } else { None };
            Box::new(TableOdds { fresh: question.odds().ok(), evolves, long_run })
        })
    }

    /// Computes the odds of these tables on several threads, so that [`Self::odds`] has them ready.
    pub(super) fn prepare_odds(&self, tables: &[TableId]) {
        if tables.iter().any(|table| self.odds[table.index()].get().is_none()) {
            parallel::map(tables, |table| self.odds(*table));
        }
    }

    pub(super) fn caveats(&self, table: TableId) -> &[Caveat] {
        self.caveats[table.index()].get_or_init(|| {
            let question = self.question(table);
            let mut caveats = match &self.odds(table).fresh {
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

    /// The tables that might drop the item, judged without computing any odds.
    pub(super) fn possible_sources(&self, item: ItemId) -> &[TableId] {
        &self.possible_sources.get_or_init(|| find_possible_sources(&self.pack.model))[item.index()]
    }

    /// Empty if they are too large to compute.
    pub(super) fn custom_items(
        &self,
        table: TableId,
        wanted: impl Fn(&CustomItem) -> bool,
    ) -> Vec<CustomItemRate> {
        match self.question(table).custom_items() {
            Some(Ok(answer)) => CustomItemRate::list(&self.pack.model, &answer, wanted),
            _ => Vec::new(),
        }
    }
}

fn find_possible_sources(model: &Model) -> Vec<Vec<TableId>> {
    let mut by_item = vec![Vec::new(); model.items.len()];
    let has_status_hooks = model.statuses.iter().any(|(_, _, status)| status.hook.is_some());
    for table in model.tables.ids() {
        let reach = Reach::of(model, [table]);
        // A hook can change a stack into any item.
        if reach.any_item || reach.has_hooks || has_status_hooks {
            for tables in &mut by_item {
                tables.push(table);
            }
        } else {
            for item in &reach.items {
                by_item[item.index()].push(table);
            }
        }
    }
    by_item
}
