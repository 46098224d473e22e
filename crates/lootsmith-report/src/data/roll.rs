//! One event of a table, with its steps.

use lootsmith_answers::loot::{DroppedItem, DroppedStack, dropped_items, dropped_stacks};
use lootsmith_core::dice::Stream;
use lootsmith_core::roll::trace::{Kind, Trace};
use lootsmith_core::{Roller, TableId};
use serde::Serialize;

use super::findings::Findings;
use super::places::place;
use super::report::Report;

#[derive(Serialize)]
pub struct Roll {
    seed: u64,
    drops: Vec<DroppedItem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stacks: Vec<DroppedStack>,
    trace: Vec<TraceStep>,
    faults: Findings,
}

#[derive(Serialize)]
struct TraceStep {
    depth: usize,
    kind: Kind,
    text: String,
    place: Option<String>,
}

impl Roll {
    /// The first event that `lootsmith roll` gives with this seed.
    pub fn new(report: &Report<'_>, table: TableId, seed: u64) -> Self {
        let pack = report.pack;
        let scenario = &report.scenario;
        let mut roller = Roller::for_scenario(&pack.model, scenario);
        let mut player = scenario.player.clone();
        let mut trace = Trace::default();

        let mut drops = Vec::new();
        let mut stacks = Vec::new();
        let mut faults = Vec::new();
        match roller.trace(table, &mut player, Stream::new(seed, ""), scenario.now(), &mut trace) {
            Ok(event) => {
                drops = dropped_items(&pack.model, &event.drops);
                stacks = dropped_stacks(&pack.model, &event);
            }
            Err(fault) => faults.push(*fault),
        }
        let steps = trace.lines.into_iter().map(|line| TraceStep {
            depth: line.depth,
            kind: line.kind,
            text: line.text,
            place: line.origin.map(|origin| place(pack, origin)),
        });
        Self { seed, drops, stacks, trace: steps.collect(), faults: Findings::of_faults(pack, &faults) }
    }
}
