//! Rhai's errors in words that say what to do.

use lootsmith_core::Fault;
use lootsmith_core::model::limits;
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use rhai::{EvalAltResult as Error, LexError, ParseErrorType, Position};

use crate::engine::{ARRAY_LENGTH, CALL_DEPTH, STRING_BYTES};
use crate::session::{Session, Stop, TIME_LIMIT};

pub(crate) fn syntax(error: &ParseErrorType, span: Span) -> Diagnostic {
    let syntax = |message: String, help: &str| Diagnostic::error(Code::Syntax, span, message).help(help);
    let banned =
        |word: &str| matches!(word.trim_matches('\''), "eval" | "import" | "export" | "Fn" | "curry");
    match error {
        ParseErrorType::Reserved(word)
        | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _) | LexError::UnexpectedInput(word))
            if banned(word) =>
        {
            syntax(
                format!("\"{word}\" is not available in pack scripts"),
                "call the function directly: all of a pack's scripts share one namespace",
            )
        }
        ParseErrorType::Reserved(word) => syntax(
            format!("{} is a reserved word in Rhai", quoted(word)),
            "choose another name; a function starts with fn, and a variable with let",
        ),
        ParseErrorType::UnexpectedEOF => syntax(
            "the code ends too early".into(),
            "look for a bracket that is not closed, or an operator with nothing after it",
        ),
        ParseErrorType::MissingToken(token, purpose) => {
            syntax(format!("expected \"{token}\" {purpose}"), &format!("add \"{token}\" before this"))
        }
        ParseErrorType::FnDuplicatedDefinition(name, _) => {
            Diagnostic::error(Code::DuplicateId, span, format!("the function \"{name}\" is defined twice"))
                .help("rename or remove one of them")
        }
        ParseErrorType::ExprTooDeep
        | ParseErrorType::LiteralTooLarge(..)
        | ParseErrorType::BadInput(LexError::StringTooLong(_)) => {
            Diagnostic::error(Code::Limit, span, "this expression is too long or too deeply nested")
                .help("split it into variables or functions")
        }
        other => syntax(lower_first(&other.to_string()), "correct the Rhai syntax here"),
    }
}

pub(crate) fn runtime(error: Option<&Error>, session: &mut Session) -> Box<Fault> {
    let (mut error, mut position) = (error, Position::NONE);
    while let Some(outer) = error {
        position =
            Some(outer.position()).filter(|inner| session.lines.span(*inner).is_some()).unwrap_or(position);
        let Error::ErrorInFunctionCall(_, _, inner, _) = outer else { break };
        error = Some(inner);
    }
    let origin = session.lines.span(position).unwrap_or(session.origin);
    let endless = "look for a loop that never ends";
    match (session.stop.take(), error) {
        (Some(Stop::Fault(fault)), _) => fault,
        (Some(Stop::Time), _) => Fault::new(
            Code::Limit,
            origin,
            format!("this script ran for more than {} seconds", TIME_LIMIT.as_secs()),
        )
        .help(endless),
        (Some(Stop::Operations), _) | (None, None) => Fault::new(
            Code::Limit,
            origin,
            format!("this script took more than {} operations", grouped(limits::CALL_OPERATIONS)),
        )
        .help(endless),
        (None, Some(error)) => explain(error, origin),
    }
}

fn explain(error: &Error, origin: Span) -> Box<Fault> {
    let failure = |message: String| Fault::new(Code::ScriptError, origin, message);
    match error {
        Error::ErrorStackOverflow(_) => {
            Fault::new(Code::Limit, origin, format!("functions call each other more than {CALL_DEPTH} deep"))
                .help("look for a function that calls itself without end")
        }
        Error::ErrorDataTooLarge(..) => {
            Fault::new(Code::Limit, origin, "a string, array or map has grown too large here").help(format!(
                "a string may have {} bytes, and an array {} entries",
                grouped(STRING_BYTES as u64),
                grouped(ARRAY_LENGTH as u64)
            ))
        }
        Error::ErrorRuntime(value, _) => {
            failure(format!("the script failed: {}", value.to_string().chars().take(300).collect::<String>()))
        }
        Error::ErrorFunctionNotFound(signature, _) => {
            let signature = signature
                .replace("&str | ImmutableString | String", "text")
                .replace("i64", "int")
                .replace("f64", "float");
            failure(format!("nothing can do {signature}"))
                .help("check the types: to_int(x) and to_float(x) convert numbers")
        }
        Error::ErrorPropertyNotFound(name, _) => failure(format!("this map has no {}", quoted(name)))
            .help("a stack has \"item\" and \"count\"; in a map of your own, test first with \"key\" in map"),
        other => {
            let text = other.to_string();
            failure(lower_first(text.rsplit_once(" (line ").map_or(&text, |(text, _)| text)))
        }
    }
}

fn lower_first(text: &str) -> String {
    let mut characters = text.chars().take(300);
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
