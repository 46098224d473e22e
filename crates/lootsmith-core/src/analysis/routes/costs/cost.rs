//! A cost in the events of each table, or the reason why there is none.

use lootsmith_diagnostics::wording::{plural, significant};

use crate::analysis::routes::drop_odds::Basis;
use crate::analysis::routes::is_unlisted_event;
use crate::analysis::routes::item_sources::TableDrop;
use crate::model::{ItemId, Model, TableId};
use crate::odds::Method;

/// The events of any further tables are added up in the text.
const MOST_TABLES_NAMED: usize = 4;

pub struct Cost {
    /// The table with the most events comes first.
    pub tables: Vec<TableCost>,
    /// Whether a cheaper plan may exist, because some recipes or odds were too large to compare.
    pub at_most: bool,
}

#[derive(Clone, Copy)]
pub struct TableCost {
    pub table: TableId,
    /// On average.
    pub events: f64,
    /// This and `basis` are the least reliable ones among the table's rates that the cost uses.
    pub method: Method,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCost {
    /// Something that is needed cannot be had at all.
    Closed,
    /// The supply of this item is too small.
    TooFew(ItemId),
    /// This item is needed, and its cost is not known.
    Unpriced(ItemId),
    UnknownIngredient,
    TooLarge,
    /// As `TooLarge`, and so it is not known whether the items that run out are enough.
    TooLargeToCheck,
}

impl Cost {
    pub(super) fn new(mut tables: Vec<TableCost>) -> Self {
        // Equal numbers can differ in their last bits, which must not decide their order.
        tables.sort_by(|a, b| (b.events as f32).total_cmp(&(a.events as f32)));
        Self { tables, at_most: false }
    }

    /// Of all the tables together.
    pub fn events(&self) -> f64 {
        self.tables.iter().fold(0.0, |sum, table| sum + table.events)
    }

    pub fn method(&self) -> Method {
        let best = if self.at_most { Method::Bounded } else { Method::Exact };
        self.tables.iter().map(|table| table.method).fold(best, Method::max)
    }

    /// For example, `10 events of boss and 2.5 of tree`. It does not give the method.
    pub fn describe(&self, model: &Model) -> String {
        let named =
            if self.tables.len() > MOST_TABLES_NAMED + 1 { MOST_TABLES_NAMED } else { self.tables.len() };
        let (named, others) = self.tables.split_at(named);
        let mut parts = Vec::new();
        for cost in named {
            let events = significant(cost.events, 4);
            let unit = match events.as_str() {
                _ if !parts.is_empty() => "",
                "1" => " event",
                _ => " events",
            };
            parts.push(format!("{events}{unit} of {}", model.tables.name(cost.table)));
        }
        if !others.is_empty() {
            let events = others.iter().map(|cost| cost.events).sum();
            parts.push(format!("{} of {}", significant(events, 4), plural(others.len(), "other table")));
        }
        let text = match parts.split_last() {
            None => return "no events".to_owned(),
            Some((only, [])) => only.clone(),
            Some((last, earlier)) => format!("{} and {last}", earlier.join(", ")),
        };
        if self.at_most { format!("at most {text}") } else { text }
    }

    /// What a reader must know about the tables besides their events, in words.
    pub fn remarks(&self, model: &Model) -> Vec<String> {
        let mut sentences = Vec::new();
        for basis in [Basis::WithoutStatuses, Basis::LongRunTooLarge] {
            let tables: Vec<_> = self.tables.iter().filter(|cost| cost.basis == basis).collect();
            let (Some(first), Some(reason)) = (tables.first(), basis.shortcoming()) else { continue };
            let mut names = model.tables.name(first.table).to_owned();
            if tables.len() > 1 {
                names += &format!(" and {}", plural(tables.len() - 1, "other table"));
            }
            sentences.push(format!("uses the first event's odds for {names}, but {reason}"));
        }
        let is_rough = |cost: &&TableCost| cost.basis == Basis::RunsOut && cost.method != Method::Exact;
        if let Some(cost) = self.tables.iter().find(is_rough) {
            let table = model.tables.name(cost.table);
            sentences.push(format!(
                "uses a drop of {table} that runs out; if its count is random, it may give too few"
            ));
        }
        if let Some(cost) = self.tables.iter().find(|cost| is_unlisted_event(model, cost.table)) {
            sentences
                .push(format!("uses {}, but pack.json lists no such event", model.tables.name(cost.table)));
        }
        sentences
    }

    pub(in crate::analysis::routes) fn divided_by(mut self, count: f64) -> Self {
        for table in &mut self.tables {
            table.events /= count;
        }
        self
    }
}

impl TableCost {
    pub(super) fn new(table: TableId) -> Self {
        Self { table, events: 0.0, method: Method::Exact, basis: Basis::Steady }
    }

    /// A cost is about many events, so a rate of only the first one makes it partial.
    pub(super) fn rely_on(&mut self, drop: &TableDrop) {
        let is_first_event_only = drop.odds.basis.shortcoming().is_some();
        self.method = self.method.max(if is_first_event_only { Method::Partial } else { drop.odds.method });
        self.basis = self.basis.max(drop.odds.basis);
    }
}

impl NoCost {
    pub fn describe(self, model: &Model) -> String {
        match self {
            Self::Closed => "it cannot be had".to_owned(),
            Self::TooFew(item) => format!("a player cannot get enough {}", model.items.name(item)),
            Self::Unpriced(item) => format!("the cost of {} is not known", model.items.name(item)),
            Self::UnknownIngredient => "the cost of an unknown ingredient is not known".to_owned(),
            Self::TooLarge | Self::TooLargeToCheck => "the cost is too large to compute".to_owned(),
        }
    }
}
