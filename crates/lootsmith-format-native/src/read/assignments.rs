//! The `properties` of a row.

use std::collections::BTreeSet;

use lootsmith_core::Value;
use lootsmith_core::model::{Assigned, Assignment, Input, InputKind, PropertyId, PropertyValue};
use lootsmith_core::support::numbers::parse_ratio;
use lootsmith_diagnostics::{Code, Diagnostic, Help, quoted};
use lootsmith_script::Type;
use lootsmith_source::json::{JsonValue, Member};

use super::Reader;
use super::formulas::{Draws, TypedFormula, wrong_result};
use super::numbers::{dashed_range, scalar};

const ROWS_HELP: &str = "to choose a value at random, give each value a row under \"with\"";
const DECLARATION_HELP: &str = "change this value, or the property's declaration";

impl Reader<'_> {
    /// Reads every entry before it gives up, so that all faults are reported.
    pub(super) fn assignments(&mut self, json: JsonValue<'_>) -> Option<Vec<Assignment>> {
        let assignments: Vec<_> = json.members().map(|member| self.assignment(member)).collect();
        assignments.into_iter().collect()
    }

    fn assignment(&mut self, member: Member<'_>) -> Option<Assignment> {
        let property = self.property(member.name, member.key.span())?;
        let json = member.value;
        let value = match json.str() {
            None if json.is_object() => self.assigned_range(property, json)?,
            None => Assigned::Fixed(self.property_value(property, scalar(json)?, json)?),
            Some(text) if self.model.properties[property].kind == InputKind::String => {
                let value = self.property_value(property, Value::Text(text.into()), json)?;
                self.diagnostics.extend(formula_as_text(json, text));
                Assigned::Fixed(value)
            }
            Some(text) => match parse_ratio(text) {
                Some(number) => Assigned::Fixed(self.property_value(property, Value::Float(number), json)?),
                None => self.assigned_formula(property, member, text)?,
            },
        };
        Some(Assignment { origin: member.span(), property, value })
    }

    fn assigned_formula(&mut self, property: PropertyId, member: Member<'_>, text: &str) -> Option<Assigned> {
        let json = member.value;
        let is_flag = self.model.properties[property].kind == InputKind::Bool;
        if let Some(diagnostic) = dashed_range(json, text).filter(|_| !is_flag) {
            self.report(diagnostic);
            return None;
        }
        if is_flag && matches!(&*text.to_lowercase(), "yes" | "no" | "x") && !self.is_variable(text) {
            self.property_value(property, Value::Text(text.into()), json);
            return None;
        }
        let TypedFormula { formula, result } = self.formula(json, &quoted(member.name), Draws::Allowed)?;
        let (wanted, help) = match (is_flag, result) {
            (_, Type::Unknown) | (true, Type::Bool) | (false, Type::Int | Type::Float) => {
                return Some(Assigned::Formula(Box::new(formula)));
            }
            (true, _) => {
                (Type::Bool, "compare it with something; for a random result, write \"chance(0.5)\"")
            }
            (false, Type::Bool) => {
                (Type::Float, "to turn a test into a number, write \"if test { 1 } else { 0 }\"")
            }
            (false, Type::Text) => (Type::Float, "write a number, or declare the property as a \"string\""),
        };
        self.report(wrong_result(json, member.name, wanted, result).help(help));
        None
    }

    fn assigned_range(&mut self, property: PropertyId, json: JsonValue<'_>) -> Option<Assigned> {
        if !self.files.is_well_formed(json.span()) || !self.check_range(json) {
            return None;
        }
        let kind = self.model.properties[property].kind;
        if matches!(kind, InputKind::Bool | InputKind::String) {
            let problem = format!("must be {kind}, not a range");
            self.report_value(property, Code::WrongType, json, &problem, ROWS_HELP.into());
            return None;
        }
        let mut end = |key| {
            let json = json.get(key)?;
            let number = json.whole()?;
            self.property_value(property, Value::Int(number), json).map(|_| number)
        };
        let (min, max) = end("min").zip(end("max"))?;
        if let Some(gap) = first_unlisted(&self.model.properties[property], min, max) {
            let problem = format!("does not have {gap} among its \"values\", but this range gives it");
            self.report_value(property, Code::OutOfRange, json, &problem, ROWS_HELP.into());
            return None;
        }
        if kind == InputKind::Float {
            self.diagnostics.extend(range_of_fractions(json, min, max));
        }
        Some(Assigned::Range { min, max })
    }

    fn property_value(
        &mut self,
        property: PropertyId,
        given: Value,
        json: JsonValue<'_>,
    ) -> Option<PropertyValue> {
        let declaration = &self.model.properties[property];
        let problem = match PropertyValue::new(declaration, given.clone()) {
            Ok(value) => return Some(value),
            Err(problem) => problem,
        };
        let fits_type = declaration.kind.convert(&given).is_some();
        let help = match (declaration.kind, &given) {
            (InputKind::String, Value::Text(text)) => {
                Help::suggest_or(self.suggester.closest(text, allowed_texts(declaration)), DECLARATION_HELP)
            }
            (InputKind::String, _) => format!("write \"{given}\", in quotes").into(),
            (InputKind::Bool, _) => "write true or false; for a random result, write \"chance(0.5)\"".into(),
            (InputKind::Int, Value::Float(_)) if !fits_type => {
                "round it, or declare the property as a \"float\"".into()
            }
            _ => DECLARATION_HELP.into(),
        };
        let code = if fits_type { Code::OutOfRange } else { Code::WrongType };
        self.report_value(property, code, json, &problem, help);
        None
    }

    /// `problem` completes a sentence that starts with the property's name.
    fn report_value(
        &mut self,
        property: PropertyId,
        code: Code,
        json: JsonValue<'_>,
        problem: &str,
        help: Help,
    ) {
        let message = format!("{} {problem}", quoted(self.model.properties.name(property)));
        let mut diagnostic = Diagnostic::error(code, json.span(), message).help(help);
        if let Some(origin) = self.model.properties[property].origin {
            diagnostic = diagnostic.related(origin, "declared here");
        }
        self.report(diagnostic);
    }
}

fn allowed_texts(declaration: &Input) -> impl Iterator<Item = &str> {
    declaration
        .allowed
        .iter()
        .filter_map(|value| if let Value::Text(text) = value { Some(&**text) } else { None })
}

/// The first number of the range that the declaration's `values` leave out.
fn first_unlisted(declaration: &Input, min: i64, max: i64) -> Option<i64> {
    if declaration.allowed.is_empty() {
        return None;
    }
    let whole = declaration.allowed.iter().filter_map(Value::number).filter(|number| number.fract() == 0.0);
    let listed: BTreeSet<_> = whole.map(|number| number as i64).collect();
    (min..=max).find(|number| !listed.contains(number))
}

fn formula_as_text(json: JsonValue<'_>, text: &str) -> Option<Diagnostic> {
    let code = text.trim();
    let is_draw = (code.starts_with("pick(") || code.starts_with("weighted(")) && code.ends_with(')');
    let is_choice = code.starts_with("if ") && code.ends_with('}');
    (is_draw || is_choice).then(|| {
        let message = "this looks like a formula, but a string property gets the text as it is";
        Diagnostic::warning(Code::MisreadValue, json.span(), message).help(ROWS_HELP)
    })
}

/// From 0 to 1, or from 1.0 to 2.0, looks like a range of fractions.
fn range_of_fractions(json: JsonValue<'_>, min: i64, max: i64) -> Option<Diagnostic> {
    let has_decimal_point = json.members().any(|end| end.value.raw().contains('.'));
    (max == min + 1 || (has_decimal_point && min < max)).then(|| {
        let message = format!("this range gives only the whole numbers from {min} to {max}");
        let help = format!("for steps of 0.01, write \"between({}, {}) / 100.0\"", min * 100, max * 100);
        Diagnostic::warning(Code::MisreadValue, json.span(), message).help(help)
    })
}
