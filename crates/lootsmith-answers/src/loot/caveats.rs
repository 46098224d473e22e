//! Caveats as they appear in JSON.

use lootsmith_core::odds::caveats::Caveat;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct CaveatMessage {
    pub kind: &'static str,
    pub message: String,
    /// The engine's form of this caveat.
    #[serde(skip)]
    pub typed: Caveat,
}

/// Two caveats that read the same are equal, even if they come from different places in the files.
impl PartialEq for CaveatMessage {
    fn eq(&self, other: &Self) -> bool {
        self.message == other.message
    }
}

impl From<&Caveat> for CaveatMessage {
    fn from(caveat: &Caveat) -> Self {
        Self { kind: caveat.kind(), message: caveat.to_string(), typed: caveat.clone() }
    }
}

/// A caveat in an answer that is about several tables.
#[derive(Clone, PartialEq, Serialize)]
pub struct TableCaveat {
    pub table: String,
    #[serde(flatten)]
    pub caveat: CaveatMessage,
}

pub fn caveat_messages(caveats: &[Caveat]) -> Vec<CaveatMessage> {
    caveats.iter().map(CaveatMessage::from).collect()
}
