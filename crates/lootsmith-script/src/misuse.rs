//! Operators and host functions that are given the wrong kind of value.

use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};
use rhai::{Expr, FnCallExpr};

use crate::Type;
use crate::types::{Typing, compares};
use crate::uses::{Locate, literal};

/// One call, with what is known around it.
pub(crate) struct Site<'a> {
    pub typing: &'a Typing<'a>,
    pub call: &'a FnCallExpr,
    /// The call that takes this one's result.
    pub outer: Option<&'a FnCallExpr>,
    pub span: Span,
    pub locate: Locate<'a>,
}

impl Site<'_> {
    pub fn fault(&self) -> Option<Diagnostic> {
        match (self.call.name.as_str(), &self.call.args[..]) {
            ("/", [left, right]) => self.division(left, right),
            ("^", [left, right]) => self.xor(left, right),
            (name, [left, right]) if compares(name) => self.comparison(left, right),
            ("chance" | "between" | "binomial", numbers) => self.numbers(numbers),
            ("drop" | "roll" | "grant" | "owned" | "has_status", [id, rest @ ..]) => {
                self.id(id, rest.first()).or_else(|| self.numbers(rest))
            }
            _ => None,
        }
    }

    /// A script may mean what Rhai does, and can say so in a comment. A formula cannot.
    fn doubt(&self, code: Code, message: &str) -> Diagnostic {
        let severity = if self.typing.in_formula { Severity::Error } else { Severity::Warning };
        Diagnostic::new(severity, code, self.span, message)
    }

    fn division(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        let exact = literal(left).zip(literal(right)).is_some_and(|(a, b)| a % b == 0.0);
        if exact || self.typing.of(left) != Type::Int || self.typing.of(right) != Type::Int {
            return None;
        }
        let diagnostic = self.doubt(
            Code::IntegerDivision,
            "both sides are whole numbers, so this division drops its fraction",
        );
        let rounded =
            self.outer.is_some_and(|outer| matches!(outer.name.as_str(), "floor" | "ceiling" | "round"));
        let mend = literal(right)
            .map_or("multiply the left side by 1.0".to_owned(), |divisor| format!("write {divisor}.0"));
        if !rounded {
            return Some(
                diagnostic
                    .help(format!("{mend} to keep the fraction, and add floor(…) if it is meant to go")),
            );
        }
        let (diagnostic, place) = (diagnostic.help(mend), (self.locate)(right.position()));
        // In a script the result may be an index, which has to stay an integer.
        Some(match *right {
            Expr::IntegerConstant(divisor @ 1.., _)
                if self.typing.in_formula
                    && (place.end - place.start) as usize == divisor.to_string().len() =>
            {
                diagnostic.fix(place, format!("{divisor}.0"))
            }
            _ => diagnostic,
        })
    }

    fn xor(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        (self.typing.of(left).is_number() || self.typing.of(right).is_number()).then(|| {
            self.doubt(Code::CaretOperator, "Rhai reads ^ as exclusive or, not as a power")
                .help("write ** for a power, as in level ** 2")
        })
    }

    fn comparison(&self, left: &Expr, right: &Expr) -> Option<Diagnostic> {
        let other = match (self.typing.of(left), self.typing.of(right)) {
            (number, other) | (other, number) if number.is_number() && !other.is_number() => other,
            _ => return None,
        };
        let chained = [left, right]
            .into_iter()
            .any(|side| matches!(side, Expr::FnCall(call, _) if compares(&call.name)));
        let (message, help) = match other {
            Type::Text => (
                "this compares text with a number, and they are never equal",
                "write both sides as numbers, or both in quotes",
            ),
            Type::Bool if chained => {
                ("comparisons cannot be chained", "join two with &&, as in 1 < level && level < 5")
            }
            Type::Bool => (
                "this compares true or false with a number, and they are never equal",
                "write the test on its own, or with ! before it",
            ),
            _ => return None,
        };
        Some(Diagnostic::error(Code::WrongType, self.span, message).help(help))
    }

    fn numbers(&self, arguments: &[Expr]) -> Option<Diagnostic> {
        let (argument, found) = arguments
            .iter()
            .map(|argument| (argument, self.typing.of(argument)))
            .find(|(_, found)| matches!(found, Type::Text | Type::Bool))?;
        let percent = match argument {
            Expr::StringConstant(text, _) => text.strip_suffix('%').and_then(|text| text.parse::<f64>().ok()),
            _ => None,
        };
        let help = match (percent, found) {
            (Some(percent), _) => format!("write {} without quotes", significant(percent / 100.0, 12)),
            (_, Type::Text) => "write a number without quotes".to_owned(),
            _ => "to turn a test into a number, write if test { 1 } else { 0 }".to_owned(),
        };
        let message = format!("{} needs a number here, not {}", self.call.name, found.noun());
        Some(Diagnostic::error(Code::WrongType, (self.locate)(argument.start_position()), message).help(help))
    }

    fn id(&self, id: &Expr, next: Option<&Expr>) -> Option<Diagnostic> {
        let found = Some(self.typing.of(id)).filter(|found| !matches!(found, Type::Text | Type::Unknown))?;
        let help = match next {
            Some(_) => "the item comes first: drop(item, count)",
            None => "write the id in double quotes",
        };
        let message = format!("{} needs an id here, not {}", self.call.name, found.noun());
        Some(Diagnostic::error(Code::WrongType, (self.locate)(id.start_position()), message).help(help))
    }
}
