//! The caveats of each kind of question.

use std::thread;
use std::time::{Duration, SystemTime};

use lootsmith::{CaveatKind, Estimate, Method, OddsQuery, Pack};

const PLAIN: &str = r#"{
    "items": [{"id": "gem"}],
    "loot_tables": {"chest": {"item": "gem", "chance": 0.5}}}"#;

const PITY: &str = r#"{
    "items": [{"id": "gem"}],
    "loot_tables": {"chest": {"item": "gem", "chance": 0.5, "pity": {"certain_at": 2}}}}"#;

const TIMED_PATCH: &str = r#"{
    "items": [{"id": "gem"}, {"id": "coal"}],
    "loot_tables": {"chest": {"rows": [{"item": "gem", "weight": 1}, {"item": "coal", "weight": 1}]}},
    "patches": [{"table": "chest", "scale": {"gem": 3}, "from": "1970-01-02T00:00:00Z"}]}"#;

/// Two million times a million is more than the limit for a stack, which is a million times a million.
const HUGE_STACK: &str = r#"{
    "items": [{"id": "gem"}],
    "loot_tables": {"chest": {"table": "bag", "count": 2000000}, "bag": {"item": "gem", "count": 1000000}}}"#;

fn chest(data: &str) -> OddsQuery {
    Pack::from_files([("data/loot.json", data)]).expect("the pack loads").odds("chest")
}

fn kinds<T>(estimate: &Estimate<T>) -> Vec<CaveatKind> {
    estimate.caveats().iter().map(|caveat| caveat.kind()).collect()
}

#[track_caller]
fn assert_every_question_has(query: &OddsQuery, item: &str, expected: &[CaveatKind]) {
    assert_eq!(kinds(&query.compute().expect("it has odds")), expected, "compute");
    assert_eq!(kinds(&query.counts(item).expect("it has counts")), expected, "counts");
    let mut of_all = kinds(&query.all_of(&[item]).expect("it has a chance"));
    of_all.retain(|kind| *kind != CaveatKind::AllInOneEvent);
    assert_eq!(of_all, expected, "all_of");
    assert_eq!(kinds(&query.tries(item, 0.9).expect("it has tries")), expected, "tries");
}

#[test]
fn a_plain_table_has_no_caveats() {
    assert_every_question_has(&chest(PLAIN), "gem", &[]);
}

#[test]
fn all_of_within_many_events_still_means_one_event() {
    assert_eq!(kinds(&chest(PLAIN).within(5).all_of(&["gem"]).unwrap()), [CaveatKind::AllInOneEvent]);
}

#[test]
fn only_sampled_tries_have_an_interval() {
    assert_eq!(chest(PITY).tries("gem", 0.9).unwrap().interval(), None);
    let too_many_states = PITY.replace(r#""certain_at": 2"#, r#""certain_at": 1000000"#);
    let tries = chest(&too_many_states).tries("gem", 0.9).unwrap();
    // All of 3 tries miss with the chance 12.5%, and all of 4 with the chance 6.25%.
    assert_eq!((tries.method(), *tries, tries.interval()), (Method::Sampled, Some(4), Some(4..=4)));
}

#[test]
fn pity_makes_the_long_run_differ_from_an_exact_first_event() {
    let query = chest(PITY);
    let odds = query.compute().unwrap();
    assert_eq!(odds.method(), Method::Exact);
    assert_eq!(kinds(&odds), [CaveatKind::LongRunDiffers]);
    // A gem takes one or two events, so 1.5 on average. That is two gems in three events.
    let message = odds.caveats()[0].message();
    assert!(message.contains("gem from 50% to 66."), "{message}");
    assert_eq!(odds.caveats()[0].to_string(), message);

    assert_eq!(kinds(&query.counts("gem").unwrap()), [CaveatKind::LongRunDiffers]);
    assert_eq!(kinds(&query.all_of(&["gem"]).unwrap()), [CaveatKind::LongRunDiffers]);
}

#[test]
fn an_answer_that_includes_pity_has_no_caveat_about_it() {
    assert_every_question_has(&chest(PITY).long_run(), "gem", &[]);
    assert_eq!(kinds(&chest(PITY).within(5).compute().unwrap()), []);
    assert_eq!(kinds(&chest(PITY).tries("gem", 0.9).unwrap()), []);
}

#[test]
fn a_timed_patch_is_left_out_without_a_time() {
    let query = chest(TIMED_PATCH);
    assert_eq!(query.compute().unwrap().chance("gem").unwrap(), 0.5);
    assert_every_question_has(&query, "gem", &[CaveatKind::TimedPatchesLeftOut]);
}

#[test]
fn a_timed_patch_is_held_over_many_events() {
    let two_days = Duration::from_secs(2 * 24 * 60 * 60);
    let query = chest(TIMED_PATCH).at(SystemTime::UNIX_EPOCH + two_days);
    let one_event = query.compute().unwrap();
    assert_eq!(one_event.chance("gem").unwrap(), 0.75);
    assert_eq!(kinds(&one_event), []);
    assert_every_question_has(&query.within(10), "gem", &[CaveatKind::TimedPatchesHeld]);
}

#[test]
fn an_event_that_passes_a_limit_is_flagged() {
    assert_every_question_has(&chest(HUGE_STACK), "gem", &[CaveatKind::LimitsMayBePassed]);
}

#[cfg(feature = "minecraft")]
#[test]
fn unknown_content_is_named() {
    let table = r#"{"pools": [{"rolls": 1, "entries": [
        {"type": "item", "name": "coal"},
        {"type": "item", "name": "diamond", "conditions": [{"condition": "somemod:full_moon"}]}]}]}"#;
    let manifest = r#"{"pack": {"pack_format": 48, "description": ""}}"#;
    let pack =
        Pack::from_files([("pack.mcmeta", manifest), ("data/demo/loot_table/chest.json", table)]).unwrap();
    let query = pack.odds("demo:chest");
    let odds = query.compute().unwrap();
    assert_eq!(odds.method(), Method::Partial);
    assert!(odds.caveats()[0].message().contains("somemod:full_moon"));
    assert_every_question_has(&query, "coal", &[CaveatKind::UnknownContent]);
}

#[cfg(feature = "minecraft")]
fn jungle_chest() -> OddsQuery {
    let table = r#"{"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "bamboo"}],
        "conditions": [{"condition": "location_check", "predicate": {"biomes": "minecraft:jungle"}}]}]}"#;
    let files = [("pack.mcmeta", "{}"), ("data/demo/loot_table/chest.json", table)];
    Pack::from_files(files).expect("the pack loads").odds("demo:chest")
}

#[cfg(feature = "minecraft")]
#[test]
fn nothing_drops_at_inputs_that_do_not_fit() {
    assert_every_question_has(&jungle_chest(), "bamboo", &[CaveatKind::NothingDrops]);
    assert_every_question_has(&jungle_chest().within(3), "bamboo", &[CaveatKind::NothingDrops]);
    assert_every_question_has(&jungle_chest().input("biome", "jungle"), "bamboo", &[]);
}

#[cfg(feature = "minecraft")]
#[test]
fn an_untested_input_value_has_a_suggestion() {
    let query = jungle_chest().input("biome", "jungel");
    assert_every_question_has(&query, "bamboo", &[CaveatKind::UntestedInputValue, CaveatKind::NothingDrops]);
    let odds = query.compute().unwrap();
    let message = odds.caveats()[0].message();
    assert!(message.ends_with("did you mean \"jungle\"?"), "{message}");
}

#[cfg(feature = "survivalcraft")]
#[test]
fn an_assumption_is_named() {
    let blocks = "Class Name;DefaultDropContent\nClayBlock;#";
    let pack = Pack::from_files([("Assets/BlocksData.txt", blocks)]).unwrap();
    assert_every_question_has(&pack.odds("block/ClayBlock"), "ClayBlock", &[CaveatKind::Assumption]);
}

#[test]
fn a_clone_has_the_same_caveats_on_another_thread() {
    let odds = chest(PITY).compute().unwrap();
    let copy = odds.clone();
    assert_eq!(thread::spawn(move || kinds(&copy)).join().unwrap(), [CaveatKind::LongRunDiffers]);
    assert_eq!(kinds(&odds), [CaveatKind::LongRunDiffers]);
}
