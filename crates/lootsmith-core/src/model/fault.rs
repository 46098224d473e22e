//! The error of an event that cannot be rolled.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Span};

use super::limits::ROW_DEPTH;

/// Why an event failed. A failed event drops nothing, and changes nothing but the event number.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: Code,
    pub message: String,
    pub help: Option<Help>,
    pub origin: Span,
}

impl From<&Fault> for Diagnostic {
    fn from(fault: &Fault) -> Self {
        Self { help: fault.help.clone(), ..Self::error(fault.code, fault.origin, fault.message.clone()) }
    }
}

impl Fault {
    pub fn new(code: Code, origin: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { code, message: message.into(), help: None, origin })
    }

    pub fn help(mut self: Box<Self>, help: impl Into<Help>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    pub fn table_cycle(origin: Span, table: &str) -> Box<Self> {
        let message = format!("this rolls \"{table}\" while that table is still being rolled");
        Self::new(Code::TableCycle, origin, message)
            .help("roll another table here, or use \"repeat_chance\" on the row to roll it again")
    }

    pub(crate) fn too_deep(origin: Span) -> Box<Self> {
        let message = format!("rows and tables are nested more than {ROW_DEPTH} deep here");
        Self::new(Code::Limit, origin, message).help("shorten the chain of tables that roll each other")
    }
}
