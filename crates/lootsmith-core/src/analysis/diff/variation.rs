//! The other inputs, statuses and times at which a table is worth comparing.

use std::collections::BTreeSet;

use lootsmith_diagnostics::wording::plural;
use serde::Serialize;

use super::side::Side;
use super::subject::Subject;
use crate::analysis::input_points::{Change, InputValues, Point};
use crate::model::{Time, Value, time};
use crate::plan::Scenario;

/// For one table, of each kind.
const MOST_POINTS: usize = 300;
const MOST_STATUSES: usize = 20;
const MOST_TIMES: usize = 20;
const MOST_STACKS: u64 = 100;
/// Of Fortune and Looting. Minecraft allows 255, and the greatest move would always be there.
const HIGHEST_USUAL_LEVEL: i64 = 3;

/// How a scenario differs from the one that was given.
#[derive(Clone, Default, Serialize)]
pub struct Variation {
    #[serde(serialize_with = "serialize_point")]
    pub inputs: Point,
    #[serde(flatten)]
    pub status: Option<StatusStacks>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "serialize_time")]
    pub at: Option<Time>,
    /// The pack allows these inputs, but nothing says that a game would pass them.
    #[serde(skip)]
    pub(super) is_guess: bool,
}

#[derive(Clone, Serialize)]
pub struct StatusStacks {
    pub status: String,
    pub stacks: u64,
}

pub(super) struct Variations {
    /// The most telling first.
    pub list: Vec<Variation>,
    /// Whether the list has all that are worth trying.
    pub is_whole: bool,
}

impl Variation {
    /// For example, `at level = 45`.
    pub(super) fn describe(&self) -> String {
        match (&self.status, self.at) {
            (Some(StatusStacks { status, stacks: 1 }), _) => format!("with the status {status}"),
            (Some(StatusStacks { status, stacks }), _) => {
                format!("with {} of {status}", plural(*stacks, "stack"))
            }
            (None, Some(at)) => format!("at {}", time::show(at)),
            (None, None) => format!("at {}", self.inputs),
        }
    }

    /// `None` if this version refuses one of the inputs. An input or a status that it lacks is skipped.
    pub(super) fn apply(&self, side: Side<'_>) -> Option<Scenario> {
        let mut scenario = side.scenario.clone();
        scenario.inputs = self.inputs.apply(side.model, &scenario.inputs)?;
        if let Some(at) = self.at {
            // The player's statuses keep the time that they have left.
            let seconds = at.seconds_since(scenario.now());
            for granted in scenario.player.statuses.values_mut() {
                granted.until = granted.until.map(|until| until.plus_seconds(seconds));
            }
            scenario.at = Some(at);
        }
        if let Some(StatusStacks { status, stacks }) = &self.status
            && let Some(status) = side.model.statuses.find(status)
        {
            for _ in 0..*stacks {
                scenario.grant(side.model, status);
            }
        }
        Some(scenario)
    }
}

impl Variations {
    pub fn of(subject: &Subject<'_>, sides: [Side<'_>; 2]) -> Self {
        let mut variations = Self { list: Vec::new(), is_whole: true };
        variations.add(times(subject, sides), MOST_TIMES);
        variations.add(statuses(subject, sides), MOST_STATUSES);
        variations.add(inputs(subject, sides), MOST_POINTS);
        variations
    }

    fn add(&mut self, variations: Vec<Variation>, most: usize) {
        self.is_whole &= variations.len() <= most;
        self.list.extend(variations.into_iter().take(most));
    }
}

/// One time in each period that the timed patches of either version mark out.
fn times(subject: &Subject<'_>, sides: [Side<'_>; 2]) -> Vec<Variation> {
    let mut times = BTreeSet::new();
    for (usage, side) in subject.usage.iter().zip(sides) {
        for timed in usage.reach.tables.iter().flat_map(|table| &side.model.tables[*table].timed) {
            times.extend(timed.period.times_to_try());
        }
    }
    times.into_iter().map(|at| Variation { at: Some(at), ..Variation::default() }).collect()
}

/// One stack and all stacks of each status that may show the edit. Luck alone is tried as an input.
fn statuses(subject: &Subject<'_>, sides: [Side<'_>; 2]) -> Vec<Variation> {
    let mut names: Vec<_> = subject.table.statuses.iter().copied().collect();
    if subject.table.is_edited && subject.uses(|reach| reach.asks) {
        names.extend(sides[1].model.statuses.names().filter(|name| !subject.table.statuses.contains(name)));
    }
    let mut variations = Vec::new();
    for name in names {
        let definitions = sides.iter().filter_map(|side| side.model.statuses.get(name));
        let most = definitions.map(|status| status.max_stacks).max().unwrap_or(1);
        for stacks in BTreeSet::from([1, most.min(MOST_STACKS)]) {
            let status = Some(StatusStacks { status: name.to_owned(), stacks });
            variations.push(Variation { status, ..Variation::default() });
        }
    }
    variations
}

/// It has one more than [`MOST_POINTS`] if some are left out.
fn inputs(subject: &Subject<'_>, sides: [Side<'_>; 2]) -> Vec<Variation> {
    let [old, new] = sides;
    let mut values = input_values(subject, sides);
    let with_guesses = values.points(new.model, &new.scenario.inputs, MOST_POINTS + 1);
    values.remove_guesses();
    let mut points = new_defaults(subject, old, new);
    points.extend(values.points(new.model, &new.scenario.inputs, MOST_POINTS + 1));

    let known: BTreeSet<_> = points.iter().map(Point::to_string).collect();
    let guesses = with_guesses.into_iter().filter(|point| !known.contains(&point.to_string()));
    let mut variations = Vec::new();
    for inputs in points {
        let is_guess = new.model.has_inferred_inputs && inputs.changes.iter().any(is_unusual_level);
        variations.push(Variation { inputs, is_guess, ..Variation::default() });
    }
    variations.extend(guesses.map(|inputs| Variation { inputs, is_guess: true, ..Variation::default() }));
    variations.sort_by_key(|variation| variation.is_guess);
    variations
}

fn is_unusual_level(change: &Change) -> bool {
    matches!(change.value, Value::Int(level) if level > HIGHEST_USUAL_LEVEL)
}

/// The values of the edited rows come first.
fn input_values(subject: &Subject<'_>, sides: [Side<'_>; 2]) -> InputValues {
    let mut values = InputValues::default();
    for (usage, side) in subject.usage.iter().zip(sides) {
        for row in &usage.edited_rows {
            values.add_row(side.model, row);
        }
    }
    for (usage, side) in subject.usage.iter().zip(sides) {
        values.merge(InputValues::of_tables(side.model, usage.reach.tables.iter().copied()));
        for status in &subject.table.statuses {
            if let Some(hook) = side.model.statuses.get(status).and_then(|status| status.hook.as_ref()) {
                values.add_code(side.model, &hook.effects);
            }
        }
    }
    values
}

/// Other points leave out the value that the new version starts with. The old version may start with another.
fn new_defaults(subject: &Subject<'_>, old: Side<'_>, new: Side<'_>) -> Vec<Point> {
    let mut points = Vec::new();
    for (id, name, _) in new.model.inputs.iter() {
        let value = new.scenario.inputs.get(id);
        let old_value = old.model.inputs.find(name).map(|id| old.scenario.inputs.get(id));
        if old_value.is_some_and(|old| old != value) && subject.uses(|reach| reach.reads.contains(name)) {
            points.push(Point { changes: vec![Change { input: name.into(), value: value.clone() }] });
        }
    }
    points
}

fn serialize_point<S: serde::Serializer>(point: &Point, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(point.changes.iter().map(|change| (&*change.input, &change.value)))
}

fn serialize_time<S: serde::Serializer>(at: &Option<Time>, serializer: S) -> Result<S::Ok, S::Error> {
    at.map(time::show).serialize(serializer)
}
