//! Caveats as they appear in JSON.

use lootsmith_core::odds::caveats::Caveat;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CaveatMessage {
    pub kind: &'static str,
    pub message: String,
}

impl From<&Caveat> for CaveatMessage {
    fn from(caveat: &Caveat) -> Self {
        Self { kind: caveat.kind(), message: caveat.to_string() }
    }
}

pub fn caveat_messages(caveats: &[Caveat]) -> Vec<CaveatMessage> {
    caveats.iter().map(CaveatMessage::from).collect()
}
