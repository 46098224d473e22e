//! A roll explained line by line.

use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::{number, significant};

use crate::dice::fraction;
use crate::model::{Instance, Model, TableId};
use crate::player::{ActiveStatus, luck};

/// Past this many lines a trace stops growing, and says so.
const LINE_LIMIT: usize = 20_000;

#[derive(Default)]
pub struct Trace {
    pub lines: Vec<Line>,
    /// The depth of the next line.
    pub(super) depth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub depth: usize,
    pub kind: Kind,
    pub text: String,
    pub origin: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Luck,
    Table,
    Closed,
    Open,
    Weight,
    Draw,
    Script,
    Print,
    Drop,
    Note,
}

impl Kind {
    /// The name for programs. These names are promised, and must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Luck => "luck",
            Self::Table => "table",
            Self::Closed => "closed",
            Self::Open => "open",
            Self::Weight => "weight",
            Self::Draw => "draw",
            Self::Script => "script",
            Self::Print => "print",
            Self::Drop => "drop",
            Self::Note => "note",
        }
    }
}

impl serde::Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Trace {
    pub(crate) fn push(&mut self, kind: Kind, origin: Option<Span>, text: impl FnOnce() -> String) {
        if self.lines.len() < LINE_LIMIT {
            self.lines.push(Line { depth: self.depth, kind, text: text(), origin });
        } else if self.lines.len() == LINE_LIMIT {
            let text = "the rest of this event is too long to trace".to_owned();
            self.lines.push(Line { depth: 0, kind: Kind::Note, text, origin: None });
        }
    }

    /// The first lines of an event: its luck, and what each active status adds.
    pub(super) fn explain_luck(
        &mut self,
        model: &Model,
        table: TableId,
        input: f64,
        statuses: &[ActiveStatus],
    ) {
        let luck = luck(model, input, statuses, Some(table));
        self.push(Kind::Luck, None, || {
            if input == luck {
                format!("luck {luck}")
            } else {
                format!("luck {luck}, of which {input} is the input")
            }
        });
        for &ActiveStatus { id, stacks } in statuses {
            let name = model.statuses.name(id);
            let status = &model.statuses[id];
            let added = status.luck * stacks as f64;
            self.push(Kind::Luck, Some(status.origin), || {
                if !status.applies_to(table) {
                    format!("status {name} does not apply to this event")
                } else if added == 0.0 {
                    format!("status {name} is active")
                } else {
                    format!("status {name} × {stacks} adds {} luck", number(added))
                }
            });
        }
    }
}

/// For example, `sword[damage=14] × 1`.
pub(super) fn describe_stack(model: &Model, stack: &Instance) -> String {
    format!("{}{} × {}", model.items.name(stack.item), stack.properties.describe(model), stack.count)
}

/// How a trace mentions a draw: `, drew 0.1234`, or nothing if no draw was taken.
pub fn describe_draw(draw: Option<u64>) -> String {
    match draw {
        Some(draw) => format!(", drew {}", significant(fraction(draw), 4)),
        None => String::new(),
    }
}
