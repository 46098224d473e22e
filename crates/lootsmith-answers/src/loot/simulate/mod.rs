//! The answer of `simulate`.

mod items;
mod matches;
mod observed;

use indexmap::IndexMap;
use lootsmith_core::Fault;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, Effort, Horizon, Method, Question, Summary};
use lootsmith_core::simulate::{Simulation, Tally, Watched};
use lootsmith_diagnostics::wording::percent;
use lootsmith_format::Checked;
use lootsmith_source::Located;
use serde::Serialize;

pub use items::{ObservedItem, ObservedValue};
pub use matches::{ObservedMatches, ObservedPattern};
use observed::Computed;
pub use observed::Observed;

use super::assumptions::{InputValues, input_values};
use super::caveats::{CaveatMessage, caveat_messages};
use super::notes::note;
use super::selection::Selection;
use crate::check::locate_faults;

const NOT_COMPARED: &str =
    "no gap is checked, because the odds of all of a player's events are too large to compute quickly";

const MATCHES_NOT_COMPARED: &str =
    "no gap is checked for the pattern or its groups, because their odds are too large to compute quickly";

#[derive(Serialize)]
pub struct SimulationAnswer {
    pub seed: u64,
    /// Of all players together.
    pub events: u64,
    pub players: Option<u64>,
    /// The share of events that dropped nothing.
    pub empty: f64,
    /// The method of the computed odds. `None` if they were not computed.
    pub method: Option<Method>,
    pub inputs: InputValues,
    /// By id. The most frequent item comes first.
    pub items: IndexMap<String, ObservedItem>,
    #[serde(flatten)]
    pub matches: ObservedMatches,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ObservedValue>,
    pub notes: Vec<String>,
    pub caveats: Vec<CaveatMessage>,
    /// The last of `notes`. They say why the odds were not computed or compared, or that an event can fail.
    #[serde(skip)]
    pub computation_notes: Vec<String>,
    /// The computed chance that nothing drops.
    #[serde(skip)]
    pub computed_empty: Option<f64>,
}

/// The answer if an event fails.
#[derive(Serialize)]
pub struct SimulationFailure {
    pub seed: u64,
    pub failed_event: u64,
    pub failed_player: Option<u64>,
    pub diagnostics: Vec<Located>,
    /// The engine's form of `diagnostics`.
    #[serde(skip)]
    pub fault: Box<Fault>,
}

/// Rolls the events. `progress` is told the size of each batch, from any thread.
pub fn run_simulation(
    pack: &Checked,
    simulation: &Simulation<'_>,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally, SimulationFailure> {
    simulation.run(progress).map_err(|failure| SimulationFailure {
        seed: simulation.seed,
        failed_event: failure.event,
        failed_player: failure.player,
        diagnostics: locate_faults([&*failure.fault], &pack.sources),
        fault: failure.fault,
    })
}

impl SimulationAnswer {
    /// Compares the tally of [`run_simulation`] with the computed odds. The simulation must have watched `selection`.
    pub fn compute(
        pack: &Checked,
        simulation: &Simulation<'_>,
        selection: &Selection,
        tally: &Tally,
    ) -> Self {
        let question = matching_question(pack, simulation);
        // Computed odds hold the timed patches still, so they say nothing of players who see a patch start or end.
        let has_odds = !patches_change_during(simulation);
        let computed = if has_odds { Computed::new(&question, |asked| asked.odds()) } else { None };
        let summary = computed.as_ref().map(|computed| &computed.per_event);
        let caveats = caveats(&question, simulation.watched, summary);
        let matches = match simulation.watched {
            Some(watched) => {
                ObservedMatches::new(selection, watched.pattern, tally, summary.and(Some(&question)))
            }
            None => ObservedMatches::default(),
        };

        let mut computation_notes = computation_notes(simulation, &caveats, summary);
        if computed.as_ref().is_some_and(|computed| computed.per_trial.is_none()) {
            computation_notes.push(NOT_COMPARED.to_owned());
        } else if computed.is_some() && matches.lacks_odds {
            computation_notes.push(MATCHES_NOT_COMPARED.to_owned());
        }
        let mut notes = caveat_notes(&caveats, summary);
        notes.extend_from_slice(&computation_notes);
        Self {
            seed: simulation.seed,
            events: tally.events,
            players: simulation.players.map(|players| players.count),
            empty: tally.empty as f64 / tally.events as f64,
            method: summary.map(|answer| answer.method).max(matches.method),
            inputs: input_values(&question),
            items: items::observed_items(&pack.model, tally, computed.as_ref()),
            matches,
            value: ObservedValue::new(&pack.model, tally, summary.map(|answer| &answer.value)),
            notes,
            computation_notes,
            caveats: caveat_messages(&caveats),
            computed_empty: summary.map(|answer| answer.value.empty),
        }
    }
}

/// The question whose answer the simulation should come close to.
fn matching_question<'a>(pack: &'a Checked, simulation: &Simulation<'a>) -> Question<'a> {
    let question =
        Question::new(pack.calculator(), simulation.table, simulation.scenario).with_effort(Effort::Minimal);
    match simulation.players {
        Some(players) => {
            Question { interval: players.interval, ..question.over(Horizon::Average(simulation.events)) }
        }
        None => question,
    }
}

fn patches_change_during(simulation: &Simulation<'_>) -> bool {
    let Some(players) = simulation.players else { return false };
    let Some(start) = simulation.scenario.at else { return false };
    let end = start.plus_seconds(players.interval * simulation.events.saturating_sub(1) as f64);
    simulation.model.patch_times.iter().any(|time| start < *time && *time <= end)
}

fn caveats(
    question: &Question<'_>,
    watched: Option<Watched<'_>>,
    computed: Option<&Answer<Summary>>,
) -> Vec<Caveat> {
    let mut caveats = match (computed, watched) {
        (Some(answer), Some(watched)) => question.caveats_about_matches(watched.pattern, watched.by, answer),
        (Some(answer), None) => question.caveats(answer),
        (None, _) => question.caveats_without_answer(),
    };
    // Rolled events obey the limits, and see timed patches start and end.
    caveats.retain(|caveat| match caveat {
        Caveat::TimedPatchesHeld { .. } => false,
        Caveat::LimitsMayBePassed => computed.is_some(),
        _ => true,
    });
    caveats
}

fn caveat_notes(caveats: &[Caveat], computed: Option<&Answer<Summary>>) -> Vec<String> {
    let has_note = |caveat: &&Caveat| match caveat {
        Caveat::LongRunDiffers(_) | Caveat::UnknownContent { .. } => computed.is_some(),
        Caveat::LimitsMayBePassed => false,
        _ => true,
    };
    caveats.iter().filter(has_note).map(note).collect()
}

fn computation_notes(
    simulation: &Simulation<'_>,
    caveats: &[Caveat],
    computed: Option<&Answer<Summary>>,
) -> Vec<String> {
    let mut notes = Vec::new();
    match computed {
        None => {
            notes.push(why_not_computed(simulation));
            if caveats.iter().any(Caveat::is_about_long_run) {
                let text =
                    "each event had a fresh player; pity, once or statuses may make the long run differ";
                notes.push(text.to_owned());
            }
        }
        Some(answer) if answer.value.failure > 0.0 => {
            let chance = percent(answer.value.failure);
            notes.push(format!("an event can fail, with chance {chance}; lootsmith odds shows where"));
        }
        Some(_) => {}
    }
    notes
}

fn why_not_computed(simulation: &Simulation<'_>) -> String {
    if patches_change_during(simulation) {
        return "there are no computed odds, because a timed patch starts or ends during these events"
            .to_owned();
    }
    let flags = match simulation.players {
        Some(_) => format!(" --within {}", simulation.events),
        None => String::new(),
    };
    format!(
        "there are no computed odds, because they are too large to compute quickly; try lootsmith odds{flags}"
    )
}
