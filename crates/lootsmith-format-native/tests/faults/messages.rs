//! Rejections that have to name their cause, or show the form to write.

use crate::pack::{data, files, table};

const WRONG_TYPE: &str = "error[wrong-type]";

#[test]
fn shorthand_for_rows() {
    table(r#"{"rows": {"gem": 1}}"#).gives(WRONG_TYPE, r#"[{"item": "gem", "weight": 1}]"#);
    table(r#"{"rows": {"item": "gem"}}"#).gives(WRONG_TYPE, r#"write [{"item": "gem"}]"#);
    table(r#"{"rows": "gem"}"#).gives(WRONG_TYPE, r#"write [{"item": "gem"}]"#);
    table(r#"{"rows": ["gem"]}"#).gives(WRONG_TYPE, r#"write {"item": "gem"}"#);
    table(r#"[{"item": "gem"}]"#).gives(WRONG_TYPE, r#"write {"rows": [{"item": "gem"}]}"#);
    table(r#"{"item": "gem", "fallback": "coin"}"#).gives(WRONG_TYPE, r#"write {"item": "coin"}"#);
    data(r#"{"loot_tables": {"chest": {"item": "gem"}}, "patches": [{"table": "chest", "set": {"gem": 0.5}}]}"#)
        .gives(WRONG_TYPE, r#"{"chance": 0.5}"#);
}

#[test]
fn only_a_row_is_told_about_optional() {
    table(r#"{"item": "mithril"}"#).gives("error[unknown-item]", "optional");
    let recipe = data(r#"{"recipes": [{"output": "gem", "ingredients": {"mithril": 1}}]}"#);
    assert!(!recipe.gives("error[unknown-item]", "depends").findings()[0].contains("optional"));
}

#[test]
fn files_as_people_paste_and_type_them() {
    data("```json\n{}\n```\n").gives("error[syntax]", "Markdown");
    let wide = table(r#"{"mode": "ｅａｃｈ", "rows": [{"item": "gem"}]}"#);
    assert_eq!(wide.fixes(), [(r#""ｅａｃｈ""#, r#""each""#)]);
    assert_eq!(files(&[("pack.json", r#"{"format": "1"}"#)]).fixes(), [(r#""1""#, "1")]);
}
