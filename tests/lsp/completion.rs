//! Completion. Each text has its cursor at `|`.

use serde_json::json;

use super::editor::{Editor, edited};
use super::{LOOT, RULES, TABLES, labels, pack};
use crate::support::list;

const MORE: &str = "data/more.json";

#[test]
fn each_place_offers_its_own_kind_of_name_in_half_typed_text() {
    let pack = pack()
        .with("data/statuses.json", r#"{"statuses": [{"id": "lucky"}]}"#)
        .with("scripts/sift.rhai", "fn sift(ctx, drops) { drops }");
    let mut editor = Editor::start(&pack, "");
    let row = |rest: &str| format!(r#"{{"loot_tables": {{"cave": {{"rows": [{{"item": "gem"}}, {{{rest}"#);
    for (file, text, offered, withheld) in [
        (MORE, r#"{"|"#.to_owned(), "loot_tables", "weight"),
        (MORE, row(r#""item": "gem", "we|"#), "weight", "item"),
        (MORE, row(r#""item": "gem" |"#), "weight", "gem"),
        (MORE, row(r#""item": "c|"#), "coal", "chest"),
        (MORE, row(r#""table": "|"#), "chest", "coal"),
        (MORE, row(r#""table": |"#), "cave", "coal"),
        (MORE, row(r#""script": "|"#), "extra", "sift"),
        (MORE, row(r#""hook": "|"#), "sift", "extra"),
        (MORE, row(r#""mode": "|"#), "each", "coal"),
        (MORE, row(r#""fallback": {"pity": {"|"#), "certain_at", "weight"),
        (MORE, row(r#""when": "1 < de|"#), "depth", "drop"),
        (MORE, row(r#""when": "has_status(\"|"#), "lucky", "coal"),
        (MORE, row("\"comment\": \"left open\n\"item\": \"|"), "coal", "weight"),
        (MORE, r#"{"items": [{"id": "ore", "grants": "|"#.to_owned(), "lucky", "ore"),
        (
            MORE,
            r#"{"recipes": [{"output": "gem", "ingredients": {"| ], "items": [{"id": "late"}]}"#.to_owned(),
            "coal",
            "output",
        ),
        (MORE, r#"{"items": [{"id": "early"}], "tests": [{"item": "|"#.to_owned(), "early", "chest"),
        (MORE, r#"{"tests": [{"until": ["gem", "|"#.to_owned(), "coal", "chest"),
        (MORE, r#"{"tests": [{"play": "|"#.to_owned(), "chest", "coal"),
        (MORE, r#"{"tests": [{"play": {"|"#.to_owned(), "chest", "coal"),
        (MORE, r#"{"tests": [{"events": {"|"#.to_owned(), "99", "chest"),
        (MORE, r#"{"patches": [{"scale": {"|"#.to_owned(), "chest", "lucky"),
        (MORE, r#"{"patches": [{"remove": ["|"#.to_owned(), "coal", "lucky"),
        ("pack.json", r#"{"events": ["|"#.to_owned(), "chest", "coal"),
        (RULES, r#"fn extra(ctx) { drop("|"#.to_owned(), "coal", "chest"),
        (RULES, r#"fn extra(ctx) { drop("gem"); roll("|"#.to_owned(), "chest", "coal"),
        (RULES, r#"fn extra(ctx) { grant("|"#.to_owned(), "lucky", "coal"),
        (RULES, "fn other(n) {}\nfn extra(ctx) { let total = 1; to|".to_owned(), "total", "n"),
        (RULES, "fn extra(ctx) { if ctx.|".to_owned(), "depth", "chance"),
        (RULES, "fn helper(n) { n }\nfn extra(ctx) { he|".to_owned(), "helper", "depth"),
    ] {
        editor.type_in(file, &text.replace('|', ""));
        let answer = editor.ask("completion", file, text.split('|').next().unwrap());
        let labels = labels(&answer["items"]);
        assert!(labels.contains(&offered) && !labels.contains(&withheld), "{text}: {labels:?}");
    }
}

#[test]
fn an_edit_replaces_the_whole_word_and_adds_only_the_quotes_that_are_missing() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    for (typed, label, result) in [
        (r#""item": "c|ol"}"#, "coal", r#""item": "coal"}"#),
        (r#""item": "c|, "weight": 1"#, "coal", r#""item": "coal", "weight": 1"#),
        (r#""item": c|"#, "coal", r#""item": "coal""#),
        (r#""comment": "🍀幸", "we|"#, "weight", r#""comment": "🍀幸", "weight": "#),
        (r#""when": "luck > 1 && lu| < 3""#, "luck", r#""when": "luck > 1 && luck < 3""#),
    ] {
        let text = format!(r#"{{"loot_tables": {{"chest": {{{typed}"#);
        editor.type_in(LOOT, &text.replace('|', ""));
        let answer = editor.ask("completion", LOOT, text.split('|').next().unwrap());
        let item = list(&answer["items"]).iter().find(|item| item["label"] == label).unwrap();
        assert_eq!(edited(&text.replace('|', ""), &item["textEdit"]), text.replace(typed, result));
    }
}

#[test]
fn every_beginning_of_a_file_gets_an_answer() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    for (file, whole) in [
        (LOOT, TABLES.replace("depth > 5", r#"owned(\"幸🍀\\\") > 5"#)),
        (RULES, "fn f(ctx) { drop(\"🍀\\\"\", ctx.luck); } // \"幸".to_owned()),
    ] {
        for (end, _) in whole.char_indices() {
            editor.type_in(file, &whole[..end]);
            assert_eq!(editor.ask("completion", file, &whole[..end])["isIncomplete"], json!(false));
        }
    }
}
