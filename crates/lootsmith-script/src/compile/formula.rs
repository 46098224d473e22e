//! Compiles formulas, which are single expressions in a data file.

use std::any::Any;
use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic};
use rhai::ParseError;

use super::library::Library;
use crate::check::misused_result::{self, ResultUse};
use crate::check::syntax_errors::{self, Source};
use crate::check::types::{CodeKind, Type, TypeScope};
use crate::check::{calls, characters, floor_division, foreign_syntax, literal_arguments, type_check};
use crate::positions::{FORMULA_LINES, LocateBytes, span_in_formula, token_in_formula};
use crate::read::text::code_only;
use crate::read::uses::Uses;
use crate::read::uses_reader::read_uses;
use crate::run::CompiledFormula;
use crate::sandbox::host_functions::Replaced;
use crate::sandbox::shareable::Shareable;

const MAX_FORMULA_BYTES: usize = 50_000;

pub struct Formula {
    pub uses: Uses,
    compiled: Arc<CompiledFormula>,
    replaced: Replaced,
}

impl Formula {
    /// What the model keeps, and hands back when the formula is to run.
    pub fn code(&self) -> Arc<dyn Any + Send + Sync> {
        self.compiled.clone()
    }

    /// Reports values of the wrong type, and returns the type of the result. `is_global` picks the inputs and values.
    pub fn check_types(
        &self,
        text: &str,
        locate_bytes: LocateBytes<'_>,
        globals: &dyn Fn(&str) -> Type,
        is_global: &dyn Fn(&str) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Type {
        let statements = self.compiled.ast.statements();
        let scope = TypeScope::of_formula(globals, self.replaced);
        let locate = |position| span_in_formula(text, locate_bytes, position);
        type_check::check(statements, &scope, &locate, diagnostics);
        floor_division::check_formula(text, locate_bytes, is_global, diagnostics);
        scope.type_of_block(statements)
    }
}

impl Library {
    /// Compiles a formula, which may call the library's functions.
    pub fn formula(
        &self,
        text: &str,
        locate_bytes: LocateBytes<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Formula> {
        let code = code_only(text);
        let errors = check_text(text, &code, locate_bytes);
        if !errors.is_empty() {
            diagnostics.extend(errors);
            return None;
        }

        let locate = |position| span_in_formula(text, locate_bytes, position);
        let ast = match self.engine.compile_expression(text) {
            Ok(ast) => ast,
            Err(error) => {
                let source = Source { kind: CodeKind::Formula, text, code: &code, locate_bytes };
                diagnostics.extend(explain_syntax_error(&error, &source));
                return None;
            }
        };
        let uses = read_uses(ast.statements(), &[], self.functions.replaced, &locate);
        literal_arguments::check(ast.statements(), &locate, diagnostics);
        misused_result::check(ast.statements(), ResultUse::Used, &self.functions, &locate, diagnostics);
        calls::check(&uses, None, &self.functions, &self.suggester, diagnostics);

        let mut variables: Vec<_> =
            uses.free_variables.iter().map(|variable| variable.value.clone()).collect();
        variables.sort();
        variables.dedup();
        let compiled = Arc::new(CompiledFormula { ast: Shareable::new(ast), variables });
        Some(Formula { uses, compiled, replaced: self.functions.replaced })
    }
}

fn explain_syntax_error(error: &ParseError, source: &Source<'_>) -> Vec<Diagnostic> {
    let span = span_in_formula(source.text, source.locate_bytes, error.position());
    let offset =
        token_in_formula(source.text, error.position()).map_or(source.text.len(), |token| token.start);
    let mut diagnostics = syntax_errors::explain(error.err_type(), span, offset, source);
    if let Some(first) = diagnostics.first_mut()
        && first.fix.is_empty()
        && let Some(help) = foreign_syntax::help(source.text, source.code)
    {
        first.help = Some(help.into());
    }
    diagnostics
}

/// The errors that show before compiling. `code` is the text without its comments and strings.
fn check_text(text: &str, code: &str, locate_bytes: LocateBytes<'_>) -> Vec<Diagnostic> {
    let whole = locate_bytes(0, text.len());
    if let Some(error) = foreign_syntax::number_with_comma(text, whole) {
        return vec![error];
    }

    let is_too_long = text.lines().count() > FORMULA_LINES || text.len() > MAX_FORMULA_BYTES;
    let mut errors = if is_too_long { Vec::new() } else { characters::check(code, locate_bytes) };
    if let Some(error) = foreign_syntax::odds_in_words(text, whole) {
        errors.push(error);
    }
    if text.trim().is_empty() {
        let help = "write an expression, or remove the key";
        errors.push(Diagnostic::error(Code::Syntax, whole, "this formula is empty").help(help));
    } else if is_too_long {
        let help = "move it to a function in a script";
        let bytes = grouped(MAX_FORMULA_BYTES as u64);
        let message = format!("this formula has more than {FORMULA_LINES} lines or more than {bytes} bytes");
        errors.push(Diagnostic::error(Code::Limit, whole, message).help(help));
    }
    errors
}
