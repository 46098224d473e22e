//! Why a command ends without success, and the exit status that says so.

use std::io;
use std::process::ExitCode;

use crate::output::note;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The pack has errors, or a test or script failed. That has been printed.
    Reported,
    /// The same kind of fault, still to be printed.
    Fault(String),
    /// Wrong usage, or a path that cannot be read or written.
    Usage(String),
    Output(io::Error),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            // The reader has seen enough, as `head` does.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Reported => return ExitCode::from(1),
            Self::Fault(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::Output(error) => (format!("cannot write the output: {error}"), 2),
        };
        note(format!("error: {message}"));
        ExitCode::from(status)
    }

    pub fn unless(succeeded: bool) -> Outcome {
        if succeeded { Ok(()) } else { Err(Self::Reported) }
    }

    /// As [`Self::unless`], once a report is printed. A reader who leaves early does not change the verdict.
    pub fn verdict(printed: Outcome, succeeded: bool) -> Outcome {
        match printed {
            Err(Self::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Self::unless(succeeded),
            printed => printed.and(Self::unless(succeeded)),
        }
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
