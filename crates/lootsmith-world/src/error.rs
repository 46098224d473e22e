//! Why a world cannot be read or written.

use std::fmt;

use rusqlite::ErrorCode;

#[derive(Debug)]
pub struct Error {
    /// The name of the file.
    world: String,
    cause: Cause,
}

/// An error without the name of its file.
#[derive(Debug)]
pub(crate) enum Cause {
    Missing,
    NotAWorld,
    NewerFormat {
        found: i64,
        supported: i64,
    },
    Damaged(String),
    NoSuchEvent(u64),
    /// Why the packs of the world refuse a pattern.
    Pattern(String),
    Io(std::io::Error),
    Sqlite(rusqlite::Error),
}

impl Error {
    pub(crate) fn new(world: &str, cause: Cause) -> Self {
        Self { world: world.to_owned(), cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let world = &self.world;
        match &self.cause {
            Cause::Missing => write!(out, "cannot read {world}: it does not exist"),
            Cause::NotAWorld => {
                write!(out, "{world} is damaged or is not a Lootsmith world; it was left untouched")
            }
            Cause::NewerFormat { found, supported } => write!(
                out,
                "{world} is from a newer Lootsmith (format version {found}, and this one reads {supported}); \
                 it was left untouched"
            ),
            Cause::Damaged(detail) => write!(
                out,
                "{world} is damaged ({detail}); it was left untouched, so restore it from a backup"
            ),
            Cause::NoSuchEvent(number) => write!(out, "{world} has no event {number}"),
            Cause::Pattern(problem) => write!(out, "in {world}, {problem}"),
            Cause::Io(error) => write!(out, "cannot read {world}: {error}"),
            Cause::Sqlite(error) => match error.sqlite_error_code() {
                Some(ErrorCode::DiskFull) => {
                    write!(out, "cannot save to {world}: the disk is full; nothing was changed")
                }
                Some(ErrorCode::DatabaseBusy) => {
                    write!(out, "another process keeps {world} locked; nothing was changed")
                }
                _ => write!(out, "cannot use {world}: {error}; nothing was changed"),
            },
        }
    }
}

impl std::error::Error for Error {}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotAWorld,
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}

impl From<serde_json::Error> for Cause {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(format!("a saved record cannot be read: {error}"))
    }
}
