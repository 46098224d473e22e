//! Parses script files: first each on its own, to find its errors, and then in batches, to number their lines.
//!
//! Rhai always starts at line 1. Putting blank lines before each script would take time in the square of their number.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::Text;
use rhai::{AST, Engine, ScriptFuncDef};

use crate::check::characters;
use crate::check::syntax_errors::{self, Source};
use crate::check::types::CodeKind;
use crate::positions::span_in_script;

/// Rhai compares each variable with every function before it, so a larger batch would be slow too.
const FUNCTIONS_PER_BATCH: usize = 200;

/// A script without syntax errors.
pub(super) struct ValidScript {
    pub layer: usize,
    pub text: Arc<Text>,
    /// The text without its comments and strings.
    pub code: String,
    pub lines_before: usize,
    pub tally: Tally,
}

/// What parsing found, closures included. A script must give the same tally in a batch as on its own.
#[derive(PartialEq, Eq)]
pub(super) struct Tally {
    functions: usize,
    /// A closure has one for each variable that it captures.
    parameters: usize,
}

impl Tally {
    pub fn of(ast: &AST) -> Self {
        let parameters = ast.iter_fn_def().map(|function| function.params.len()).sum();
        Self { functions: ast.iter_fn_def().count(), parameters }
    }
}

/// Neighbouring scripts, and their functions with the line numbers that the line map gives them.
pub(super) struct Batch<'a> {
    pub scripts: &'a [ValidScript],
    pub ast: AST,
}

impl Batch<'_> {
    pub fn script_of(&self, function: &ScriptFuncDef) -> &ValidScript {
        let line = function.body.start_position().line().unwrap_or(0);
        let started = self.scripts.partition_point(|script| script.lines_before < line);
        &self.scripts[started.saturating_sub(1)]
    }
}

/// `code` is the text without its comments and strings. The positions in the result start at line 1.
pub(super) fn alone(
    engine: &Engine,
    text: &Text,
    code: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<AST> {
    let locate_bytes = |start, end| text.span(start, end);
    let wrong_characters = characters::check(code, &locate_bytes);
    let ast = match engine.compile(with_line_feeds(text)) {
        Ok(ast) => match ast.statements().iter().find(|statement| !statement.is_noop()) {
            Some(statement) => {
                diagnostics.push(top_level_code(span_in_script(text, statement.position())));
                None
            }
            None => Some(ast),
        },
        // A wrong character explains the error better than Rhai does.
        Err(_) if !wrong_characters.is_empty() => None,
        Err(error) => {
            let span = span_in_script(text, error.position());
            let source =
                Source { kind: CodeKind::Function, text: &text.content, code, locate_bytes: &locate_bytes };
            diagnostics.extend(syntax_errors::explain(error.err_type(), span, span.start as usize, &source));
            None
        }
    };
    diagnostics.extend(wrong_characters);
    ast
}

pub(super) fn in_batches<'a>(engine: &Engine, scripts: &'a [ValidScript]) -> Vec<Batch<'a>> {
    let mut batches = Vec::new();
    let mut start = 0;
    let mut functions = 0;
    for (index, script) in scripts.iter().enumerate() {
        functions += script.tally.functions;
        if functions >= FUNCTIONS_PER_BATCH || index + 1 == scripts.len() {
            batches.extend(together(engine, &scripts[start..=index]));
            start = index + 1;
            functions = 0;
        }
    }
    batches
}

/// Gives one batch, unless the scripts disturb each other. Two may define the same function, or one may end inside a
/// comment. A closure also does not capture a variable that has the name of an earlier function.
fn together<'a>(engine: &Engine, scripts: &'a [ValidScript]) -> Vec<Batch<'a>> {
    let expected = Tally {
        functions: scripts.iter().map(|script| script.tally.functions).sum(),
        parameters: scripts.iter().map(|script| script.tally.parameters).sum(),
    };
    match engine.compile(joined(scripts)) {
        Ok(ast) if scripts.len() == 1 || Tally::of(&ast) == expected => vec![Batch { scripts, ast }],
        _ if scripts.len() > 1 => {
            let (front, back) = scripts.split_at(scripts.len() / 2);
            let mut batches = together(engine, front);
            batches.extend(together(engine, back));
            batches
        }
        _ => unreachable!("blank lines before a valid script cannot make it invalid"),
    }
}

/// One text in which each script starts at its own line.
fn joined(scripts: &[ValidScript]) -> String {
    let mut joined = String::new();
    let mut line_breaks = 0;
    for script in scripts {
        joined.push_str(&"\n".repeat(script.lines_before - line_breaks));
        joined.push_str(&with_line_feeds(&script.text));
        line_breaks = script.lines_before + script.text.line_count() - 1;
    }
    joined
}

/// A carriage return on its own ends a line for an editor, but not for Rhai.
fn with_line_feeds(text: &Text) -> String {
    text.content.replace("\r\n", "\n").replace('\r', "\n")
}

fn top_level_code(span: Span) -> Diagnostic {
    let message = "code outside a function never runs, and functions cannot see it";
    let help =
        "move it into a function; a constant goes under \"values\" in a data file, and is read as ctx.name";
    Diagnostic::error(Code::TopLevelCode, span, message).help(help)
}
