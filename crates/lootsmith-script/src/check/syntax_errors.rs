//! Turns Rhai's syntax errors into diagnostics that say what to do.

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use rhai::{LexError, ParseErrorType};

use crate::sandbox::engine::DISABLED_KEYWORDS;

/// Rhai's messages may quote any amount of a script's text.
pub(crate) const MAX_MESSAGE_CHARACTERS: usize = 300;

pub(crate) fn to_diagnostic(error: &ParseErrorType, span: Span) -> Diagnostic {
    let syntax = |message: String, help: &str| Diagnostic::error(Code::Syntax, span, message).help(help);
    match error {
        ParseErrorType::Reserved(word)
        | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _) | LexError::UnexpectedInput(word))
            if DISABLED_KEYWORDS.contains(&word.trim_matches('\'')) =>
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
        other => syntax(as_message(&other.to_string()), "correct the Rhai syntax here"),
    }
}

/// One of Rhai's messages in the style of ours: short, and starting in lower case.
pub(crate) fn as_message(text: &str) -> String {
    let mut characters = text.chars().take(MAX_MESSAGE_CHARACTERS);
    match characters.next() {
        Some(first) => first.to_lowercase().chain(characters).collect(),
        None => String::new(),
    }
}
