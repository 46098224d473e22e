//! The language server. tests/neovim drives it with a real editor.

mod caveats;
mod completion;
mod editor;
mod properties;
mod protocol;
mod recipes;
mod sheets;

use serde_json::{Value, json};

use crate::support::{Pack, list, read, text};
use editor::{Editor, edited};

const LOOT: &str = "data/loot.json";
const RULES: &str = "scripts/rules.rhai";
const TABLES: &str = r#"{"inputs": {"depth": {"type": "int"}}, "loot_tables": {
  "chest": {"rolls": 2, "rows": [
    {"item": "gem", "weight": 1, "luck_scale": 1},
    {"script": "extra", "weight": 3},
    {"item": "stone", "when": "depth > 5"}
  ]}}}"#;

fn pack() -> Pack {
    Pack::with_data(TABLES).with(
        RULES,
        "fn extra(ctx) {\n    drop(\"coal\", 1 + ctx.depth);\n    if chance(0.5) { drop(\"gem\"); }\n}\n",
    )
}

/// As `file:line`, counted from 1.
fn places(locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let file = text(&location["uri"]).rsplit('/').next().expect("a name");
        format!("{file}:{}", location["range"]["start"]["line"].as_u64().expect("a line") + 1)
    };
    list(locations).iter().map(place).collect()
}

fn labels(items: &Value) -> Vec<&str> {
    list(items).iter().map(|item| text(&item["label"])).collect()
}

#[test]
fn unsaved_text_is_checked_across_files_until_it_is_closed() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.type_in("data/items.json", r#"{"items": [{"id": "gem"}, {"id": "stone"}]}"#);
    let found = editor.diagnostics(RULES);
    assert_eq!(found.len(), 1);
    assert_eq!(found[0]["code"], "unknown-item");
    assert_eq!(found[0]["severity"], 1);
    assert_eq!(found[0]["range"]["start"], json!({"line": 1, "character": 9}));

    editor.type_in("data/new/never_saved.json", r#"{"items": [{"id": "coal"}]}"#);
    assert!(editor.diagnostics(RULES).is_empty());
    editor.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": editor.uri("data/new/never_saved.json")}}),
    );
    assert_eq!(editor.diagnostics(RULES).len(), 1);
}

#[test]
fn a_save_from_outside_the_editor_is_noticed() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    assert!(editor.diagnostics(LOOT).is_empty());
    pack.edit(RULES, "fn extra", "fn other");
    assert_eq!(editor.wait_for_a_diagnostic(LOOT)["code"], "unknown-function");
}

/// A write through a hard link causes no event in the pack's folder, like a write on a network share.
#[test]
fn a_save_without_an_event_in_a_dependency_is_noticed() {
    let pack = Pack::with_chest(r#"{"item": "ruby"}"#)
        .with("pack.json", r#"{"depends": ["../base"]}"#)
        .with("../base/data/items.json", r#"{"items": [{"id": "ruby"}]}"#)
        .with("../far/away/none", "");
    std::fs::hard_link(pack.path("../base/data/items.json"), pack.path("../far/away/items.json")).unwrap();
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    assert!(editor.diagnostics(LOOT).is_empty());
    pack.write("../far/away/items.json", r#"{"items": [{"id": "sapphire"}]}"#);
    assert_eq!(editor.wait_for_a_diagnostic(LOOT)["code"], "unknown-item");
}

#[test]
fn columns_and_fixes_are_right_after_chinese_and_emoji() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    for start in ["", "\u{feff}"] {
        let broken =
            format!(r#"{start}{{"comment": "幸运🍀🍀"，"loot_tables": {{"chest": {{"item": "caol"}}}}}}"#);
        editor.type_in(LOOT, &broken);
        let range =
            json!({"start": editor.position(LOOT, r#""item": "#), "end": editor.position(LOOT, r#""caol""#)});
        assert!(
            editor
                .diagnostics(LOOT)
                .iter()
                .any(|found| found["range"] == range && text(&found["message"]).contains("\"coal\""))
        );

        let actions = editor.ask("codeAction", LOOT, "");
        let uri = editor.uri(LOOT);
        assert_eq!([&actions[0]["isPreferred"], &actions[1]["isPreferred"]], [true, false]);
        let mut fixed = broken.clone();
        for action in list(&actions).iter().rev() {
            fixed = edited(&fixed, &action["edit"]["changes"][&uri][0]);
        }
        assert_eq!(fixed, broken.replace('，', ",").replace("caol", "coal"));
    }
}

#[test]
fn definitions_and_references_lead_between_json_and_rhai() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    editor.open(RULES);
    assert_eq!(places(&editor.ask("definition", LOOT, r#""script": "ex"#)), ["rules.rhai:1"]);
    assert_eq!(places(&editor.ask("definition", RULES, r#"drop("co"#)), ["items.json:1"]);
    assert_eq!(places(&editor.ask("definition", RULES, "ctx.dep")), ["loot.json:1"]);
    assert_eq!(places(&editor.ask("references", RULES, "fn ex")), ["loot.json:4", "rules.rhai:1"]);
    assert_eq!(
        places(&editor.ask("references", LOOT, r#""item": "ge"#)),
        ["items.json:1", "loot.json:3", "rules.rhai:3"]
    );
    assert_eq!(
        places(&editor.ask("references", LOOT, r#""when": "dep"#)),
        ["loot.json:1", "loot.json:5", "rules.rhai:2"]
    );
}

#[test]
fn hints_and_hovers_give_the_real_odds_and_none_while_there_are_errors() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "--luck 1");
    editor.open(LOOT);
    let hints = editor.ask("inlayHint", LOOT, "");
    // Two rolls at 2 to 3: 1 - 0.6² and 1 - 0.4².
    assert_eq!(labels(&hints), ["64%", "84%", "0%, closed"]);
    assert_eq!(hints[0]["position"], editor.position(LOOT, r#""luck_scale": 1}"#));
    // A roll has no gem with chance 0.6 × 0.5.
    let hover = editor.ask("hover", LOOT, r#""item": "ge"#);
    assert!(text(&hover["contents"]["value"]).contains("from `chest`: **91%**"), "{hover}");

    editor.type_in(LOOT, &TABLES.replace("stone", "stoen"));
    assert_eq!(editor.ask("inlayHint", LOOT, ""), json!([]));
    assert!(!text(&editor.ask("hover", LOOT, r#""item": "ge"#)["contents"]["value"]).contains('%'));
}

#[test]
fn odds_say_so_when_events_fail() {
    let pack = Pack::with_script(r#"fn chest(ctx) { if chance(0.25) { throw "jammed"; } drop("gem"); }"#);
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    editor.open(RULES);
    assert_eq!(labels(&editor.ask("inlayHint", LOOT, "")), ["75% (some events fail)"]);
    for hover in [editor.ask("hover", LOOT, r#"{"che"#), editor.ask("hover", RULES, r#"drop("ge"#)] {
        assert!(text(&hover["contents"]["value"]).contains("25% of events fail"), "{hover}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_in_a_linked_folder_belongs_to_the_pack_with_the_link() {
    let pack = pack().with("pack.json", "{}").with("../common/cave.json", "{}");
    std::os::unix::fs::symlink(pack.path("../common"), pack.path("data/linked")).unwrap();
    let mut editor = Editor::start(&pack, "");
    editor.type_in("data/linked/cave.json", r#"{"loot_tables": {"cave": {"item": "gem", "chance": 0.5}}}"#);
    assert_eq!(labels(&editor.ask("inlayHint", "data/linked/cave.json", "")), ["50%"]);
}

#[test]
fn a_name_stays_text_in_a_hover() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    editor.type_in("data/items.json", r#"{"items": [{"id": "gem", "name": "`![x](y)\n# z"}]}"#);
    let hover = editor.ask("hover", "data/items.json", r#""ge"#);
    assert!(text(&hover["contents"]["value"]).starts_with("`gem` `` `![x](y)\\n# z ``\n"), "{hover}");
}

#[test]
fn a_minecraft_pack_has_hints_definitions_and_its_bases_item_list() {
    const CAMP: &str = "data/cave/loot_table/chests/camp.json";
    let pack = Pack::copy_of("examples/minecraft_pack").with("../game/pack.mcmeta", "{}");
    pack.write(
        "../game/items.json",
        r#"["torch", "bread", "dried_kelp", "amethyst_shard", "spyglass", "iron_sword", "potion"]"#,
    );
    let mut editor = Editor::start(&pack, "--pack ../game");
    editor.open(CAMP);
    let missing = |weight: f64| (2..=4).map(|rolls| (1.0 - weight / 13.0_f64).powi(rolls)).sum::<f64>() / 3.0;
    let label = |weight| format!("{:.3}%", 100.0 * (1.0 - missing(weight)));
    let torch = label(6.0);
    let ration = label(3.0);
    assert_eq!(labels(&editor.ask("inlayHint", CAMP, ""))[..3], ["100%", &torch, &format!("{ration} each")]);
    assert_eq!(places(&editor.ask("definition", CAMP, "cave:blocks")), ["crystal.json:1"]);
    assert_eq!(places(&editor.ask("definition", CAMP, "cave:rat")), ["rations.json:1"]);

    editor.type_in(
        CAMP,
        r#"{"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "minecraft:torh"}]}]}"#,
    );
    assert_eq!(editor.diagnostics(CAMP)[0]["code"], "unknown-item");
    assert!(labels(&editor.ask("completion", CAMP, "minecraft:tor")["items"]).contains(&"minecraft:torch"));
    assert!(labels(&editor.ask("completion", CAMP, r#""item", ""#)["items"]).contains(&"quality"));
}

#[test]
fn a_survivalcraft_mod_is_checked_as_it_is_typed() {
    const FILE: &str = "Assets/BearsHoard.xdb";
    let pack = Pack::copy_of("examples/survivalcraft_mod").with("Assets/notes.json", "{}");
    let mut editor = Editor::start(&pack, "");
    editor.open(FILE);
    assert_eq!(editor.diagnostics(FILE), [] as [Value; 0]);
    editor.type_in(FILE, &read(pack.path(FILE)).replacen(";0.02", ";0,02", 1));
    let found = editor.wait_for_a_diagnostic(FILE);
    assert_eq!((&found["code"], &found["range"]["start"]["line"]), (&"misread-value".into(), &7.into()));
}

#[test]
fn json_that_is_no_pack_is_left_alone() {
    let pack = Pack::empty().with("package.json", r#"{"name": "site", "scripts": {}}"#);
    let mut editor = Editor::start(&pack, "");
    editor.open("package.json");
    assert!(editor.diagnostics("package.json").is_empty());
    assert_eq!(editor.ask("completion", "package.json", "{"), Value::Null);
}

#[test]
fn an_unescaped_uri_comes_back_as_written_and_a_huge_position_means_the_end() {
    const FILE: &str = "data/宝箱 [old].json";
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    let uri = format!("{}/宝箱 [old].json", editor.uri("data"));
    let content = r#"{"loot_tables": {"cave": {"item": "caol"}}}"#;
    pack.write(FILE, content);
    editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": uri, "text": content}}));

    let largest_in_javascript = (1_u64 << 53) - 1;
    let range = json!({
        "start": {"line": 0, "character": 0},
        "end": {"line": largest_in_javascript, "character": largest_in_javascript},
    });
    let params = json!({"textDocument": {"uri": uri}, "range": range, "context": null});
    let actions = editor.request("textDocument/codeAction", params).unwrap();
    assert_eq!(actions[0]["edit"]["changes"][&uri][0]["newText"], "coal");
}

#[test]
fn bad_requests_are_refused_and_the_status_tells_a_clean_exit() {
    let pack = pack();
    let mut editor = Editor::start(&pack, "");
    assert_eq!(editor.request("textDocument/rename", json!({})).unwrap_err().code, -32601);
    assert_eq!(editor.request("textDocument/hover", json!({"position": 3})).unwrap_err().code, -32602);
    editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": "untitled:1", "text": "{"}}));
    editor.request("shutdown", Value::Null).unwrap();
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::start(&pack, "").exit(), Some(1));
}
