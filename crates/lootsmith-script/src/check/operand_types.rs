//! Operators and host functions that are given a value of the wrong type.

use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};
use rhai::{Expr, FnCallExpr};

use super::types::{CodeKind, Type, TypeScope};
use crate::positions::Locate;
use crate::read::tree::{is_comparison, number_literal};

/// One call or operator, with what is known around it.
pub(super) struct CallSite<'a> {
    pub scope: &'a TypeScope<'a>,
    pub call: &'a FnCallExpr,
    /// The call that takes this one's result.
    pub outer: Option<&'a FnCallExpr>,
    pub span: Span,
    pub locate: Locate<'a>,
}

impl CallSite<'_> {
    pub fn check(&self) -> Option<Diagnostic> {
        match (self.call.name.as_str(), &self.call.args[..]) {
            ("/", [left, right]) => self.check_division(left, right),
            ("^", [left, right]) => self.check_caret(left, right),
            (operator, [left, right]) if is_comparison(operator) => self.check_comparison(left, right),
            ("chance" | "between" | "binomial", numbers) => self.check_numbers(numbers),
            (name, _) if self.scope.replaced.contains(name) => None,
            ("drop", [id, count, _]) => self.check_id(id).or_else(|| self.check_number(count)),
            ("drop" | "roll" | "grant" | "owned" | "gained" | "has_status" | "item", [id, numbers @ ..]) => {
                self.check_id(id).or_else(|| self.check_numbers(numbers))
            }
            _ => None,
        }
    }

    fn check_division(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        if self.scope.type_of(left) != Type::Int || self.scope.type_of(right) != Type::Int {
            return None;
        }
        if let Some(dividend) = number_literal(left)
            && let Some(divisor) = number_literal(right)
            && dividend % divisor == 0.0
        {
            return None;
        }

        let diagnostic = self.likely_mistake(
            Code::IntegerDivision,
            "both sides are whole numbers, so this division drops its fraction",
        );
        let advice = match number_literal(right) {
            Some(divisor) => format!("write {divisor}.0"),
            None => "multiply the left side by 1.0".to_owned(),
        };
        let is_rounded =
            self.outer.is_some_and(|outer| matches!(outer.name.as_str(), "floor" | "ceiling" | "round"));
        if !is_rounded {
            let help = format!("{advice} to keep the fraction, and add floor(…) if it is meant to go");
            return Some(diagnostic.help(help));
        }
        Some(self.with_fix_for_divisor(diagnostic.help(advice), right))
    }

    fn with_fix_for_divisor(&self, diagnostic: Diagnostic, divisor: &Expr) -> Diagnostic {
        // In a function the result may be an index, which has to stay an integer.
        if self.scope.kind != CodeKind::Formula {
            return diagnostic;
        }
        let Expr::IntegerConstant(value @ 1.., position) = *divisor else { return diagnostic };
        let span = (self.locate)(position);
        let is_plain_digits = (span.end - span.start) as usize == value.to_string().len();
        if is_plain_digits { diagnostic.fix(span, format!("{value}.0")) } else { diagnostic }
    }

    fn check_caret(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        if !self.scope.type_of(left).is_number() && !self.scope.type_of(right).is_number() {
            return None;
        }
        let diagnostic =
            self.likely_mistake(Code::CaretOperator, "Rhai reads ^ as exclusive or, not as a power");
        Some(diagnostic.help("write ** for a power, as in level ** 2"))
    }

    fn check_comparison(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        let other_type = match (self.scope.type_of(left), self.scope.type_of(right)) {
            (number, other) | (other, number) if number.is_number() && !other.is_number() => other,
            _ => return None,
        };
        let compares = |side: &Expr| matches!(side, Expr::FnCall(call, _) if is_comparison(&call.name));
        let error = |message: &str, help: &str| {
            Some(Diagnostic::error(Code::WrongType, self.span, message).help(help))
        };
        match other_type {
            Type::Text => error(
                "this compares text with a number, and they are never equal",
                "write both sides as numbers, or both in quotes",
            ),
            Type::Bool if compares(left) || compares(right) => {
                error("comparisons cannot be chained", "join two with &&, as in 1 < level && level < 5")
            }
            Type::Bool => error(
                "this compares true or false with a number, and they are never equal",
                "write the test on its own, or with ! before it",
            ),
            _ => None,
        }
    }

    fn check_numbers(&self, arguments: &[Expr]) -> Option<Diagnostic> {
        arguments.iter().find_map(|argument| self.check_number(argument))
    }

    fn check_number(&self, argument: &Expr) -> Option<Diagnostic> {
        let found = self.scope.type_of(argument);
        let help = match found {
            Type::Text => match percentage_in_quotes(argument) {
                Some(percent) => format!("write {} without quotes", significant(percent / 100.0, 12)),
                None => "write a number without quotes".to_owned(),
            },
            Type::Bool => "to turn a test into a number, write if test { 1 } else { 0 }".to_owned(),
            Type::Int | Type::Float | Type::Unknown => return None,
        };
        let message = format!("{} needs a number here, not {}", self.call.name, found.noun());
        Some(Diagnostic::error(Code::WrongType, (self.locate)(argument.start_position()), message).help(help))
    }

    fn check_id(&self, id: &Expr) -> Option<Diagnostic> {
        let found = self.scope.type_of(id);
        if matches!(found, Type::Text | Type::Unknown) {
            return None;
        }
        let help = if self.call.args.len() > 1 {
            "the item comes first: drop(item, count)"
        } else {
            "write the id in double quotes"
        };
        let message = format!("{} needs an id here, not {}", self.call.name, found.noun());
        Some(Diagnostic::error(Code::WrongType, (self.locate)(id.start_position()), message).help(help))
    }

    /// The author of a function may mean what Rhai does, and can allow it in a comment. A formula has no such comment.
    fn likely_mistake(&self, code: Code, message: &str) -> Diagnostic {
        let severity = match self.scope.kind {
            CodeKind::Formula => Severity::Error,
            CodeKind::Function => Severity::Warning,
        };
        Diagnostic::new(severity, code, self.span, message)
    }
}

/// The 5 of `"5%"`.
fn percentage_in_quotes(argument: &Expr) -> Option<f64> {
    let Expr::StringConstant(text, _) = argument else { return None };
    text.strip_suffix('%')?.parse().ok()
}
