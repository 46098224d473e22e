//! One run of the binary, to its end.

use std::fmt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// `arguments` is split at white space, except inside 'single quotes'.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lootsmith"));
    for (index, part) in arguments.split('\'').enumerate() {
        if index % 2 == 0 {
            command.args(part.split_whitespace());
        } else {
            command.arg(part);
        }
    }
    command.current_dir(folder);
    command
}

pub struct Run {
    command: String,
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(mut command: Command) -> Self {
        let output = command.output().expect("the binary starts");
        Self {
            command: format!("{:?}", command.get_args().collect::<Vec<_>>()),
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("the output is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("the notes are UTF-8"),
        }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self}");
        self
    }

    /// Standard output holds this text. Runs of spaces count as one, so column widths do not matter.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(!text.trim().is_empty(), "every output holds the empty text");
        assert!(
            collapse_spaces(&self.stdout).contains(&collapse_spaces(text)),
            "expected {text:?} in the output of {self}"
        );
        self
    }

    /// Standard error holds this text.
    #[track_caller]
    pub fn notes(self, text: &str) -> Self {
        assert!(!text.is_empty(), "every note holds the empty text");
        assert!(self.stderr.contains(text), "expected {text:?} in the notes of {self}");
        self
    }

    /// All of standard output, as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in the output of {self}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { command, status, stdout, stderr } = self;
        write!(out, "lootsmith {command}, status {status:?}\n--- stdout\n{stdout}--- stderr\n{stderr}")
    }
}

fn collapse_spaces(text: &str) -> String {
    text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
