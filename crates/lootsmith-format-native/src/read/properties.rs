//! The `properties` section, and the `properties` of a row.

use lootsmith_core::Value;
use lootsmith_core::model::{Assigned, Assignment, ITEM_KEYS, InputKind, PropertyId, PropertyValue};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_format::Symbol;
use lootsmith_source::json::{JsonValue, Member};

use super::Reader;
use super::definitions::Definitions;
use super::formulas::Draws;
use super::numbers::{literal, scalar};

impl Reader<'_> {
    pub(super) fn properties(&mut self, definitions: &Definitions<'_>) {
        for (&name, definition) in &definitions.properties {
            if ITEM_KEYS.contains(&name) {
                let message = format!(
                    "a property cannot be called {}, since patterns read that from the item",
                    quoted(name)
                );
                let help = "choose another name, such as \"tier\" or \"kind\"";
                self.report(Diagnostic::error(Code::InvalidId, definition.id, message).help(help));
            } else if let Some(declaration) = self.declaration(name, definition) {
                self.model.properties.insert(name, declaration);
                continue;
            }
            self.unread_names.faulty_ids.insert(name.to_owned());
        }
    }

    /// Reads every entry before it gives up, so that all faults are reported.
    pub(super) fn assignments(&mut self, json: JsonValue<'_>) -> Option<Vec<Assignment>> {
        let assignments: Vec<_> = json.members().map(|member| self.assignment(member)).collect();
        assignments.into_iter().collect()
    }

    pub(super) fn property(&mut self, name: &str, span: Span) -> Option<PropertyId> {
        let property = self.model.properties.find(name);
        if let Some(property) = property {
            self.add_reference(span, Symbol::Property(property));
        } else if !self.unread_names.contains(name) {
            let near = self.suggester.closest(name, self.model.properties.names());
            let help = Help::suggest_or(near, "declare it under \"properties\", at the top of a data file");
            let message = format!("no property is called {}", quoted(name));
            self.report(Diagnostic::error(Code::UnknownName, span, message).help(help));
        }
        property
    }

    fn assignment(&mut self, member: Member<'_>) -> Option<Assignment> {
        let property = self.property(member.name, member.key.span())?;
        let json = member.value;
        let kind = self.model.properties[property].kind;
        let value = match json.str() {
            None if json.is_object() => self.assigned_range(property, json)?,
            Some(text) if kind != InputKind::String => match literal(text) {
                Some(number) => Assigned::Fixed(self.property_value(property, Value::Float(number), json)?),
                None => Assigned::Formula(Box::new(
                    self.formula(json, &quoted(member.name), Draws::Allowed)?.formula,
                )),
            },
            _ => Assigned::Fixed(self.property_value(property, scalar(json)?, json)?),
        };
        Some(Assignment { origin: member.span(), property, value })
    }

    fn assigned_range(&mut self, property: PropertyId, json: JsonValue<'_>) -> Option<Assigned> {
        if !self.files.is_well_formed(json.span()) || !self.check_range(json) {
            return None;
        }
        let mut end = |key| {
            let json = json.get(key)?;
            let number = i64::try_from(json.whole()?).ok()?;
            self.property_value(property, Value::Int(number), json).map(|_| number)
        };
        Some(Assigned::Range { min: end("min")?, max: end("max")? })
    }

    fn property_value(
        &mut self,
        property: PropertyId,
        given: Value,
        json: JsonValue<'_>,
    ) -> Option<PropertyValue> {
        let declaration = &self.model.properties[property];
        let code =
            if declaration.kind.convert(&given).is_some() { Code::OutOfRange } else { Code::WrongType };
        let problem = match PropertyValue::new(declaration, given) {
            Ok(value) => return Some(value),
            Err(problem) => problem,
        };
        let message = format!("{} {problem}", quoted(self.model.properties.name(property)));
        self.report(
            Diagnostic::error(code, json.span(), message)
                .help("change this value, or the property's declaration"),
        );
        None
    }
}
