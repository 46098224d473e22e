//! The inputs and the player's state that an answer is based on.

use indexmap::IndexMap;
use lootsmith_core::model::time;
use lootsmith_core::odds::Question;
use lootsmith_core::{TableId, Value, player};
use lootsmith_diagnostics::wording::plural;

/// The value of each input, by its name.
pub type InputValues = IndexMap<String, Value>;

/// The inputs that the question's table reads.
pub fn input_values(question: &Question<'_>) -> InputValues {
    let reads = question.reads();
    let mut values = InputValues::new();
    for (id, name, _) in question.model.inputs.iter() {
        if reads.contains(name) {
            values.insert(name.to_owned(), question.scenario.inputs.get(id).clone());
        }
    }
    values
}

/// The inputs, the player's starting state and the time, as short phrases such as `luck = 5`.
///
/// `swept_input` is left out, because it takes many values.
pub fn assumptions(question: &Question<'_>, swept_input: Option<&str>) -> Vec<String> {
    let mut phrases = input_phrases(input_values(question), swept_input);
    phrases.extend(player_phrases(question, Some(question.table)));
    phrases
}

/// As [`assumptions`], for questions about several tables with one scenario.
pub fn assumptions_of_all(questions: &[Question<'_>]) -> Vec<String> {
    match questions {
        [] => Vec::new(),
        [only] => assumptions(only, None),
        [first, ..] => {
            let mut phrases = input_phrases(questions.iter().flat_map(input_values).collect(), None);
            phrases.extend(player_phrases(first, None));
            phrases
        }
    }
}

fn input_phrases(values: InputValues, swept_input: Option<&str>) -> Vec<String> {
    let shown = values.iter().filter(|(name, _)| Some(name.as_str()) != swept_input);
    shown.map(|(name, value)| format!("{name} = {value}")).collect()
}

/// Without a table, the luck is that of the statuses which apply to all tables.
fn player_phrases(question: &Question<'_>, table: Option<TableId>) -> Vec<String> {
    let model = question.model;
    let scenario = question.scenario;
    let mut phrases = Vec::new();

    let statuses = scenario.player.active_statuses(model, scenario.now());
    for status in &statuses {
        phrases.push(format!("status {} × {}", model.statuses.name(status.id), status.stacks));
    }
    let total_luck = player::luck(model, scenario.inputs.luck(), &statuses, table);
    if (total_luck - scenario.inputs.luck()).abs() > 1e-9 {
        phrases.push(format!("so luck {total_luck} in all"));
    }

    for (item, holding) in scenario.player.inventory.iter() {
        let mut phrase = format!("{} {item} owned", holding.count);
        if holding.gained > holding.count {
            phrase += &format!(" of {} gained", holding.gained);
        }
        phrases.push(phrase);
    }
    for (id, misses) in &scenario.player.pity {
        phrases.push(format!("{misses} failed tries at {id}"));
    }
    for (id, drawn) in &scenario.player.decks {
        phrases.push(format!("{} drawn from {id}", plural(drawn.values().sum::<u64>(), "card")));
    }
    if let Some(at) = scenario.at {
        phrases.push(format!("at {}", time::show(at)));
    }
    phrases
}
