//! A new user's first commands, exit statuses and pipes.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Pack, assert_exact, codes, command, lootsmith};

#[test]
fn init_writes_a_pack_that_works() {
    let pack = Pack::empty();
    pack.run("init .").succeeds().prints("lootsmith odds chest");
    pack.run("check --deny-warnings").succeeds().prints("No faults");
    pack.run("test").succeeds().prints("1 of 1");
    assert_exact(&pack.json("odds chest")["items"]["coin"]["mean"], 0.6 * (0.1 * 50.0 + 0.9 * 3.5));
    assert_eq!(pack.bytes("schemas/data.schema.json"), lootsmith("schema").succeeds().stdout.as_bytes());
}

#[test]
fn init_overwrites_nothing() {
    let taken = Pack::empty().with("scripts/rules.rhai", "mine");
    taken.run("init .").exits(2).notes("already exists");
    assert!(taken.bytes("scripts/rules.rhai") == b"mine" && !taken.path("pack.json").exists());
    let project = Pack::empty().with(".vscode/settings.json", "mine");
    project.run("init .").succeeds();
    assert_eq!(project.bytes(".vscode/settings.json"), b"mine");
}

#[test]
fn help_version_and_completions_are_printed() {
    lootsmith("--help").succeeds().prints("lootsmith init");
    lootsmith("--help").succeeds().prints("Ask for odds:\n  list ");
    lootsmith("--version").succeeds().prints(env!("CARGO_PKG_VERSION"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        lootsmith(&format!("completions {shell}")).succeeds().prints("deny-warnings");
    }
}

#[test]
fn a_number_of_events_may_be_grouped_or_have_an_exponent() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    for count in ["12000", "12,000", "12_000", "1.2e4"] {
        assert_eq!(pack.json(&format!("simulate chest -n {count} --seed 1"))["events"], 12_000);
    }
}

#[test]
fn wrong_usage_is_status_2_with_a_note_and_no_output() {
    let pack = Pack::with_data(
        r#"{"inputs": {"level": {"type": "int", "min": 0, "max": 10}}, "values": {"base": 1},
            "loot_tables": {"chest": {"item": "gem"}}}"#,
    );
    for (arguments, note) in [
        ("", "Usage"),
        ("rol chest", "roll"),
        ("check nowhere", "does not exist"),
        ("watch nowhere", "does not exist"),
        ("diff . nowhere", "does not exist"),
        ("roll chset", "did you mean \"chest\"?"),
        ("why gme", "did you mean \"gem\"?"),
        ("roll chest -n 0", "whole number"),
        ("roll chest -n 1,5", "whole number"),
        ("roll chest --luck NaN", "luck"),
        ("roll chest --set levle=1", "did you mean \"level\"?"),
        ("roll chest --set level=11", "10"),
        ("roll chest --set level=1.5", "whole"),
        ("roll chest --set base=2", "not an input"),
        ("roll chest --status lucky", "status"),
        ("roll chest --owned gem=-1", "ITEM=N"),
        ("roll chest --pity gem=1", "pity"),
        ("roll chest --at tomorrow", "--at"),
        ("simulate chest --threads 0", "--threads"),
        ("odds chest --within 2 --long-run", "cannot be used with"),
        ("odds --item gem", "needs a table"),
        ("odds --long-run", "needs a table"),
        ("odds data", "write --pack data"),
        ("watch --set levle=1", "did you mean \"level\"?"),
    ] {
        let run = pack.run(arguments).exits(2).notes(note);
        assert_eq!(run.stdout, "", "{run}");
    }
}

#[test]
fn every_command_prints_what_check_would_for_a_pack_with_errors() {
    let pack = Pack::with_chest(r#"{"item": "gme"}"#);
    let report = pack.failure("check");
    assert_eq!(codes(&report), ["unknown-item"]);
    for command in ["roll chest", "simulate chest", "odds chest", "why gem", "diff . .", "test"] {
        assert_eq!(pack.failure(command), report, "{command}");
        pack.run(command).exits(1).prints("error[unknown-item]");
    }
}

/// Reads one byte and closes the pipe, as `head` does. The run must end with this status and no notes.
#[track_caller]
fn assert_quiet_after_closed_pipe(pack: &Pack, arguments: &str, status: i32) {
    let mut command = command(&pack.folder(), arguments);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("the binary starts");
    child.stdout.take().expect("the output is piped").read_exact(&mut [0]).expect("it prints something");
    let output = child.wait_with_output().expect("it ends");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.status.code(), Some(status));
}

#[test]
fn a_closed_pipe_ends_a_long_run_quietly() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    for format in ["human", "json"] {
        assert_quiet_after_closed_pipe(&pack, &format!("roll chest -n 1e12 --format {format}"), 0);
    }
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_success() {
    // Each prints far more than a pipe holds.
    let long = "x".repeat(1000);
    let many = |entry: &str| vec![entry; 500].join(",\n");
    let errors = Pack::with_chest(&format!(r#"{{"rows": [{}]}}"#, many(r#"{"item": "gem", "wieght": 1}"#)));
    assert_quiet_after_closed_pipe(&errors, "check --max-diagnostics 0", 1);
    let test = format!(r#"{{"name": "{long}", "table": "chest", "item": "gem", "mean": 2}}"#);
    let failing = Pack::with_chest(r#"{"item": "gem"}"#)
        .with("data/tests.json", format!(r#"{{"tests": [{}]}}"#, many(&test)));
    assert_quiet_after_closed_pipe(&failing, "test", 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let mut command = command(crate::support::root(), "schema");
    command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap());
    crate::support::Run::of(command).exits(2).notes("cannot write the output");
}
