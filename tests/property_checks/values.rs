//! Declarations of properties, the values that rows give them, and the `tags` and `value` of items.

use super::with_chest;
use crate::support::{Pack, assert_no_faults, list, only_fault};

fn giving(properties: &str) -> Pack {
    with_chest(&format!(r#"{{"item": "gem", "properties": {{{properties}}}}}"#))
}

#[test]
fn a_wrong_value_is_named_with_its_cause() {
    for (properties, code, words) in [
        (r#""damge": 1"#, "unknown-name", "did you mean \"damage\"?"),
        (r#""colour": 1"#, "unknown-name", "declare it"),
        (r#""damage": 1, "damage": 2"#, "duplicate-key", "damage"),
        (r#""damage": 1.5"#, "wrong-type", "declare the property as a \"float\""),
        (r#""damage": true"#, "wrong-type", "must be a whole number"),
        (r#""damage": [1, 5]"#, "wrong-type", "for a range"),
        (r#""damage": 51"#, "out-of-range", "at most 50"),
        (r#""damage": {"min": -1, "max": 5}"#, "out-of-range", "at least 0"),
        (r#""damage": {"min": 5, "max": 1}"#, "reversed-range", "more than"),
        (r#""damage": {"min": 5}"#, "missing-key", "max"),
        (r#""damage": "level > 5""#, "formula-result", "turn a test into a number"),
        (r#""damage": "level / 2""#, "integer-division", ""),
        (r#""damage": "level + 100""#, "formula-result", "at most 50"),
        (r#""speed": "10-20""#, "out-of-range", "not a range but a subtraction"),
        (r#""speed": "-5-5""#, "out-of-range", r#"{"min": -5, "max": 5}"#),
        (r#""speed": "damage * 2""#, "unknown-name", "only a hook can read"),
        (r#""speed": 1e13"#, "out-of-range", "1,000,000,000,000"),
        (r#""speed": "1/0""#, "wrong-type", "must be a number"),
        (r#""speed": {"min": 0.5, "max": 2}"#, "wrong-type", "between(50, 150) / 100.0"),
        (r#""speed": {"min": 0, "max": 1}"#, "misread-value", "between(0, 100) / 100.0"),
        (r#""speed": {"min": 1.0, "max": 3.0}"#, "misread-value", "only the whole numbers"),
        (r#""sockets": 3"#, "out-of-range", "one of 1, 2, 4"),
        (r#""sockets": {"min": 1, "max": 4}"#, "out-of-range", "does not have 3"),
        (r#""icy": 1"#, "wrong-type", "write true or false"),
        (r#""icy": "yes""#, "wrong-type", "write true or false"),
        (r#""icy": "level""#, "formula-result", "compare it"),
        (r#""icy": {"min": 0, "max": 1}"#, "wrong-type", "not a range"),
        (r#""maker": "elfes""#, "out-of-range", "did you mean \"elves\"?"),
        (r#""title": 7"#, "wrong-type", "write \"7\""),
        (r#""title": "pick([\"a\", \"b\"])""#, "misread-value", "looks like a formula"),
    ] {
        only_fault(&giving(properties), code, words);
    }
}

#[test]
fn every_kind_of_value_is_accepted() {
    for properties in [
        r#""damage": 5.0, "speed": 1, "icy": false, "maker": "elves", "title": "level""#,
        r#""damage": "5", "speed": "25%", "icy": "level > 5", "title": "1-3""#,
        r#""damage": "min(level, 50)", "speed": {"min": -5, "max": 5}, "icy": "chance(0.5)""#,
    ] {
        assert_no_faults(&giving(properties));
    }
}

#[test]
fn a_property_written_as_a_key_of_the_row_is_explained() {
    only_fault(&with_chest(r#"{"item": "gem", "damage": 5}"#), "unknown-key", r#""properties": {"damage""#);
}

#[test]
fn a_fault_in_a_declaration_is_reported_once() {
    for (name, declaration, code, words) in [
        ("rarity", r#"{"type": "int"}"#, "invalid-id", "patterns read that from the item"),
        ("fire damage", r#"{"type": "int"}"#, "invalid-id", "ASCII letters"),
        ("heat", r#"{"type": "integer"}"#, "unknown-choice", "int"),
        ("heat", r#"{"type": "int", "default": 1}"#, "unknown-key", "default"),
        ("heat", r#"{"type": "int", "min": 2, "max": 0}"#, "reversed-range", "min"),
        ("damage", r#"{"type": "int"}"#, "duplicate-id", "the property \"damage\""),
    ] {
        let pack = giving(&format!(r#""{name}": 1"#))
            .with("data/second.json", format!(r#"{{"properties": {{"{name}": {declaration}}}}}"#));
        only_fault(&pack, code, words);
    }
}

#[test]
fn a_later_pack_declares_a_property_again_as_it_does_an_input() {
    let check = |declaration: &str| {
        let pack = giving(r#""damage": 40"#)
            .with("../mod/pack.json", r#"{"depends": ["../pack"]}"#)
            .with("../mod/data/a.json", format!(r#"{{"properties": {{"damage": {declaration}}}}}"#));
        pack.run("check ../mod --format json").json()
    };
    let codes = |declaration| crate::support::codes(&check(declaration)).join(" ");
    assert_eq!(codes(r#"{"type": "float"}"#), "overridden-definition");
    assert_eq!(codes(r#"{"type": "float", "replace": true}"#), "");
    assert_eq!(codes(r#"{"type": "int", "max": 30, "replace": true}"#), "out-of-range");
}

#[test]
fn a_property_that_nothing_gives_gets_advice() {
    let pack = with_chest(
        r#"{"script": "forge", "properties": {"damage": 1}, "with": {"properties": {"icy": true}}}"#,
    )
    .with("scripts/a.rhai", r#"fn forge(ctx) { drop("gem", 1, #{maker: "elves", speed: 1.5}); }"#);
    let report = pack.json("check");
    let unused = list(&report["diagnostics"]).iter().filter(|found| found["code"] == "unused-property");
    assert_eq!(
        unused.map(|found| &found["message"]).collect::<Vec<_>>(),
        ["nothing gives the property \"sockets\"", "nothing gives the property \"title\""]
    );
}

fn with_item(keys: &str) -> Pack {
    Pack::with_chest(r#"{"item": "gem"}"#)
        .with("data/items.json", format!(r#"{{"items": [{{"id": "gem", {keys}}}]}}"#))
}

#[test]
fn tags_are_ids_and_a_value_is_a_number() {
    for (keys, code, words) in [
        (r#""tags": ["two handed"]"#, "invalid-id", "a space"),
        (r#""tags": [""]"#, "invalid-id", "empty"),
        (r#""tags": "weapon""#, "wrong-type", "write [\"weapon\"]"),
        (r#""value": "5""#, "wrong-type", "without quotes"),
        (r#""price": 5"#, "unknown-key", "did you mean \"value\"?"),
    ] {
        only_fault(&with_item(keys), code, words);
    }
}

#[test]
fn fix_removes_the_sign_of_a_tag() {
    let pack = with_item(r##""tags": ["#weapon"]"##);
    only_fault(&pack, "invalid-id", "only in a pattern");
    pack.run("check --fix").succeeds();
    assert_eq!(pack.bytes("data/items.json"), br#"{"items": [{"id": "gem", "tags": ["weapon"]}]}"#);
}
