//! What a lint of the whole model can see. What several lints need is computed once, when the first one asks.

use std::cell::OnceCell;
use std::sync::Arc;

use lootsmith_core::model::{Id, Reach, Table};
use lootsmith_core::{ItemId, Model, TableId};
use lootsmith_format::Checked;

use crate::shared::drop_rates::{BestEvent, DropRates};
use crate::shared::facts::Facts;
use crate::shared::routes::Target;
use crate::shared::table_graph::TableGraph;
use crate::shared::with_usage::WithUsage;

pub(crate) struct Pack<'a> {
    pub checked: &'a Checked,
    pub model: &'a Arc<Model>,
    pub facts: &'a Facts,
    table_graph: OnceCell<TableGraph>,
    reach: OnceCell<Reach>,
    drop_rates: OnceCell<DropRates>,
    with_usage: OnceCell<WithUsage>,
}

impl<'a> Pack<'a> {
    pub fn new(checked: &'a Checked, facts: &'a Facts) -> Self {
        Self {
            checked,
            model: &checked.model,
            facts,
            table_graph: OnceCell::new(),
            reach: OnceCell::new(),
            drop_rates: OnceCell::new(),
            with_usage: OnceCell::new(),
        }
    }

    /// Whether the table's outline says that it is plain, so that a lint of formulas or state can skip it.
    pub fn is_plain(&self, table: TableId) -> bool {
        self.facts.plain_table(table).is_some()
    }

    pub fn complex_tables(&self) -> impl Iterator<Item = (TableId, &'a Table)> {
        let ids = self.model.tables.ids().filter(|table| !self.is_plain(*table));
        ids.map(|table| (table, &self.model.tables[table]))
    }

    pub fn table_graph(&self) -> &TableGraph {
        self.table_graph.get_or_init(|| TableGraph::new(self.model, self.facts))
    }

    /// Each table comes after those that it rolls.
    pub fn table_order(&self) -> &[TableId] {
        &self.table_graph().order
    }

    /// All that any table or status hook leads to. Its `reads` lack those of the plain tables.
    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| {
            let mut reach = self.reach_of_plain_tables();
            for (table, _) in self.complex_tables() {
                reach.add_table(self.model, table);
            }
            self.add_status_hooks(&mut reach);
            reach
        })
    }

    pub fn add_status_hooks(&self, reach: &mut Reach) {
        for (_, _, status) in self.model.statuses.iter() {
            if let Some(hook) = &status.hook {
                reach.extend(self.model, &hook.effects);
            }
        }
    }

    pub fn with_usage(&self) -> &WithUsage {
        self.with_usage.get_or_init(|| WithUsage::new(self.model, self.facts, self.table_order()))
    }

    pub fn drop_rates(&self) -> &DropRates {
        self.drop_rates.get_or_init(|| DropRates::new(self.model, self.facts, self.table_order()))
    }

    /// The event that drops the item most often. `None` if the item never drops, or if the odds are not known.
    pub fn best_event(&self, item: ItemId) -> Option<BestEvent> {
        if !self.reach().may_drop(item) {
            return None;
        }
        self.drop_rates().best_event(self.checked, item)
    }

    /// Whether a script has this id among its strings, or has its beginning and computes the ids that it drops.
    pub fn script_may_name(&self, item: &str) -> bool {
        let texts = &self.facts.script_texts;
        let mut prefixes = (1..item.len()).filter_map(|end| item.get(..end));
        texts.contains(item) || (self.reach().any_item && prefixes.any(|prefix| texts.contains(prefix)))
    }

    fn reach_of_plain_tables(&self) -> Reach {
        let mut reach = Reach::default();
        let mut is_dropped = vec![false; self.model.items.len()];
        for table in self.model.tables.ids() {
            let Some(plain) = self.facts.plain_table(table) else { continue };
            reach.tables.insert(table);
            for least in &plain.least_chances {
                if let Target::Item(item) = least.target {
                    is_dropped[item.index()] = true;
                }
            }
        }
        reach.items.extend(self.model.items.ids().filter(|item| is_dropped[item.index()]));
        reach
    }
}
