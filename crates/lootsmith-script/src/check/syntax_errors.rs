//! Turns Rhai's syntax errors into diagnostics that say what to do. None of Rhai's own sentences is shown.

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use rhai::{LexError, ParseErrorType};

use super::types::CodeKind;
use super::{floor_division, foreign_code};
use crate::positions::LocateBytes;
use crate::sandbox::engine::DISABLED_KEYWORDS;
use crate::sandbox::limits;

/// A script or a formula that does not compile.
pub(crate) struct Source<'a> {
    pub kind: CodeKind,
    pub text: &'a str,
    /// The text without its comments and strings.
    pub code: &'a str,
    pub locate_bytes: LocateBytes<'a>,
}

/// `span` is the place of the error, and `offset` the same place in the source's text.
pub(crate) fn explain(
    error: &ParseErrorType,
    span: Span,
    offset: usize,
    source: &Source<'_>,
) -> Vec<Diagnostic> {
    let habits = foreign_code::explain(offset, source);
    if !habits.is_empty() {
        return habits;
    }
    let diagnostic = to_diagnostic(error, span);
    match floor_division::help_for_error(source.text, source.code, offset) {
        Some(help) => vec![diagnostic.help(help)],
        None => vec![diagnostic],
    }
}

fn to_diagnostic(error: &ParseErrorType, span: Span) -> Diagnostic {
    use ParseErrorType as Error;

    let syntax = |message: &str, help: &str| Diagnostic::error(Code::Syntax, span, message).help(help);
    let twice = |noun: &str, name: &str| {
        syntax(&format!("the {noun} {} is given twice", quoted(name)), "rename or remove one of them")
    };
    match error {
        Error::Reserved(word)
        | Error::BadInput(LexError::ImproperSymbol(word, _) | LexError::UnexpectedInput(word))
            if DISABLED_KEYWORDS.contains(&word.trim_matches('\'')) =>
        {
            syntax(
                &format!("\"{word}\" is not available in pack scripts"),
                "call the function directly: all of a pack's scripts share one namespace",
            )
        }
        Error::Reserved(word) if rhai::is_valid_identifier(word) => syntax(
            &format!("{} is a reserved word in Rhai", quoted(word)),
            "choose another name; a function starts with fn, and a variable with let",
        ),
        Error::Reserved(symbol) | Error::UnknownOperator(symbol) => unexpected(symbol, span),
        Error::BadInput(error) => bad_input(error, span),
        Error::UnexpectedEOF => syntax(
            "the code ends too early",
            "look for a bracket that is not closed, or an operator with nothing after it",
        ),
        Error::MissingToken(token, _) => {
            syntax(&format!("expected \"{token}\" here"), &help_for_missing(token))
        }
        Error::MalformedIndexExpr(_) => syntax(
            "this cannot be an index",
            "an array or a text takes a whole number, as in list[0], and a map takes a text, as in map[\"key\"]",
        ),
        Error::MalformedCapture(_) => syntax("a method's name cannot end in \"!\"", "remove the \"!\""),
        Error::DuplicatedProperty(name) => twice("key", name),
        Error::DuplicatedVariable(name) => twice("variable", name),
        Error::FnDuplicatedParam(_, name) => twice("parameter", name),
        Error::WrongSwitchIntegerCase => {
            syntax("this case comes after a range", "put the single numbers first, and then the ranges")
        }
        Error::WrongSwitchDefaultCase => {
            syntax("the case _ is not the last one", "move it to the end of the switch")
        }
        Error::WrongSwitchCaseCondition => syntax(
            "the case _ cannot have an \"if\"",
            "move the test into its block, as in _ => if test { … }",
        ),
        Error::PropertyExpected => {
            syntax("expected a name here", "write stack.count to read a key, and #{ count: 2 } to make a map")
        }
        Error::VariableExpected => syntax(
            "expected the name of a variable here",
            "a name has letters, digits and _, and is not a keyword; each let declares one variable",
        ),
        Error::MismatchedType(expected, _) if expected.contains("boolean") => {
            syntax("a test must be true or false", "compare it with something, as in count > 0")
        }
        Error::MismatchedType(..) => syntax(
            "a loop cannot go through this value",
            "to repeat something 3 times, write for i in 0..3 { … }",
        ),
        Error::ExprExpected(expected) if expected.contains("literal") => syntax(
            "a case of a switch must be a fixed value",
            "write a number, a range or a text in quotes; for other tests, use if",
        ),
        Error::ExprExpected(_) => syntax(
            "something is missing before this block",
            "write if test { … }, or for entry in list { … }",
        ),
        Error::WrongFnDefinition => syntax(
            "a function cannot be defined here",
            "move it to the top level of a script, or close the function before it with \"}\"",
        ),
        Error::FnDuplicatedDefinition(name, _) => {
            Diagnostic::error(Code::DuplicateId, span, format!("the function \"{name}\" is defined twice"))
                .help("rename or remove one of them")
        }
        Error::FnMissingName => syntax("this function has no name", "write fn name(ctx) { … }"),
        Error::FnMissingParams(name) => syntax(
            &format!("the function {} has no list of parameters", quoted(name)),
            "write fn name(ctx) { … }",
        ),
        Error::FnMissingBody(_) => syntax("this function has no body", "put its code between { and }"),
        Error::AssignmentToConstant(_) => {
            syntax("a constant cannot be changed", "assign to a variable that is declared with let")
        }
        Error::AssignmentToInvalidLHS(_) => {
            syntax("only a variable or a part of one can be assigned to", "a comparison is written ==")
        }
        Error::LoopBreak => syntax(
            "break and continue work only inside a loop",
            "to leave a function or a closure, write return",
        ),
        Error::ExprTooDeep => {
            let message =
                format!("this expression is too long, or nested more than {} deep", limits::EXPRESSION_DEPTH);
            Diagnostic::error(Code::Limit, span, message).help("split it into variables or functions")
        }
        Error::LiteralTooLarge(..) => too_large(span),
        // The others need features of Rhai that the sandbox does not turn on.
        _ => not_understood(span),
    }
}

fn bad_input(error: &LexError, span: Span) -> Diagnostic {
    let syntax = |message: &str, help: &str| Diagnostic::error(Code::Syntax, span, message).help(help);
    match error {
        LexError::UnexpectedInput(symbol) | LexError::ImproperSymbol(symbol, _) => unexpected(symbol, span),
        LexError::UnterminatedString => syntax(
            "this text has no closing quote",
            "close it on the same line; a text of several lines stands in `backticks`",
        ),
        LexError::StringTooLong(_) => too_large(span),
        LexError::MalformedEscapeSequence(escape) => {
            syntax(&format!("{} has no meaning in a text", quoted(escape)), "write \\\\ for a backslash")
        }
        LexError::MalformedNumber(number) => syntax(
            &format!("{} is not a number that Rhai can read", quoted(number)),
            "write a number such as 12, 0.5 or 1e6",
        ),
        LexError::MalformedChar(_) => {
            syntax("single quotes can hold only one character", "put a text in double quotes")
        }
        LexError::MalformedIdentifier(name) => syntax(
            &format!("{} cannot be a name", quoted(name)),
            "use the letters a to z, digits and _, and start with a letter",
        ),
        _ => not_understood(span),
    }
}

fn unexpected(symbol: &str, span: Span) -> Diagnostic {
    let help = match symbol {
        "=" => "a comparison is written ==",
        "<-" => "to compare with a negative number, put a space between < and -",
        "." => "write a digit before a decimal point, as in 0.5",
        "else" => "remove the \";\" before it, or put the code of the if between { and }",
        ")" | "]" | "}" | ";" | "," => "look for a missing value before it, or for one bracket too many",
        "let" | "const" | "fn" | "return" | "for" | "while" => {
            "this starts a statement, but a value is needed here"
        }
        _ => "remove it, or add the value or operator that is missing before it",
    };
    Diagnostic::error(Code::Syntax, span, format!("{} cannot stand here", quoted(symbol))).help(help)
}

fn help_for_missing(token: &str) -> String {
    match token {
        ";" => "end the statement before this with \";\"".to_owned(),
        "," => "add \",\" before this, or close the bracket".to_owned(),
        "{" => "a block stands in braces, even if it has only one statement".to_owned(),
        ":" => "an entry of a map is written key: value".to_owned(),
        "=>" => "a case is written value => …".to_owned(),
        "in" => "a loop is written for i in 0..3 { … }".to_owned(),
        _ => format!("add \"{token}\" before this"),
    }
}

fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Limit, span, "this string, array or map is too large")
        .help(limits::describe_sizes())
}

fn not_understood(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, span, "this is not valid in a script or a formula")
        .help("correct the Rhai syntax here")
}
