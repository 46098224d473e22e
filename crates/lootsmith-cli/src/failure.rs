//! Why a command ends without success, and the exit status that says so.

use std::io;
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The pack has errors, or a test or script failed. That has been printed.
    Reported,
    /// The same kind of failure, with a message that has not been printed yet.
    Fault(String),
    /// Wrong usage, or a path that cannot be read or written.
    Usage(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    /// For a command whose exit status is a verdict. A reader that stops early must not change that status.
    pub fn ignore_broken_pipe(printed: Outcome) -> Outcome {
        match printed {
            Err(failure) if failure.is_broken_pipe() => Ok(()),
            other => other,
        }
    }

    /// What is left to tell the user.
    pub fn message(&self) -> Option<String> {
        match self {
            Self::Reported => None,
            Self::Fault(message) | Self::Usage(message) => Some(message.clone()),
            Self::Output(_) if self.is_broken_pipe() => None,
            Self::Output(error) => Some(format!("cannot write the output: {error}")),
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Output(_) if self.is_broken_pipe() => ExitCode::SUCCESS,
            Self::Reported | Self::Fault(_) => ExitCode::from(1),
            Self::Usage(_) | Self::Output(_) => ExitCode::from(2),
        }
    }

    /// Whether the reader stopped early, as `head` does. That is not an error.
    fn is_broken_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<lootsmith_load::ReadError> for Failure {
    fn from(error: lootsmith_load::ReadError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<lootsmith_world::Error> for Failure {
    fn from(error: lootsmith_world::Error) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<lootsmith_core::odds::Unanswerable> for Failure {
    fn from(error: lootsmith_core::odds::Unanswerable) -> Self {
        Self::Fault(format!("{error}; ask about fewer events, or about a smaller table"))
    }
}
