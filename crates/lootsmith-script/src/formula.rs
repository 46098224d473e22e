//! Formulas: single expressions that stand in a data file.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic, Help, Span};
use rhai::{AST, Position};

use crate::lines::{FORMULA_LINES, formula_token};
use crate::types::Typing;
use crate::{Library, Type, Uses, errors, habits, scan};

/// From a byte range of a formula's text to its place in the file.
pub type Within<'a> = &'a dyn Fn(usize, usize) -> Span;

pub struct Formula {
    pub uses: Uses,
    code: Arc<CompiledFormula>,
}

pub(crate) struct CompiledFormula {
    pub ast: AST,
    /// The names to put in its scope.
    pub variables: Vec<String>,
}

impl Formula {
    /// What the model keeps, to hand back when the formula is to run.
    pub fn code(&self) -> Arc<dyn std::any::Any + Send + Sync> {
        self.code.clone()
    }

    /// Reports faults of type, and gives the type of the result.
    pub fn check_types(
        &self,
        text: &str,
        within: Within<'_>,
        globals: &dyn Fn(&str) -> Type,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Type {
        let mut typing = Typing { globals, in_formula: true, context: "ctx", locals: Default::default() };
        typing.check(self.code.ast.statements(), &|position| locate(text, within, position), diagnostics);
        typing.of_block(self.code.ast.statements())
    }
}

impl Library {
    pub fn formula(
        &self,
        text: &str,
        within: Within<'_>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Formula> {
        let whole = within(0, text.len());
        let code = scan::code_only(text);
        let is_too_long = text.lines().count() > FORMULA_LINES || text.len() > 50_000;
        let mut slips = if is_too_long { Vec::new() } else { scan::slips(&code, within) };
        slips.extend(habits::odds_in_words(text, whole));
        let figure = text.trim().trim_end_matches('%');
        if figure.contains(',') && figure.replace(',', ".").parse::<f64>().is_ok() {
            let message = format!("{text} has a decimal comma or a thousands separator");
            slips = vec![
                Diagnostic::error(Code::Syntax, whole, message)
                    .help("write it with a decimal point, and no separator"),
            ];
        } else if text.trim().is_empty() {
            slips.push(
                Diagnostic::error(Code::Syntax, whole, "this formula is empty")
                    .help("write an expression, or remove the key"),
            );
        } else if is_too_long {
            slips.push(
                Diagnostic::error(Code::Limit, whole, "this formula is too long")
                    .help("move it to a function in a script"),
            );
        }
        if !slips.is_empty() {
            diagnostics.extend(slips);
            return None;
        }
        let ast = self
            .engine
            .compile_expression(text)
            .map_err(|error| {
                let mut diagnostic = errors::syntax(&error.0, locate(text, within, error.1));
                diagnostic.help = habits::help(text, &code).map(Help::from).or(diagnostic.help);
                diagnostics.push(diagnostic);
            })
            .ok()?;
        let uses = Uses::read(ast.statements(), &[], &|position| locate(text, within, position), diagnostics);
        self.check_calls(&uses, diagnostics);
        let mut variables: Vec<_> = uses.free_variables.iter().map(|(name, _)| name.clone()).collect();
        variables.sort();
        variables.dedup();
        Some(Formula { uses, code: Arc::new(CompiledFormula { ast, variables }) })
    }

    /// Whether Rhai reads this as the name of a variable, and not as a keyword or a sum.
    pub fn is_variable_name(name: &str) -> bool {
        rhai::is_valid_identifier(name)
            && rhai::Token::lookup_symbol_from_syntax(name).is_none()
            && rhai::is_valid_function_name(name)
    }
}

fn locate(text: &str, within: Within<'_>, position: Position) -> Span {
    let (start, end) =
        formula_token(text, position).filter(|(start, end)| start < end).unwrap_or((0, text.len()));
    within(start, end)
}
