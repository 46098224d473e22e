//! `check`: where it points, what it looks at, and how much it says.

use crate::support::{Pack, Run, codes, command, list, place, text};

#[test]
fn a_misspelt_item_is_pointed_at_with_a_suggestion() {
    let pack = Pack::copy_of("examples/lucky_clover");
    pack.edit("data/loot_tables.json", "wheat_seed", "weat_seed");
    let report = pack.failure("check");
    assert_eq!(codes(&report), ["unknown-item"]);
    let found = &report["diagnostics"][0];
    assert_eq!(place(found), "unknown-item data/loot_tables.json:5");
    assert_eq!([&found["column"], &found["end_column"]], [16, 27]);
    pack.run("check").exits(1).prints("data/loot_tables.json:5:16").prints("did you mean \"wheat_seed\"?");
}

#[test]
fn columns_count_characters() {
    let report = Pack::with_data(r#"{"comment": "四叶草", "itemz": []}"#).failure("check");
    assert_eq!(report["diagnostics"][0]["column"], 20);
}

#[test]
fn a_column_in_a_formula_counts_the_escapes_before_it() {
    let line = r#""when": "owned(\"gem\") > lcuk"}"#;
    let report = Pack::with_chest(&format!("{{\"item\": \"gem\",\n{line}")).failure("check");
    assert_eq!(place(&report["diagnostics"][0]), "unknown-name data/loot.json:2");
    assert_eq!(report["diagnostics"][0]["column"], line.find("lcuk").unwrap() + 1);
}

fn with_three_faulty_files() -> Pack {
    Pack::with_chest(r#"{"rows": [{"item": "gem", "wieght": 2}, {"script": "purse"}]}"#)
        .with("data/recipes.json", r#"{"recipes": [{"output": "gem", "ingredients": {"coal": 8},}]}"#)
        .with("scripts/rules.rhai", r#"fn purse(ctx) { drop("coal", betwen(1, 2)); }"#)
}

#[test]
fn one_run_reports_the_faults_of_every_file() {
    assert_eq!(
        codes(&with_three_faulty_files().failure("check")),
        ["unknown-key", "syntax", "unknown-function"]
    );
}

#[test]
fn given_a_file_it_reports_on_that_file() {
    let pack = with_three_faulty_files().with("notes.txt", "to do");
    assert_eq!(codes(&pack.failure("check scripts/rules.rhai")), ["unknown-function"]);
    pack.run("check data/items.json").succeeds().notes("other files of the pack have 3 errors");
    pack.run("check notes.txt").exits(2).notes("not a file that its pack loads");
}

#[test]
fn it_finds_the_pack_around_the_current_folder() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#).with("data/deep/er/none.json", "{}");
    Run::of(command(&pack.path("data/deep/er"), "odds chest")).succeeds().prints("gem 100%");
}

#[test]
fn without_a_data_folder_the_files_beside_the_manifest_are_the_data() {
    let pack = Pack::empty()
        .with("pack.json", "{}")
        .with("loot.json", r#"{"items": [{"id": "gem"}], "loot_tables": {"chest": {"item": "gem"}}}"#);
    pack.run("check").succeeds().prints("No faults in 1 item, 1 table, 0 recipes.");
}

#[test]
fn warnings_fail_only_when_denied_and_advice_never() {
    let warned = Pack::copy_of("tests/cases/row-behind-a-catch-all");
    warned.run("check").succeeds().prints("warning[unreachable-row]");
    warned.run("check --deny-warnings").exits(1);
    Pack::with_chest(r#"{"item": "gem"}"#).run("check --deny-warnings").succeeds().prints("[unused-item]");
}

#[test]
fn many_diagnostics_are_capped_with_a_count_of_the_rest() {
    let rows: Vec<_> = (0..250).map(|n| format!(r#"{{"item": "missing_{n}"}}"#)).collect();
    let pack = Pack::with_chest(&format!(r#"{{"rows": [{}]}}"#, rows.join(",\n")));
    for (flags, shown) in [("", 100), ("--max-diagnostics 7", 7), ("--max-diagnostics 0", 250)] {
        let report = pack.failure(&format!("check {flags}"));
        assert_eq!(list(&report["diagnostics"]).len(), shown);
        assert_eq!(report["omitted"], 250 - shown);
    }
    let run = pack.run("check").exits(1).prints("and 150 more").prints("250 errors");
    assert_eq!(run.stdout.matches("error[unknown-item]").count(), 100);
    pack.run("check --format github").exits(1).prints("::notice::150 more");
    assert_eq!(pack.run("check --format sarif").json()["runs"][0]["properties"]["omitted"], 150);
}

#[test]
fn a_failure_at_other_inputs_comes_with_a_command_that_shows_it() {
    let pack = Pack::copy_of("tests/packs/fails-off-default");
    let report = pack.json("check");
    let found = list(&report["diagnostics"]).iter().filter(|found| found["severity"] == "warning");
    let found: Vec<_> = found.collect();
    assert_eq!(
        found.iter().map(|found| place(found)).collect::<Vec<_>>(),
        ["failing-formula data/d.json:1", "failing-formula scripts/s.rhai:1"]
    );
    for warning in found {
        // 10 × (1 + 0.15 × 1)
        assert!(text(&warning["message"]).starts_with("with luck = 1,"), "{warning}");
        assert!(text(&warning["message"]).contains("11.5"), "{warning}");
        let (_, arguments) = text(&warning["help"]).split_once("run: lootsmith ").expect("it has a command");
        assert_eq!(pack.run(&format!("{arguments} --format json")).json()["failure"], 1.0);
    }
}
