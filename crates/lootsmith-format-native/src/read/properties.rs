//! The `properties` section.

use lootsmith_core::model::PropertyId;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_format::Symbol;

use super::Reader;
use super::definitions::Definitions;

impl Reader<'_> {
    pub(super) fn properties(&mut self, definitions: &Definitions<'_>) {
        for (&name, definition) in &definitions.properties {
            if let Some(declaration) = self.declaration(name, definition) {
                self.model.properties.insert(name, declaration);
            } else {
                self.unread_names.faulty_ids.insert(name.to_owned());
            }
        }
        self.explain_properties_as_keys();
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

    /// The schema reports `{"item": "sword", "damage": 5}`, but does not know that `damage` is a property.
    fn explain_properties_as_keys(&mut self) {
        for diagnostic in self.diagnostics.iter_mut().filter(|found| found.code == Code::UnknownKey) {
            let name = self.sources.slice(diagnostic.span).trim_matches('"');
            if diagnostic.suggestion().is_none() && self.model.properties.find(name).is_some() {
                let help = format!("a row gives a property with \"properties\": {{\"{name}\": …}}");
                diagnostic.help = Some(help.into());
            }
        }
    }
}
