//! The scenarios that might open a row or change a table.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::analysis::input_points::InputValues;
use crate::analysis::supply::GateTester;
use crate::model::{Formula, ItemId, Model, Row, Stack, StatusId};
use crate::odds::Question;
use crate::plan::Scenario;

const MOST_POINTS_OF_A_ROW: usize = 40;
const MOST_POINTS_OF_A_TABLE: usize = 100;
const MOST_POINTS_OF_A_PLAYER: usize = 8;
const MOST_STATUSES: usize = 20;

/// Each period of a timed patch, each status that has a hook, and combinations of the inputs of different rows.
pub(super) fn for_table(question: &Question<'_>) -> Vec<Scenario> {
    let Question { model, scenario, table, .. } = *question;
    let mut times = BTreeSet::new();
    if !model.patch_times.is_empty() {
        for timed in question.reach().tables.iter().flat_map(|table| &model.tables[*table].timed) {
            times.extend(timed.period.times_to_try());
        }
    }
    let mut attempts: Vec<_> =
        times.into_iter().map(|at| Scenario { at: Some(at), ..scenario.clone() }).collect();
    let with_hooks = model.statuses.iter().filter(|(_, _, status)| status.hook.is_some());
    for (id, _, _) in with_hooks.filter(|(_, _, status)| status.applies_to(table)).take(MOST_STATUSES) {
        attempts.push(with_status(model, scenario, id));
    }
    attempts.extend(with_inputs(
        model,
        scenario,
        InputValues::of_tables(model, [table]),
        MOST_POINTS_OF_A_TABLE,
    ));
    attempts
}

/// Other values of the inputs that the row reads, and players who have what its `when` asks about.
pub(super) fn for_row(model: &Arc<Model>, row: &Row, scenario: &Scenario) -> Vec<Scenario> {
    let mut values = InputValues::default();
    values.add_row(model, row);
    let mut attempts = with_inputs(model, scenario, values, MOST_POINTS_OF_A_ROW);

    let Some(gate) = &row.rules().when else { return attempts };
    let questions = GateTester { model, scenario }.questions(gate);
    let mut players = Vec::new();
    if !questions.items.is_empty() {
        for count in counts_to_try(gate) {
            for item in &questions.items {
                players.push(with_items(model, scenario, [*item], count));
            }
            players.push(with_items(model, scenario, questions.items.iter().copied(), count));
        }
    }
    if questions.asks_status {
        players.extend(
            model.statuses.ids().take(MOST_STATUSES).map(|status| with_status(model, scenario, status)),
        );
    }
    // The gate may need both other inputs and another player.
    let other_inputs: Vec<_> =
        attempts.iter().take(MOST_POINTS_OF_A_PLAYER).map(|other| other.inputs.clone()).collect();
    for player in players {
        attempts
            .extend(other_inputs.iter().map(|inputs| Scenario { inputs: inputs.clone(), ..player.clone() }));
        attempts.push(player);
    }
    attempts
}

/// 1, each whole number in the formula, and the one after it.
fn counts_to_try(gate: &Formula) -> BTreeSet<u64> {
    let words = gate.text.split(|next: char| !next.is_alphanumeric());
    let numbers = words.filter_map(|word| word.parse::<u32>().ok()).map(u64::from);
    numbers.flat_map(|number| [number.max(1), number + 1]).chain([1]).collect()
}

fn with_inputs(model: &Model, scenario: &Scenario, mut values: InputValues, most: usize) -> Vec<Scenario> {
    values.remove_guesses();
    let points = values.points(model, &scenario.inputs, most);
    let all_inputs = points.iter().filter_map(|point| point.apply(model, &scenario.inputs));
    all_inputs.map(|inputs| Scenario { inputs, ..scenario.clone() }).collect()
}

fn with_items(
    model: &Model,
    scenario: &Scenario,
    items: impl IntoIterator<Item = ItemId>,
    count: u64,
) -> Scenario {
    let mut scenario = scenario.clone();
    for item in items {
        let count = count.saturating_sub(scenario.player.owned(model.items.name(item)));
        scenario.player.gain(model, Stack { item, count }, &mut Vec::new());
    }
    scenario
}

fn with_status(model: &Model, scenario: &Scenario, status: StatusId) -> Scenario {
    let mut scenario = scenario.clone();
    scenario.grant(model, status);
    scenario
}
