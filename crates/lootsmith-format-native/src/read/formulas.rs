//! Compiles and checks the formulas in data files.

use std::sync::Arc;

use lootsmith_core::model::Formula;
use lootsmith_diagnostics::{Code, Diagnostic, Span, Spanned, quoted};
use lootsmith_script::{Library, Type, Uses};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::code::all_uses;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Draws {
    Allowed,
    Forbidden,
}

pub(super) struct TypedFormula {
    pub formula: Formula,
    pub result: Type,
}

impl Reader<'_> {
    pub(super) fn when_formula(&mut self, json: JsonValue<'_>) -> Option<Formula> {
        let TypedFormula { formula, result } = self.formula(json, "\"when\"", Draws::Forbidden)?;
        let help = match result {
            Type::Bool | Type::Unknown => return Some(formula),
            Type::Text => "compare it with something, using ==",
            Type::Int | Type::Float => "compare it with something, as by adding > 0",
        };
        self.report(wrong_result(json, "when", Type::Bool, result).help(help));
        None
    }

    pub(super) fn number_formula(&mut self, json: JsonValue<'_>, key: &str, draws: Draws) -> Option<Formula> {
        let TypedFormula { formula, result } = self.formula(json, &quoted(key), draws)?;
        let help = match result {
            Type::Int | Type::Float | Type::Unknown => return Some(formula),
            Type::Bool => "to turn a test into a number, write \"if test { 1 } else { 0 }\"",
            Type::Text => "write a number, or a formula that gives one",
        };
        self.report(wrong_result(json, key, Type::Float, result).help(help));
        None
    }

    /// `None` if it has a fault. `subject` is what messages call it.
    pub(super) fn formula(
        &mut self,
        json: JsonValue<'_>,
        subject: &str,
        draws: Draws,
    ) -> Option<TypedFormula> {
        if json.str().is_none() && json.bool().is_none() {
            return None;
        }
        self.with_library(|reader, library| reader.compile_formula(library, json, subject, draws))
    }

    /// The names that a formula mentions. This reports nothing.
    pub(super) fn variables_of(&mut self, text: &str) -> Vec<String> {
        let compiled =
            self.with_library(|_, library| library.formula(text, &|_, _| Span::default(), &mut Vec::new()));
        let Some(compiled) = compiled else { return Vec::new() };
        compiled.uses.free_variables.into_iter().map(|variable| variable.value).collect()
    }

    fn compile_formula(
        &mut self,
        library: &Library,
        json: JsonValue<'_>,
        subject: &str,
        draws: Draws,
    ) -> Option<TypedFormula> {
        let text = json.str().unwrap_or_else(|| json.raw());
        let span_of =
            |start, end| if json.str().is_some() { json.span_within(start, end) } else { json.span() };
        let first_diagnostic = self.diagnostics.len();
        let compiled = library.formula(text, &span_of, &mut self.diagnostics)?;
        let uses = &compiled.uses;

        let variables_are_known = self.check_formula_variables(library, uses);
        self.note_input_comparisons(uses);
        let mut type_errors = Vec::new();
        let result = compiled.check_types(
            text,
            &span_of,
            &|name| self.type_of(name),
            &|name| self.is_variable(name),
            &mut type_errors,
        );
        self.diagnostics.append(&mut type_errors);
        self.resolve(library, uses);

        let functions = library.reachable(uses);
        if draws == Draws::Forbidden
            && let Some(draw) = all_uses(uses, &functions).find_map(|uses| uses.draws)
        {
            let message = format!("the formula of {subject} may not draw");
            let help = "only \"rolls\", \"count\" and \"properties\" may draw; for a random gate, give the row a \"chance\"";
            self.report(forbidden_call(Code::MisplacedDraw, json.span(), draw, &message).help(help));
        }
        if let Some(action) = all_uses(uses, &functions).find_map(|uses| uses.acts) {
            let message = "a formula may not drop, roll or grant";
            let help = "call this from a row's \"script\" or \"hook\" instead";
            self.report(forbidden_call(Code::MisplacedAction, json.span(), action, message).help(help));
        }

        let effects = Arc::new(self.effects(uses, &functions));
        if !variables_are_known || self.has_errors_since(first_diagnostic) {
            return None;
        }
        let formula = Formula { origin: json.span(), text: text.into(), effects, code: compiled.code() };
        Some(TypedFormula { formula, result })
    }

    /// Gives whether all of them are inputs or values.
    fn check_formula_variables(&mut self, library: &Library, uses: &Uses) -> bool {
        let mut all_known = true;
        for Spanned { value: name, span } in &uses.free_variables {
            let help = self
                .lacks_quotes(uses, name, *span)
                .then(|| format!("text stands in quotes: \\\"{name}\\\""));
            all_known &= self.check_variable(library, name, *span, help);
        }
        all_known
    }

    fn note_input_comparisons(&mut self, uses: &Uses) {
        for comparison in
            uses.comparisons.iter().filter(|comparison| comparison.is_quoted && !comparison.is_property)
        {
            if uses.free_variables.iter().any(|variable| variable.value == comparison.name) {
                self.facts.comparisons.push(comparison.clone());
            }
        }
    }
}

/// Points at the call if it is in the formula itself, and at both if it is in a function that the formula calls.
fn forbidden_call(code: Code, formula: Span, call: Span, message: &str) -> Diagnostic {
    if formula.contains(call) {
        Diagnostic::error(code, call, message)
    } else {
        Diagnostic::error(code, formula, message).related(call, "here")
    }
}

pub(super) fn wrong_result(json: JsonValue<'_>, key: &str, wanted: Type, given: Type) -> Diagnostic {
    let message = format!("\"{key}\" must be {}, but this formula gives {}", wanted.noun(), given.noun());
    Diagnostic::error(Code::FormulaResult, json.span(), message)
}
