//! Carries out the steps of one file in `answers/`, and compares each output with the recorded one.

use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::compare::{self, Comparison};
use super::corrections::corrected;
use super::folder::{Folder, answers};
use super::process::{Output, Process};

/// How much of a wrong output a failure shows.
const SHOWN_CHARACTERS: usize = 3000;

pub fn run(name: &str) {
    let mut runner = Runner { process: None, port: None, folder: Folder::with_packs() };
    let mut failures = Vec::new();
    for step in answers(name).into_iter().map(corrected) {
        let (action, argument) = first_field(&step);
        let output = runner.perform(action, argument, &step);
        if let Err(difference) = check(&step, &output) {
            let shown: String = output.text.chars().take(SHOWN_CHARACTERS).collect();
            failures.push(format!("{action} {argument}\n  {difference}\n{shown}\n{}", output.stderr));
        }
    }
    assert!(failures.is_empty(), "answers/{name}.json no longer holds:\n\n{}", failures.join("\n"));
}

struct Runner {
    /// It comes before the folder, so that it ends before the folder is removed.
    process: Option<Process>,
    port: Option<u16>,
    folder: Folder,
}

impl Runner {
    fn perform(&mut self, action: &str, argument: &Value, step: &Value) -> Output {
        match action {
            "run" => return Output::of_run(self.folder.command(text(argument))),
            "send" => {
                self.process().send(text(argument));
                return Output::of_text(self.process().line());
            }
            "read" => return Output::of_text(self.process().line()),
            "finish" => return self.process().finish(),
            "get" => return Output::of_request(self.port.expect("a server runs"), text(argument)),
            "file" => return Output::of_text(self.folder.read(text(argument))),
            "start" => self.process = Some(Process::start(self.folder.command(text(argument)))),
            "serve" => self.port = Some(announced_port(&self.process().line())),
            "write" => {
                let content = texts(&step["lines"]).join("\n") + "\n";
                self.folder.save(text(argument), content.as_bytes());
            }
            "edit" => {
                let content =
                    self.folder.read(text(argument)).replace(text(&step["old"]), text(&step["new"]));
                self.folder.save(text(argument), content.as_bytes());
            }
            "zip" => self.folder.zip(text(argument)),
            // On a slow machine, `play` looks for a save only once a second.
            "pause_seconds" => thread::sleep(Duration::from_secs(argument.as_u64().expect("whole seconds"))),
            _ => panic!("no step is called {action}"),
        }
        Output::default()
    }

    fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("a command was started")
    }
}

fn check(step: &Value, output: &Output) -> Comparison {
    if let Some(status) = step.get("status")
        && *status != Value::from(output.status)
    {
        return Err(format!("the status {status} became {:?}", output.status));
    }
    if let Some(released) = step.get("json") {
        let actual = serde_json::from_str(&output.text).map_err(|error| format!("not JSON: {error}"))?;
        compare::json(released, &actual)?;
    }
    if let Some(released) = step.get("text") {
        compare::json(released, &output.text.as_str().into())?;
    }
    if let Some(released) = step.get("csv") {
        compare::csv(&texts(released), &output.text)?;
    }
    if let Some(released) = step.get("annotations") {
        // A line is `::LEVEL PLACE::MESSAGE`, and the message is prose.
        let places: Value = output.text.lines().filter_map(|line| line.split("::").nth(1)).collect();
        compare::json(released, &places)?;
    }
    if let Some(released) = step.get("words") {
        let words: Vec<&str> =
            output.text.split(|next: char| !next.is_alphanumeric() && next != '-').collect();
        if let Some(missing) = texts(released).into_iter().find(|word| !words.contains(word)) {
            return Err(format!("{missing} is gone"));
        }
    }
    Ok(())
}

fn announced_port(line: &str) -> u16 {
    let announcement: Value = serde_json::from_str(line).expect("the announcement is JSON");
    let rest = text(&announcement["url"]).strip_prefix("http://127.0.0.1:").expect("a loopback address");
    rest.strip_suffix('/').and_then(|port| port.parse().ok()).expect("a port")
}

/// The first field of a step names its action.
fn first_field(step: &Value) -> (&str, &Value) {
    let (key, value) = step.as_object().and_then(|fields| fields.iter().next()).expect("a step has a field");
    (key, value)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

pub fn texts(value: &Value) -> Vec<&str> {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}")).iter().map(text).collect()
}
