//! The answer of `roll`. It comes one event at a time, so any number of events fits in memory.

use lootsmith_core::dice::Stream;
use lootsmith_core::odds::Question;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::{Event, Fault, Model, Player, Roller, Scenario, TableId};
use lootsmith_format::Checked;
use lootsmith_source::Sources;
use serde::Serialize;

use super::drops::{DroppedItem, DroppedStack, dropped_items, dropped_stacks};
use super::trace::{TraceLine, trace_lines};

pub struct RollRequest<'a> {
    pub table: TableId,
    pub scenario: &'a Scenario,
    pub seed: u64,
    /// Each event starts from the scenario's player.
    pub events: u64,
    pub with_trace: bool,
}

pub struct RolledEvent {
    /// The first event has the number 1.
    pub number: u64,
    pub result: Result<Event, Box<Fault>>,
    pub trace: Option<Trace>,
}

/// One entry of `events` in the JSON.
#[derive(Serialize)]
pub struct EventAnswer {
    pub drops: Vec<DroppedItem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stacks: Vec<DroppedStack>,
    pub luck: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<TraceLine>>,
}

impl EventAnswer {
    pub fn new(model: &Model, event: &Event, trace: Option<&Trace>, sources: &Sources) -> Self {
        Self {
            drops: dropped_items(model, &event.drops),
            stacks: dropped_stacks(model, event),
            luck: event.luck,
            trace: trace.map(|trace| trace_lines(trace, sources)),
        }
    }
}

/// Each event is rolled when the iterator gets to it.
pub fn roll_events(pack: &Checked, request: &RollRequest<'_>) -> impl Iterator<Item = RolledEvent> {
    let scenario = request.scenario;
    let mut roller = Roller::for_scenario(&pack.model, scenario);
    let stream = Stream::new(request.seed, "");
    (1..=request.events).map(move |number| {
        let mut player = Player { events: number - 1, ..scenario.player.clone() };
        let mut trace = request.with_trace.then(Trace::default);
        let result = match &mut trace {
            Some(trace) => roller.trace(request.table, &mut player, stream, scenario.now(), trace),
            None => roller.event(request.table, &mut player, stream, scenario.now()),
        };
        RolledEvent { number, result, trace }
    })
}

/// A note for each part of the table that the rolls leave out, because the files do not say what it does.
pub fn unknown_content_notes(pack: &Checked, request: &RollRequest<'_>) -> Vec<String> {
    let question = Question::new(pack.calculator(), request.table, request.scenario);
    let mut notes = Vec::new();
    for caveat in question.caveats_without_answer() {
        if let Caveat::UnknownContent { origin, .. } = caveat {
            notes.push(format!("{caveat} ({})", pack.sources.place(origin)));
        }
    }
    notes
}
