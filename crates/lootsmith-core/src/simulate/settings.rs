//! What to simulate, and how a simulation fails.

use std::sync::Arc;

use super::matches::Watched;
use crate::model::{Fault, Model, TableId};
use crate::plan::Scenario;

pub struct Simulation<'a> {
    pub model: &'a Arc<Model>,
    pub table: TableId,
    pub scenario: &'a Scenario,
    pub seed: u64,
    /// In all, or for each player if there are `players`.
    pub events: u64,
    pub players: Option<Players>,
    pub watched: Option<Watched<'a>>,
    pub threads: usize,
    /// Whether to roll every event in full, Rhai included, as a baseline for benchmarks and tests.
    pub always_run_scripts: bool,
}

/// Players who keep their state from one event to the next.
#[derive(Clone, Copy)]
pub struct Players {
    pub count: u64,
    /// Seconds between events.
    pub interval: f64,
}

/// The earliest event that failed.
#[derive(Debug)]
pub struct Failure {
    pub player: Option<u64>,
    pub event: u64,
    pub fault: Box<Fault>,
}

impl<'a> Simulation<'a> {
    pub fn new(
        model: &'a Arc<Model>,
        table: TableId,
        scenario: &'a Scenario,
        seed: u64,
        events: u64,
    ) -> Self {
        Self {
            model,
            table,
            scenario,
            seed,
            events,
            players: None,
            watched: None,
            threads: 1,
            always_run_scripts: false,
        }
    }
}
