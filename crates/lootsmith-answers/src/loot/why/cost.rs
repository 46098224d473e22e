//! The cost of a recipe or an ingredient, as it appears in JSON.

use lootsmith_core::Model;
use lootsmith_core::analysis::routes;
use lootsmith_core::odds::Method;
use serde::Serialize;

#[derive(Serialize)]
pub struct Cost {
    /// Of all the tables together.
    pub events: f64,
    pub tables: Vec<TableCost>,
    pub method: Method,
    /// Whether a cheaper plan may exist.
    pub at_most: bool,
    /// The tables and their events, in words.
    #[serde(skip)]
    pub description: String,
    /// What else a reader must know, in words.
    #[serde(skip)]
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
pub struct TableCost {
    pub table: String,
    pub events: f64,
    pub method: Method,
    /// Whether the table is counted at the odds of its first event, although later ones may differ.
    pub first_event_only: bool,
}

impl Cost {
    pub fn new(model: &Model, cost: &routes::Cost) -> Self {
        let mut tables = Vec::new();
        for source in &cost.tables {
            tables.push(TableCost {
                table: model.tables.name(source.table).to_owned(),
                events: source.events,
                method: source.method,
                first_event_only: source.basis.shortcoming().is_some(),
            });
        }
        Self {
            events: cost.events(),
            tables,
            method: cost.method(),
            at_most: cost.at_most,
            description: cost.describe(model),
            remarks: cost.remarks(model),
        }
    }
}
