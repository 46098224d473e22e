//! Variables: the inputs and values that formulas and scripts read by name.

use lootsmith_core::model::InputKind;
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted};
use lootsmith_format::Symbol;
use lootsmith_script::{Library, Type, Uses};

use super::Reader;

/// Each unknown name is looked for among the comparisons, so a huge script is cut short.
const MOST_COMPARISONS: usize = 1000;

impl Reader<'_> {
    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.model.inputs.find(name).is_some() || self.value_types.contains_key(name)
    }

    pub(super) fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.model.inputs.names().chain(self.value_types.keys().map(String::as_str))
    }

    pub(super) fn type_of(&self, name: &str) -> Type {
        // Statuses can add fractions to luck, however it is declared.
        if name == "luck" {
            return Type::Float;
        }
        match self.model.inputs.get(name).map(|input| input.kind) {
            Some(InputKind::Int) => Type::Int,
            Some(InputKind::Float) => Type::Float,
            Some(InputKind::String) => Type::Text,
            Some(InputKind::Bool) => Type::Bool,
            None => self.value_types.get(name).copied().unwrap_or(Type::Unknown),
        }
    }

    /// Gives whether an input or a value has this name, and reports it if not. `help` is for a cause that the caller
    /// already knows.
    pub(super) fn check_variable(
        &mut self,
        library: &Library,
        name: &str,
        span: Span,
        help: Option<String>,
    ) -> bool {
        if self.is_variable(name) {
            self.add_reference(span, Symbol::Name(name.into()));
            return true;
        }
        if !self.unread_names.contains(name) {
            let help = match help {
                Some(help) => Help::from(help),
                None => self.help_for_unknown_variable(library, name),
            };
            let message = format!("no input or value is called {}", quoted(name));
            self.report(Diagnostic::error(Code::UnknownName, span, message).help(help));
        }
        false
    }

    /// Whether the name at this place is unknown, and is compared with something that holds text.
    pub(super) fn lacks_quotes(&self, uses: &Uses, name: &str, span: Span) -> bool {
        let holds_text = |test: &Comparison| {
            self.type_of(&test.name) == Type::Text
                || (test.is_property && matches!(&*test.name, "event" | "item"))
        };
        !self.is_variable(name)
            && uses
                .comparisons
                .iter()
                .take(MOST_COMPARISONS)
                .any(|test| test.span == span && holds_text(test))
    }

    fn help_for_unknown_variable(&self, library: &Library, name: &str) -> Help {
        if self.model.properties.find(name).is_some() {
            "that is a property, which only a hook can read, in stack.properties".into()
        } else if let Some(near) = self.suggester.closest(name, self.variable_names()) {
            Help::suggest(near)
        } else if name == "ctx" {
            "a formula reads inputs by their bare names, as in luck; pass them to a function one by one"
                .into()
        } else if library.defines(name) {
            format!("to call the function, write {name}(…)").into()
        } else if self.model.items.find(name).is_some() {
            format!("an id stands in quotes, as in owned(\\\"{name}\\\")").into()
        } else {
            "declare it under \"inputs\" or \"values\"".into()
        }
    }
}
