//! Shows that the comparison catches each kind of change, and allows only what README.md lists.

use serde_json::{Value, json};

use super::compare;

#[track_caller]
fn allows(released: Value, actual: Value) {
    assert_eq!(compare::json(&released, &actual), Ok(()));
}

#[track_caller]
fn catches(released: Value, actual: Value) {
    assert!(compare::json(&released, &actual).is_err(), "{released} became {actual} unnoticed");
}

#[test]
fn a_number_may_move_only_in_its_last_digits() {
    allows(json!(0.3), json!(0.30000000000000004));
    catches(json!(0.3), json!(0.300000000003));
    catches(json!(1e-20), json!(2e-20));
    catches(json!(0.0), json!(1e-300));
    catches(json!(u64::MAX), json!(u64::MAX - 1));
}

#[test]
fn a_value_keeps_its_type() {
    let values =
        [json!(null), json!(false), json!(true), json!(0), json!(0.0), json!("0"), json!([]), json!({})];
    for (released_index, released) in values.iter().enumerate() {
        for (index, actual) in values.iter().enumerate() {
            assert_eq!(compare::json(released, actual).is_ok(), released_index == index);
        }
    }
}

#[test]
fn a_field_may_be_added_but_not_removed() {
    allows(json!({"events": [{"luck": 1}]}), json!({"new": 2, "events": [{"luck": 1, "new": 3}]}));
    catches(json!({"events": [{"luck": 1}]}), json!({"events": [{"fortune": 1}]}));
    catches(json!({"help": null}), json!({}));
}

#[test]
fn an_item_is_not_a_field() {
    allows(json!({"items": {"gem": {"hits": 1}}}), json!({"items": {"gem": {"hits": 1, "new": 2}}}));
    catches(json!({"items": {"gem": 1}}), json!({"items": {"gem": 1, "coal": 1}}));
}

#[test]
fn an_array_keeps_its_length_and_order() {
    catches(json!([1, 2]), json!([1]));
    catches(json!([1, 2]), json!([1, 2, 3]));
    catches(json!([1, 2]), json!([2, 1]));
}

#[test]
fn a_marked_array_may_grow() {
    let released = || json!(["<more may be added>", 1, 2]);
    allows(released(), json!([0, 1, 5, 2, 3]));
    catches(released(), json!([1, 3]));
    catches(released(), json!([2, 1]));
}

#[test]
fn only_marked_text_may_be_reworded() {
    catches(json!({"message": "exact"}), json!({"message": "sampled"}));
    allows(json!("<prose>"), json!("any words"));
    catches(json!("<prose>"), json!(""));
    catches(json!("<prose>"), json!(null));
    catches(json!("<prose>"), json!(1));
    allows(json!("<prose with weight>"), json!("try weight"));
    catches(json!("<prose with weight>"), json!("try count"));
    allows(json!("<any whole number>"), json!(7));
    catches(json!("<any whole number>"), json!(7.5));
}

#[test]
fn warnings_may_be_added_but_every_released_diagnostic_stays() {
    let diagnostic = |severity: &str, line: u32| json!({"severity": severity, "line": line});
    let report = |diagnostics: &[Value]| json!({"diagnostics": diagnostics});
    let released = || report(&[diagnostic("warning", 1)]);
    allows(
        released(),
        report(&[diagnostic("warning", 9), diagnostic("warning", 1), diagnostic("advice", 9)]),
    );
    catches(released(), report(&[]));
    catches(released(), report(&[diagnostic("warning", 2)]));
    catches(released(), report(&[diagnostic("advice", 1)]));
    catches(released(), report(&[diagnostic("warning", 1), diagnostic("error", 9)]));
}

#[test]
fn a_csv_table_may_only_gain_columns_on_the_right() {
    let holds = |actual: &str| compare::csv(&["item,chance", "gem,0.3"], actual).is_ok();
    assert!(holds("item,chance,new\ngem,0.30000000000000004,1\n"));
    assert!(!holds("item,chance\ngem,0.31\n"));
    assert!(!holds("chance,item\n0.3,gem\n"));
    assert!(!holds("item\ngem\n"));
    assert!(!holds("item,chance\ngem,0.3\ncoal,0.7\n"));
    assert!(!holds("\u{feff}item,chance\ngem,0.3\n"));
}
