//! Properties, tags, patterns and decks in the editor.

use super::editor::{Editor, edited};
use super::{LOOT, RULES, labels, places};
use crate::support::{Pack, list};

const MORE: &str = "data/more.json";
const ITEMS: &str = r#"{"items": [{"id": "gem", "rarity": "rare", "tags": ["shiny"], "value": 2.5}, {"id": "coal"}],
  "properties": {
    "damage": {"type": "int", "max": 9},
    "icy": {"type": "bool"},
    "maker": {"type": "string"}}}"#;
const TABLES: &str = r#"{"loot_tables": {
  "chest": {"hook": "sift", "rows": [
    {"item": "gem", "with": {"rolls": 2, "rows": [
      {"properties": {"icy": true}},
      {"table": "affixes", "weight": 4}]}},
    {"item": "coal", "weight": 3}]},
  "affixes": {"mode": "each", "rows": [
    {"properties": {"damage": 1}, "chance": 0.5},
    {"properties": {"damage": 2}, "chance": 0.2}],
    "fallback": {"properties": {"maker": "elves"}}}},
 "tests": [{"table": "chest", "item": "gem[icy]", "chance": 0.09}]}"#;

fn pack() -> Pack {
    Pack::with_data(TABLES).with("data/items.json", ITEMS).with(
        RULES,
        "fn sift(ctx, drops) {\n    drops.filter(|s| \"icy\" in s.properties || gained(s.item) >= 0)\n}",
    )
}

#[test]
fn hints_under_with_are_for_one_stack() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    // Two rolls at 1 to 4: 1 - 0.8² and 1 - 0.2². The fallback needs both rows to fail: 0.5 × 0.8.
    let expected =
        ["25%", "36% per stack", "96% per stack", "75%", "50% per stack", "20% per stack", "40% per stack"];
    assert_eq!(labels(&editor.ask("inlayHint", LOOT, "")), expected);
    let hover = editor.hover(LOOT, r#""table": "aff"#);
    assert!(
        hover.contains(r#"`properties maker = "elves"`: **40%**"#) && hover.contains("per stack"),
        "{hover}"
    );
}

#[test]
fn hints_in_a_deck_count_its_cards() {
    let row = r#"{"mode": "deck", "rolls": 2, "rows": [{"item": "gem"}, {"item": "coal", "weight": 3}]}"#;
    let pack = Pack::with_chest(row);
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    assert_eq!(labels(&editor.ask("inlayHint", LOOT, "")), ["50% from a full deck", "100% from a full deck"]);
}

#[test]
fn a_property_leads_between_rows_scripts_and_patterns() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    editor.open(RULES);
    for (file, after) in [(LOOT, r#"{"ic"#), (LOOT, "gem[ic"), (RULES, "\"ic")] {
        assert_eq!(places(&editor.ask("definition", file, after)), ["items.json:4"]);
        let uses = ["items.json:4", "loot.json:4", "loot.json:11", "rules.rhai:2"];
        assert_eq!(places(&editor.ask("references", file, after)), uses);
    }
    // In a pattern, an occurrence covers only the name.
    let uses = editor.ask("references", LOOT, r#"{"item": "ge"#);
    assert_eq!(uses[2]["range"]["end"], editor.position(LOOT, r#""chest", "item": "gem"#));
}

#[test]
fn hovers_show_declarations_tags_value_and_our_functions() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    editor.open(RULES);
    for (file, after, words) in [
        (LOOT, r#"{"dam"#, "a whole number\n- each value is at most 9"),
        (LOOT, r#"{"item": "ge"#, "tags `#shiny`; value 2.5"),
        (LOOT, r#""che"#, "mean value: **0.625**"),
        (RULES, "gai", "spent or not"),
    ] {
        let hover = editor.hover(file, after);
        assert!(hover.contains(words), "{hover}");
    }
}

#[test]
fn each_place_offers_its_own_kind_of_name() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    let row = |rest: &str| format!(r#"{{"loot_tables": {{"cave": {{"item": "gem", {rest}"#);
    let test = |rest: &str| format!(r#"{{"tests": [{{"item": "{rest}"#);
    let hook = |rest: &str| format!("fn sift(ctx, drops) {{ {rest}");
    for (file, text, offered, withheld) in [
        (MORE, row(r#""properties": {"icy": true, "|"#), "damage", "icy"),
        (MORE, row(r#""with": {"properties": {"|"#), "icy", "weight"),
        (MORE, row(r#""with": {"table": "|"#), "affixes", "gem"),
        (MORE, row(r#""properties": {"maker": "|"#), "elves", "luck"),
        (MORE, row(r#""properties": {"damage": "|"#), "luck", "elves"),
        (MORE, row(r#""properties": {"damage": {"|"#), "min", "icy"),
        (MORE, row(r#""weight": "ga|"#), "gained", "drop"),
        (MORE, row(r#""weight": "item(\"gem\").|"#), "value", "count"),
        (MORE, r#"{"properties": {"speed": {"|"#.to_owned(), "type", "icy"),
        (MORE, r#"{"items": [{"id": "ruby", "tags": ["|"#.to_owned(), "shiny", "gem"),
        (MORE, test("#|"), "shiny", "gem"),
        (MORE, test("gem[icy,|"), "damage", "gem"),
        (MORE, test("*[rarity=|"), "rare", "elves"),
        (RULES, hook("it|"), "item", "icy"),
        (RULES, hook(r#"gained("|"#), "gem", "icy"),
        (RULES, hook("item(pick(ids)).|"), "rarity", "count"),
        (RULES, hook(r#"item(id).tags.contains("|"#), "shiny", "gem"),
        (RULES, hook("stack.|"), "properties", "icy"),
        (RULES, hook("stack.properties.|"), "icy", "count"),
        (RULES, hook(r#"stack.properties.get("|"#), "icy", "gem"),
        (RULES, hook(r#"stack.properties.maker == "|"#), "elves", "gem"),
        (RULES, hook(r#"drop("gem", 1, #{ icy: true, |"#), "damage", "chance"),
        (RULES, hook(r#"drop("gem", 1, #{ maker: "|"#), "elves", "gem"),
        (RULES, hook(r#"drop("gem", 1, #{ damage: between(1, |"#), "chance", "icy"),
        (RULES, hook(r#"[#{ item: "|"#), "gem", "elves"),
    ] {
        editor.type_in(file, &text.replace('|', ""));
        let answer = editor.ask("completion", file, text.split('|').next().unwrap());
        let labels = labels(&answer["items"]);
        assert!(labels.contains(&offered) && !labels.contains(&withheld), "{text}: {labels:?}");
    }
}

#[test]
fn completion_in_a_pattern_replaces_only_one_name() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    let text = r##"{"tests": [{"item": "#shiny[dam>=2,icy]"}]}"##;
    editor.type_in(MORE, text);
    let answer = editor.ask("completion", MORE, "[da");
    let item = list(&answer["items"]).iter().find(|item| item["label"] == "damage").unwrap();
    assert_eq!(edited(text, &item["textEdit"]), text.replace("dam", "damage"));
}

#[test]
fn a_sheet_offers_tags_and_the_texts_of_a_property() {
    let pack = pack().with("pack.json", r#"{"sheets": ["more.csv"]}"#).with("more.csv", "id\nruby\n");
    let mut editor = Editor::start(&pack, "");
    for (text, offered) in
        [("id,tags\nruby,sh", "shiny"), ("loot_table,item,properties.maker\ncave,gem,el", "elves")]
    {
        editor.type_in("more.csv", text);
        assert!(labels(&editor.ask("completion", "more.csv", text)["items"]).contains(&offered), "{text}");
    }
}
