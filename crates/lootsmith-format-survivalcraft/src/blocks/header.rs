//! The faults in the first line of a CSV that make all its rows useless.

use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::Text;

use super::columns;
use crate::context::Context;
use crate::syntax::{self, Line};

/// Each column is looked up in the game's header.
const MOST_COLUMNS: usize = 1_000;

/// The header and the rows. There are none after such a fault.
pub(super) fn usable_lines<'a>(text: &'a Text, context: &mut Context) -> Vec<Line<'a>> {
    let lines = syntax::lines(text);
    match lines.split_first().and_then(|(header, rows)| header_fault(header, rows)) {
        Some(fault) => {
            context.report(fault);
            Vec::new()
        }
        None => lines,
    }
}

fn header_fault(header: &Line<'_>, rows: &[Line<'_>]) -> Option<Diagnostic> {
    let first = header.cells[0];
    let error =
        |message: &str, help: &str| Some(Diagnostic::error(Code::Syntax, first.span, message).help(help));
    if header.cells.iter().any(|cell| cell.text.contains('\r')) {
        return error(
            "the lines of this file end with a carriage return alone; the game reads it as one line, and finds no row",
            "save it with the line ends of Windows or Unix",
        );
    }
    if header.cells.len() > MOST_COLUMNS {
        let message = format!("this file has more than {MOST_COLUMNS} columns");
        return Some(Diagnostic::error(Code::Limit, first.span, message).help("remove the empty ones"));
    }
    let names_a_column = |line: &Line<'_>| line.cells.iter().any(|cell| columns::is_name(cell.text));
    if !names_a_column(header) && rows.iter().take(5).any(names_a_column) {
        return error(
            "the game takes this line as the header, and so loses this file",
            "remove the lines above the header",
        );
    }
    if !names_a_column(header) && header.cells.len() > 1 && first.text.ends_with("Block") {
        return error(
            "the game takes this row as the header, and so loses this file",
            "add a first line with the names of the columns",
        );
    }
    if header.cells.len() > 1 {
        return None;
    }
    let separator = [(',', "commas"), ('\t', "tabs"), ('；', "full-width semicolons"), ('|', "bars")]
        .into_iter()
        .find(|(separator, _)| {
            first.text.split(*separator).any(|name| columns::is_name(name.trim_matches(['"', ' '])))
        });
    match separator {
        Some((_, name)) => error(
            &format!(
                "the cells of this file are separated by {name}; the game takes each row for an unknown class, and skips it"
            ),
            "save it with \";\" between the cells",
        ),
        None => {
            let message = "the game reads every .csv as blocks, but this one has no column for them";
            let help = "separate its cells with \";\", or keep it out of the mod";
            Some(Diagnostic::warning(Code::StrayFile, first.span, message).help(help))
        }
    }
}
