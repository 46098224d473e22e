//! Numbers that are written in a call of a host function, and that it cannot take.

use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use rhai::Stmt;

use crate::positions::Locate;
use crate::read::tree::{NamedCall, number_literal, walk};

pub(crate) fn check(statements: &[Stmt], locate: Locate<'_>, diagnostics: &mut Vec<Diagnostic>) {
    walk(statements, &mut |path| {
        if let Some(call) = NamedCall::at(path)
            && let Some(diagnostic) = check_call(&call, locate)
        {
            diagnostics.push(diagnostic);
        }
    });
}

fn check_call(call: &NamedCall<'_>, locate: Locate<'_>) -> Option<Diagnostic> {
    let first_number = number_literal(call.arguments.first()?);
    // The properties of a drop come after its count.
    let last = if call.name == "drop" { call.arguments.get(1)? } else { call.arguments.last()? };
    let last_number = number_literal(last)?;
    match call.name {
        "chance" | "binomial" => check_chance(last_number, locate(last.start_position())),
        "between" => check_range(first_number?, last_number, locate(call.position)),
        // A number in place of the item is reported as a wrong type.
        "drop" if first_number.is_none() => check_count(last_number, locate(last.start_position())),
        _ => None,
    }
}

fn check_chance(p: f64, span: Span) -> Option<Diagnostic> {
    if (0.0..=1.0).contains(&p) {
        return None;
    }
    let help = if p > 0.0 {
        format!("for {p} percent, write {}", significant(p / 100.0, 12))
    } else {
        "write a fraction such as 0.25".to_owned()
    };
    let message = format!("a chance must lie between 0 and 1, not {p}");
    Some(Diagnostic::error(Code::OutOfRange, span, message).help(help))
}

fn check_range(min: f64, max: f64, span: Span) -> Option<Diagnostic> {
    if min <= max {
        return None;
    }
    let message = format!("between({min}, {max}) has its limits the wrong way round");
    Some(Diagnostic::error(Code::ReversedRange, span, message).help(format!("write between({max}, {min})")))
}

fn check_count(count: f64, span: Span) -> Option<Diagnostic> {
    if count < 0.0 {
        let message = format!("a count cannot be negative, as {count} is");
        Some(Diagnostic::error(Code::OutOfRange, span, message).help("a script can only give, not take"))
    } else if count.fract() != 0.0 {
        let message = format!("a count must be a whole number, not {count}");
        Some(
            Diagnostic::error(Code::WrongType, span, message)
                .help("for a drop that comes only sometimes, use chance(…)"),
        )
    } else {
        None
    }
}
