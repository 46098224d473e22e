use std::sync::Arc;

use lootsmith_diagnostics::Diagnostic;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::{File, Layer, Text};

fn parse(text: &str) -> (Document, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let text = Arc::new(Text::new(0, &Layer::default(), &File::new("test.json", text)));
    (Document::parse(text, &mut diagnostics), diagnostics)
}

fn any_json() -> impl Strategy<Value = Value> {
    let text = "[a-c \"'\\\\/,:“”，}\n\t草🍀\u{1}]{0,6}";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-1e30..1e30).prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 40, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::btree_map(text, inner, 0..5).prop_map(|map| map.into_iter().collect()),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn valid_json_reads_as_serde_json_reads_it(value in any_json(), pretty: bool) {
        let (document, diagnostics) = parse(&if pretty { format!("{value:#}") } else { value.to_string() });
        prop_assert_eq!(diagnostics, []);
        prop_assert_eq!(document.root().to_value(), value);
    }

    #[test]
    fn damaged_json_is_refused_exactly_when_serde_json_refuses_it(
        value in any_json(),
        place: prop::sample::Index,
        damage in "[\\]\\[{},:\"'\\\\/ 0-9eE.+a，“-]{0,2}",
        removed in 0..3_usize,
    ) {
        let mut characters: Vec<char> = value.to_string().chars().collect();
        let at = place.index(characters.len());
        characters.splice(at..characters.len().min(at + removed), damage.chars());
        let text: String = characters.into_iter().collect();
        let refused = parse(&text).1.iter().any(|diagnostic| diagnostic.code.name() != "duplicate-key");
        prop_assert_eq!(refused, serde_json::from_str::<Value>(&text).is_err(), "{}", text);
    }
}

#[test]
fn each_typo_is_named_once_and_fixed() {
    let typos = [
        (r#"{"a": [1, 2,]}"#, "comma is not allowed", json!({"a": [1, 2]})),
        (r#"{"a": 1 "b": 2}"#, "comma is missing", json!({"a": 1, "b": 2})),
        (r#"{"a": 1，"b": 2}"#, "full-width comma", json!({"a": 1, "b": 2})),
        (r#"{"a"：1}"#, "full-width colon", json!({"a": 1})),
        (r#"{"a": 'say "hi"'}"#, "single quotes", json!({"a": "say \"hi\""})),
        (r#"{"a": “x”}"#, "curly quotes", json!({"a": "x"})),
        (r#"{"a": "x”, "b": 1}"#, "curly quotes", json!({"a": "x", "b": 1})),
        (r#"{a: 1}"#, "no quotes", json!({"a": 1})),
        (r#"{"a": 0,25}"#, "decimal comma", json!({"a": 0.25})),
        (r#"{"a": .5}"#, "how JSON writes", json!({"a": 0.5})),
        (r#"{"a": 5%}"#, "needs quotes", json!({"a": "5%"})),
        (r#"{"a": True}"#, "lower case", json!({"a": true})),
        ("{\"a\":\u{3000}1}", "full-width space", json!({"a": 1})),
    ];
    for (text, cause, meant) in typos {
        let diagnostics = parse(text).1;
        assert!(diagnostics.len() == 1 && diagnostics[0].message.contains(cause), "{text}: {diagnostics:?}");
        let edit = &diagnostics[0].fix[0];
        let mut fixed = text.to_owned();
        fixed.replace_range(edit.span.start as usize..edit.span.end as usize, &edit.text);
        assert_eq!(serde_json::from_str::<Value>(&fixed).unwrap(), meant);
    }
}

#[test]
fn a_number_that_may_have_thousands_is_not_guessed() {
    assert_eq!(parse(r#"{"a": 1,000}"#).1[0].fix, []);
}

#[test]
fn deep_nesting_is_a_diagnostic() {
    assert_eq!(parse(&"[".repeat(100_000)).1[0].code.name(), "limit");
}
