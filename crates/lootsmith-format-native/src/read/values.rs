//! The `values` section: constants, and formulas over inputs and other values.

use lootsmith_core::Value;
use lootsmith_core::model::{NamedValue, ValueDefinition};
use lootsmith_core::support::numbers::parse_ratio;
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_script::Type;
use lootsmith_source::json::JsonValue;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Reader;
use super::definitions::{Definition, Definitions, Section};
use super::formulas::Draws;
use super::numbers::scalar;

const MOST_NAMES_SHOWN: usize = 20;

impl Reader<'_> {
    pub(super) fn values(&mut self, definitions: &Definitions<'_>) {
        let values = &definitions.values;
        for (&name, definition) in values {
            self.value_types.insert(name.to_owned(), Type::Unknown);
            self.check_no_input_is_called(name, definition.id);
        }
        let names: Vec<&str> = values.keys().copied().collect();
        let reads = self.reads_between(values);
        // Each component comes after those that it reads.
        for mut component in petgraph::algo::kosaraju_scc(&reads) {
            component.sort();
            let first = component[0];
            let definition = &values[first.index()];
            if component.len() > 1 || reads.contains_edge(first, first) {
                let shown: Vec<_> =
                    component.iter().take(MOST_NAMES_SHOWN).map(|node| names[node.index()]).collect();
                let message = format!("values are defined by each other in a cycle: {}", shown.join(", "));
                let help = "give one of them a plain number";
                self.report(Diagnostic::error(Code::ValueCycle, definition.id, message).help(help));
            } else {
                self.add_value(names[first.index()], definition);
            }
        }
    }

    fn check_no_input_is_called(&mut self, name: &str, span: Span) {
        let Some(input) = self.model.inputs.get(name) else { return };
        let message = format!("an input is already called {}", quoted(name));
        let mut diagnostic = Diagnostic::error(Code::DuplicateId, span, message)
            .help("rename the value: formulas read both by their bare names");
        if let Some(origin) = input.origin {
            diagnostic = diagnostic.related(origin, "the input");
        }
        self.report(diagnostic);
    }

    /// A graph with an edge from each value to those that it reads.
    fn reads_between(&mut self, values: &Section<'_>) -> DiGraph<(), ()> {
        let mut reads = DiGraph::new();
        for _ in values {
            reads.add_node(());
        }
        for (index, definition) in values.values().enumerate() {
            let Some(formula) = body(definition).str().filter(|text| parse_ratio(text).is_none()) else {
                continue;
            };
            for name in self.variables_of(formula) {
                if self.model.inputs.find(&name).is_none()
                    && let Some(read) = values.get_index_of(name.as_str())
                {
                    reads.update_edge(NodeIndex::new(index), NodeIndex::new(read), ());
                }
            }
        }
        reads
    }

    fn add_value(&mut self, name: &str, definition: &Definition<'_>) {
        let json = body(definition);
        let (value, value_type) = if let Some(constant) = constant(json) {
            let value_type = match constant {
                Value::Int(_) => Type::Int,
                Value::Float(_) => Type::Float,
                _ => Type::Unknown,
            };
            (ValueDefinition::Fixed(constant), value_type)
        } else if let Some(typed) = self.formula(json, "a value", Draws::Forbidden) {
            (ValueDefinition::Formula(typed.formula), typed.result)
        } else {
            return;
        };
        self.value_types.insert(name.to_owned(), value_type);
        self.model.values.insert(name, NamedValue { origin: definition.id, definition: value });
    }
}

/// A value is written either alone or as `{"value": …}`.
fn body<'a>(definition: &Definition<'a>) -> JsonValue<'a> {
    definition.json.get("value").unwrap_or(definition.json)
}

/// A string is a constant only if it holds nothing but a number. Any other string is a formula.
fn constant(json: JsonValue<'_>) -> Option<Value> {
    let Some(text) = json.str() else { return scalar(json) };
    let number = parse_ratio(text).filter(|number| number.is_finite())?;
    Some(text.trim().parse().map_or(Value::Float(number), Value::Int))
}
