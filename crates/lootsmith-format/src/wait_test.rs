//! A test of how long a player needs for a goal. It reads the same in every format.

use lootsmith_core::model::{ExpectedSpread, Goal, Need, Pattern, Play, Quantifier, Schedule, WaitClaim};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::json::JsonValue;

use crate::pack_tests::{expected_figure, missing_key};

/// The keys that only such a test has.
const WAIT_KEYS: [&str; 6] = ["until", "each", "play", "reachable", "events", "hours"];
/// The keys that only a test of a table's odds has.
const ODDS_KEYS: [&str; 7] = ["table", "item", "chance", "mean", "value", "within", "long_run"];

const GOAL_HELP: &str = r##"write each part like "sword", "coin=500" or "#gem=3""##;
const PLAY_HELP: &str = r#"write it like "boss", or with events an hour, like {"boss": 12}"#;

/// How a format looks up the names in a test. It reports those that it does not find.
pub trait TestNames {
    fn model(&self) -> &Model;

    /// `text` is the start of the string in `json`.
    fn find_pattern(&mut self, json: JsonValue<'_>, text: &str) -> Option<Pattern>;

    fn find_table(&mut self, name: &str, span: Span) -> Option<TableId>;

    fn add_diagnostic(&mut self, diagnostic: Diagnostic);
}

pub fn is_wait_test(test: JsonValue<'_>) -> bool {
    WAIT_KEYS.iter().any(|key| test.get(key).is_some())
}

/// Reads every part before it gives up, so that all faults are reported.
pub fn read_wait_claim(test: JsonValue<'_>, names: &mut impl TestNames) -> Option<WaitClaim> {
    check_keys(test, names);
    let goal = read_goal(test, names);
    let schedule = read_schedule(test.get("play")?, names)?;
    if let Some(hours) = test.member("hours").filter(|_| !schedule.has_rates()) {
        let error = Diagnostic::error(
            Code::MisplacedKey,
            hours.key.span(),
            "\"hours\" needs the events an hour of each table",
        );
        names.add_diagnostic(error.help(PLAY_HELP));
    }
    Some(WaitClaim {
        goal: goal?,
        schedule,
        reachable: test.get("reachable").map(expected_figure),
        events: read_spread(test.get("events")),
        hours: read_spread(test.get("hours")),
    })
}

fn check_keys(test: JsonValue<'_>, names: &mut impl TestNames) {
    for member in test.members().filter(|member| ODDS_KEYS.contains(&member.name)) {
        let message = format!("a test of a goal cannot have \"{}\"", member.name);
        let help =
            r#"name the goal with "until" or "each", the tables with "play", and the figures under "events""#;
        names.add_diagnostic(Diagnostic::error(Code::MisplacedKey, member.key.span(), message).help(help));
    }
    let has = |key| test.get(key).is_some();
    let requirements = [
        (has("until") || has("each"), r#""until" or "each""#, "name what the player must get"),
        (has("play"), r#""play""#, "name the table that the player plays"),
        (
            has("events") || has("hours") || has("reachable"),
            r#""events", "hours" or "reachable""#,
            r#"add the figure that you expect, such as "events": {"99": {"max": 200}}"#,
        ),
    ];
    for (_, keys, help) in requirements.into_iter().filter(|(is_met, ..)| !is_met) {
        names.add_diagnostic(missing_key(test, keys, help));
    }
}

fn read_goal(test: JsonValue<'_>, names: &mut impl TestNames) -> Option<Goal> {
    let mut goal = Goal::default();
    let mut is_whole = true;
    for (key, quantifier) in [("until", Quantifier::Any), ("each", Quantifier::Each)] {
        for part in test.get(key).into_iter().flat_map(JsonValue::one_or_many) {
            is_whole &= add_part(&mut goal, quantifier, part, names).is_some();
        }
    }
    (is_whole && !goal.needs().is_empty()).then_some(goal)
}

fn add_part(
    goal: &mut Goal,
    quantifier: Quantifier,
    part: JsonValue<'_>,
    names: &mut impl TestNames,
) -> Option<()> {
    let (text, count) = reported(Goal::split_count(part.str()?), part, GOAL_HELP, names)?;
    let pattern = names.find_pattern(part, text)?;
    reported(goal.add(names.model(), quantifier, Need { pattern, count }), part, GOAL_HELP, names)
}

fn read_schedule(json: JsonValue<'_>, names: &mut impl TestNames) -> Option<Schedule> {
    let mut plays = Vec::new();
    if json.is_object() {
        for member in json.members() {
            let table = names.find_table(member.name, member.key.span());
            let rate = match member.value.str() {
                Some(text) => reported(Play::parse_rate(text), member.value, PLAY_HELP, names),
                None => member.value.number(),
            };
            plays.push(table.zip(rate).map(|(table, rate)| Play { table, rate: Some(rate) }));
        }
    } else {
        for name in json.one_or_many() {
            let table = name.str().and_then(|text| names.find_table(text, name.span()));
            plays.push(table.map(|table| Play { table, rate: None }));
        }
    }
    let plays = plays.into_iter().collect::<Option<_>>()?;
    reported(Schedule::new(names.model(), plays), json, PLAY_HELP, names)
}

fn read_spread(json: Option<JsonValue<'_>>) -> ExpectedSpread {
    let figure = |key| json?.get(key).map(expected_figure);
    ExpectedSpread { mean: figure("mean"), by_share: ["50", "90", "99"].map(figure) }
}

fn reported<T>(
    result: Result<T, String>,
    json: JsonValue<'_>,
    help: &str,
    names: &mut impl TestNames,
) -> Option<T> {
    let error = |problem| Diagnostic::error(Code::OutOfRange, json.span(), problem).help(help);
    result.map_err(|problem| names.add_diagnostic(error(problem))).ok()
}
