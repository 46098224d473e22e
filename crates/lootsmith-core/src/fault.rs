use crate::Origin;

/// Why an event failed. A failed event drops nothing and changes no state.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub origin: Origin,
}

impl Fault {
    pub fn new(code: &'static str, origin: Origin, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { code, message: message.into(), help: None, origin })
    }

    pub fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn table_cycle(origin: Origin, table: &str) -> Box<Self> {
        Self::new(
            "table-cycle",
            origin,
            format!("this rolls \"{table}\" while that table is still being rolled"),
        )
        .help("roll another table here, or use \"repeat_chance\" on the row to roll it again")
    }

    pub(crate) fn too_deep(origin: Origin) -> Box<Self> {
        let limit = crate::limits::ROW_DEPTH;
        Self::new("limit", origin, format!("rows and tables are nested more than {limit} deep here"))
            .help("shorten the chain of tables that roll each other")
    }
}
