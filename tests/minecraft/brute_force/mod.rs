//! The odds of random data packs, compared with those of a slow and simple interpreter of their JSON.
//!
//! The interpreter follows the game's rules and shares no code with Lootsmith. To try more packs, set
//! `LOOTSMITH_CASES` to the number that each test should try.

mod case;
mod distribution;
mod evaluate;
mod generate;
mod pattern;
mod worked_examples;

use std::collections::BTreeMap;
use std::{env, thread};

use serde_json::Value;

use self::case::{Case, ITEMS, ROOT_TABLE, Version};
use self::evaluate::{Counts, evaluate};
use self::generate::{Topic, generate};
use self::pattern::Pattern;
use crate::support::Pack;

/// The game computes with 32-bit floats, so its odds are only defined to about this precision.
const TOLERANCE: f64 = 1e-6;

#[test]
fn counts_agree_in_1_16_5() {
    check_random_packs(Version::V1_16, Topic::Counts);
}

#[test]
fn counts_agree_in_1_20_1() {
    check_random_packs(Version::V1_20, Topic::Counts);
}

#[test]
fn counts_agree_in_1_21_1() {
    check_random_packs(Version::V1_21, Topic::Counts);
}

#[test]
fn counts_agree_in_26_3() {
    check_random_packs(Version::V26_3, Topic::Counts);
}

#[test]
fn properties_agree_in_1_21_1() {
    check_random_packs(Version::V1_21, Topic::Properties);
}

#[test]
fn properties_agree_in_26_3() {
    check_random_packs(Version::V26_3, Topic::Properties);
}

fn check_random_packs(version: Version, topic: Topic) {
    let usual_cases = match topic {
        Topic::Counts => 150,
        Topic::Properties => 50,
    };
    let cases = match env::var("LOOTSMITH_CASES") {
        Ok(cases) => cases.parse::<u64>().expect("LOOTSMITH_CASES is a whole number").max(usual_cases),
        Err(_) => usual_cases,
    };
    let mut compared = 0;
    for seed in 0..cases {
        let case = generate(version, topic, seed);
        if let Some(expected) = Expected::of(&case) {
            compare(&case, &expected, topic, seed);
            compared += 1;
        }
    }
    assert!(compared * 4 >= cases * 3, "the interpreter could answer only {compared} of {cases} cases");
}

/// What the interpreter says about one case.
struct Expected {
    all_items: Counts,
    by_item: BTreeMap<&'static str, Counts>,
    by_pattern: Vec<(Pattern, Counts)>,
}

impl Expected {
    fn of(case: &Case) -> Option<Self> {
        let mut patterns = vec![Pattern::any_item()];
        patterns.extend(ITEMS.map(Pattern::item));
        patterns.extend(case.patterns.clone());
        let mut answers = evaluate(case, &patterns)?.into_iter();
        let all_items = answers.next().expect("an answer for each pattern");
        let by_item = ITEMS.into_iter().zip(&mut answers).collect();
        let by_pattern = case.patterns.iter().cloned().zip(answers).collect();
        Some(Self { all_items, by_item, by_pattern })
    }
}

fn compare(case: &Case, expected: &Expected, topic: Topic, seed: u64) {
    let mut pack = Pack::empty();
    for (path, content) in &case.files.by_path {
        pack = pack.with(path, content.to_string());
    }

    // Each pattern costs a run of the binary, so those that match something go first.
    let mut patterns: Vec<_> = expected.by_pattern.iter().collect();
    patterns.sort_by_key(|(_, counts)| counts.mean() == 0.0);
    patterns.truncate(match topic {
        Topic::Counts => 1,
        Topic::Properties => 3,
    });

    for (pattern, counts) in patterns {
        let command = format!("odds {ROOT_TABLE} --pack ../game --pack . {} --item '{pattern}'", case.inputs);
        let _reproduction = Reproduction { case, seed, command: &command };
        let reply = pack.json(&command);
        compare_items(&reply, expected);
        compare_counts(&reply, counts);
    }
}

fn compare_items(reply: &Value, expected: &Expected) {
    assert_eq!(reply["method"], "exact", "{reply}");
    let listed = reply["items"].as_object().expect("the reply has items");
    for item in listed.keys() {
        assert!(expected.by_item.contains_key(item.as_str()), "{item} is not expected in {reply}");
    }
    for (item, counts) in &expected.by_item {
        // An item that cannot drop need not be listed.
        let figure = |key| listed.get(*item).map_or(0.0, |odds| number(&odds[key]));
        assert_close(figure("chance"), 1.0 - counts.chance_of(0), &format!("the chance of {item}"), reply);
        assert_close(figure("mean"), counts.mean(), &format!("the mean of {item}"), reply);
    }
    assert_close(number(&reply["empty"]), expected.all_items.chance_of(0), "the chance of nothing", reply);
}

fn compare_counts(reply: &Value, expected: &Counts) {
    assert_eq!(reply["item"]["method"], "exact", "{reply}");
    let mut listed = BTreeMap::new();
    for row in reply["item"]["counts"].as_array().expect("the reply has counts") {
        listed.insert(number(&row["count"]) as usize, number(&row["chance"]));
    }
    for count in (0..=expected.highest()).chain(listed.keys().copied()) {
        let actual = listed.get(&count).copied().unwrap_or(0.0);
        assert_close(actual, expected.chance_of(count), &format!("the chance of {count} matches"), reply);
    }
}

#[track_caller]
fn assert_close(actual: f64, expected: f64, what: &str, reply: &Value) {
    let is_close = (actual - expected).abs() <= TOLERANCE * expected.max(1.0);
    assert!(is_close, "{what} is {actual}, but should be {expected}, in {reply}");
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

/// Prints the case if the test fails while this exists. That includes a run of the binary that fails.
struct Reproduction<'a> {
    case: &'a Case,
    seed: u64,
    command: &'a str,
}

impl Drop for Reproduction<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            for (path, content) in &self.case.files.by_path {
                eprintln!("{path}: {content}");
            }
            eprintln!("seed {}: lootsmith {} --format json", self.seed, self.command);
        }
    }
}
