//! The line of JSON that answers one command.

use lootsmith_core::player::Change;
use lootsmith_core::{Fault, Time};
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use super::change::PlayerChange;
use super::reload::Reload;
use super::timestamp::Timestamp;
use crate::check::locate_faults;

#[derive(Serialize)]
pub struct Reply<'a, T> {
    ok: bool,
    #[serde(flatten)]
    body: &'a T,
    /// Only the first reply after the pack's files changed has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    reload: Option<&'a Reload>,
}

/// The answer to `craft`, `give`, `take`, `grant` and `wait`.
#[derive(Serialize)]
pub struct ActionAnswer {
    pub time: Timestamp,
    pub changes: Vec<PlayerChange>,
}

/// Why a command was refused.
#[derive(Serialize)]
pub struct PlayError {
    pub error: String,
    /// The fault, with its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Located>,
    /// Only if a script or a formula failed.
    #[serde(skip)]
    pub fault: Option<Box<Fault>>,
}

impl<'a, T> Reply<'a, T> {
    pub fn success(answer: &'a T, reload: Option<&'a Reload>) -> Self {
        Self { ok: true, body: answer, reload }
    }
}

impl<'a> Reply<'a, PlayError> {
    pub fn failure(error: &'a PlayError, reload: Option<&'a Reload>) -> Self {
        Self { ok: false, body: error, reload }
    }
}

impl ActionAnswer {
    pub fn new(time: Time, changes: Vec<Change>) -> Self {
        Self { time: Timestamp(time), changes: changes.into_iter().map(PlayerChange::from).collect() }
    }
}

impl PlayError {
    pub fn from_fault(fault: Box<Fault>, sources: &Sources) -> Self {
        Self {
            error: format!("{}: {}", sources.place(fault.origin), fault.message),
            diagnostics: locate_faults([&*fault], sources),
            fault: Some(fault),
        }
    }
}

impl From<String> for PlayError {
    fn from(error: String) -> Self {
        Self { error, diagnostics: Vec::new(), fault: None }
    }
}
