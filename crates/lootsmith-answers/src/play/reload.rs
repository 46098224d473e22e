//! What happened when the pack's files changed during a game.

use std::sync::Arc;

use lootsmith_load::Loaded;
use serde::Serialize;

use crate::check::DiagnosticList;

#[derive(Serialize)]
pub struct Reload {
    #[serde(flatten)]
    pub diagnostics: DiagnosticList,
    /// Why the files could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub event: ReloadEvent,
    /// The version that is played from here on.
    pub version: String,
    /// The pack that was rejected for its errors.
    #[serde(skip)]
    pub rejected_pack: Option<Arc<Loaded>>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ReloadEvent {
    Loaded,
    Rejected,
}

impl Reload {
    pub fn loaded(pack: &Loaded) -> Self {
        Self {
            diagnostics: DiagnosticList::new(&pack.diagnostics, &pack.sources),
            error: None,
            event: ReloadEvent::Loaded,
            version: pack.version().to_owned(),
            rejected_pack: None,
        }
    }

    pub fn rejected(rejected: Arc<Loaded>, kept: &Loaded) -> Self {
        Self {
            diagnostics: DiagnosticList::new(&rejected.diagnostics, &rejected.sources),
            error: None,
            event: ReloadEvent::Rejected,
            version: kept.version().to_owned(),
            rejected_pack: Some(rejected),
        }
    }

    pub fn unreadable(reason: String, kept: &Loaded) -> Self {
        Self {
            diagnostics: DiagnosticList::default(),
            error: Some(reason),
            event: ReloadEvent::Rejected,
            version: kept.version().to_owned(),
            rejected_pack: None,
        }
    }
}
