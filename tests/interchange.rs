//! Output for other programs, and that text from a pack cannot control them.

use serde_json::json;

use crate::support::{Pack, lootsmith, nonempty_list, text, whole_number};

/// An error with a related place, and then a warning.
fn faulty() -> Pack {
    Pack::with_data(r#"{"loot_tables": {"chest": {"item": "gem", "allow": ["nonsense"]}}}"#)
        .with("data/宝 a,b.json", "{\"items\": [\n{\"id\": \"gem\"}]}")
}

#[test]
fn sarif_has_the_rules_results_and_places() {
    let log = faulty().run("check --format sarif").exits(1).json();
    let run = &log["runs"][0];
    assert_eq!([&log["version"], &run["tool"]["driver"]["name"]], ["2.1.0", "lootsmith"]);
    for result in nonempty_list(&run["results"]) {
        let rule = &run["tool"]["driver"]["rules"][whole_number(&result["ruleIndex"]) as usize];
        assert_eq!(text(&rule["id"]), text(&result["ruleId"]));
        assert!(text(&rule["help"]["text"]).contains("## Why"));
        assert!(result["message"]["text"].is_string());
    }
    let error = &run["results"][0];
    let warning = &run["results"][1];
    assert_eq!([&error["ruleId"], &error["level"], &warning["level"]], ["duplicate-id", "error", "warning"]);
    let place = json!({
        "artifactLocation": {"uri": "data/%E5%AE%9D%20a%2Cb.json"},
        "region": {"startLine": 2, "startColumn": 8, "endLine": 2, "endColumn": 13},
    });
    assert_eq!(error["locations"][0]["physicalLocation"], place);
    assert_eq!(
        error["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "data/items.json"
    );
}

#[test]
fn sarif_describes_each_rule_in_full_and_doubles_braces() {
    let pack = Pack::with_chest(r#"{"item": "gem", "{0}": 1}"#);
    let log = pack.run("check --format sarif").exits(1).json();
    let result = &log["runs"][0]["results"][0];
    assert!(text(&result["message"]["text"]).starts_with(r#""{{0}}" is not a key"#), "{result}");

    let rule = &log["runs"][0]["tool"]["driver"]["rules"][whole_number(&result["ruleIndex"]) as usize];
    let summary = "An object has a key that the pack format does not define in that place.";
    assert_eq!(rule["shortDescription"]["text"], summary);
    let full = text(&rule["fullDescription"]["text"]);
    assert!(
        full.starts_with(&format!("{summary} If a misspelt key")) && full.ends_with("therefore a warning."),
        "{full}"
    );
    for form in ["text", "markdown"] {
        assert!(text(&rule["help"][form]).contains(r#""items": [{{"id": "gem"}}]"#));
    }
}

#[test]
fn advice_takes_the_lowest_level_and_a_clean_pack_has_no_results() {
    let advised = Pack::with_chest(r#"{"item": "gem"}"#);
    assert_eq!(
        advised.run("check --format sarif").succeeds().json()["runs"][0]["results"][0]["level"],
        "note"
    );
    advised.run("check --format github").succeeds().prints("::notice file=data/items.json,");
    assert_eq!(
        lootsmith("check examples/gacha --format sarif").succeeds().json()["runs"][0]["results"],
        json!([])
    );
    assert_eq!(lootsmith("check examples/gacha --format github").succeeds().stdout, "");
}

#[test]
fn an_annotation_is_one_line_with_its_path_from_the_current_folder() {
    let run = faulty()
        .run("check --format github")
        .exits(1)
        .prints("::error file=data/宝 a%2Cb.json,line=2,col=8,endColumn=13,title=duplicate-id::")
        .prints("\n::warning file=data/loot.json,line=1,");
    assert_eq!(run.stdout.lines().count(), 2);
    lootsmith("check tests/cases/percent-as-number --format github")
        .prints("file=tests/cases/percent-as-number/data/loot_tables.json,")
        .prints("%0Ahelp:")
        .prints("25%25");
}

/// Clears the screen, sets the title, reverses the text, and starts lines with workflow commands.
const CONTROL_TEXT: &str = r"\u001b[2J\u009b2J\u001b]0;x\u0007\u202e\r::stop-commands::x\n::stop-commands::x";

#[track_caller]
fn assert_escaped(pack: &Pack, command: &str) {
    let run = pack.run(command);
    let printed = format!("{}{}", run.stdout, run.stderr).replace("\r\n", "\n");
    assert!(printed.contains("stop-commands"), "the text never came up in {run}");
    assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}', '\r']), "{run}");
    assert!(printed.lines().all(|line| !line.trim_start().starts_with("::stop-commands")), "{run}");
}

#[test]
fn text_in_a_diagnostic_cannot_control_a_terminal_or_a_workflow() {
    let escaped = Pack::with_chest(&format!(r#"{{"item": "gem", "{CONTROL_TEXT}": 1}}"#));
    let raw = Pack::with_chest("{\"item\": \"gem\", \"\u{1b}[2J\u{9b}\u{202e}::stop-commands::x\": 1,}");
    for command in [
        "check",
        "check --format json",
        "check --format sarif",
        "check --format github",
        "check --fix --dry-run",
    ] {
        assert_escaped(&escaped, command);
        assert_escaped(&raw, command);
    }
    let older_form = Pack::with_chest(r#"{"item": "gem", "x ##[error]y": 1}"#).run("check --format github");
    let older_form = older_form.exits(1).prints("error]y");
    assert!(!older_form.stdout.contains("##["), "{older_form}");
}

#[test]
fn names_and_what_a_script_prints_or_throws_are_escaped() {
    let pack = Pack::with_script(&format!(
        r#"fn chest(ctx) {{ print("{CONTROL_TEXT}"); if ctx.luck > 0 {{ throw "{CONTROL_TEXT}"; }} drop("gem"); }}"#
    ))
    .with("data/items.json", format!(r#"{{"items": [{{"id": "gem", "name": "{CONTROL_TEXT}"}}]}}"#))
    .with(
        "data/tests.json",
        format!(r#"{{"tests": [{{"name": "{CONTROL_TEXT}", "table": "chest", "item": "gem", "mean": 2}}]}}"#),
    );
    for command in [
        "roll chest --trace",
        "roll chest --trace --format json",
        "roll chest --luck 1",
        "simulate chest -n 10",
        "odds chest",
        "odds chest --format csv",
        "odds chest --luck 1 --format csv",
        "why gem",
        "test",
    ] {
        assert_escaped(&pack, command);
    }
}

#[cfg(unix)]
#[test]
fn the_name_of_a_file_is_escaped() {
    let pack = Pack::with_data("{}").with("data/\u{1b}[2J\n::stop-commands::x.json", r#"{"recipes": [],}"#);
    for command in ["check", "check --format github", "check --fix --dry-run"] {
        assert_escaped(&pack, command);
    }
}
