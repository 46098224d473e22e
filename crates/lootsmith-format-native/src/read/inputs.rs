//! Inputs, and the values that are worked out from them.

use lootsmith_core::Value;
use lootsmith_core::model::{Input, InputKind, NamedValue, ValueDefinition};
use lootsmith_diagnostics::{Code, Diagnostic, Related, quoted};
use lootsmith_script::Type;
use lootsmith_source::json::JsonValue;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Reader;
use super::code::Draws;
use super::definitions::{Definition, Definitions};
use super::numbers::literal;

/// `5` is a whole number and `5.0` is not, as in Rhai.
pub(super) fn scalar(node: JsonValue<'_>) -> Option<Value> {
    let number = || node.raw().parse().map(Value::Int).ok().or(node.number().map(Value::Float));
    node.str().map(|text| Value::Text(text.into())).or(node.bool().map(Value::Bool)).or_else(number)
}

impl Reader<'_> {
    pub(super) fn inputs(&mut self, definitions: &Definitions<'_>) {
        self.model.inputs.insert("luck", Input::luck());
        for (name, definition) in &definitions.inputs {
            match self.input(name, definition) {
                Some(input) => drop(self.model.inputs.insert(name, input)),
                None => drop(self.misspelt_ids.insert((*name).to_owned())),
            }
        }
    }

    fn input(&mut self, name: &str, definition: &Definition<'_>) -> Option<Input> {
        let node = definition.node;
        let kind = match node.text_of("type")? {
            "int" => InputKind::Int,
            "float" => InputKind::Float,
            "bool" => InputKind::Bool,
            "string" => InputKind::String,
            _ => return None,
        };
        let is_number = matches!(kind, InputKind::Int | InputKind::Float);
        if name == "luck" && !is_number {
            self.report(
                Diagnostic::error(Code::WrongType, node.get("type")?.span(), "luck is always a number")
                    .help("write \"float\" or \"int\""),
            );
            return None;
        }
        let mut input = Input { origin: Some(definition.id), ..Input::new(kind, kind.zero()) };
        input.allowed =
            node.list("values").filter_map(|value| self.input_value(name, &input, value)).collect();
        if let Some(limit) = node.member("min").or(node.member("max")).filter(|_| !is_number) {
            let message = format!("\"{}\" means nothing for an input that is {kind}", limit.name);
            self.report(
                Diagnostic::error(Code::MisplacedKey, limit.key.span(), message)
                    .help("remove it, or list the allowed \"values\""),
            );
        } else if node.get("min").zip(node.get("max")).is_none_or(|(min, max)| self.ordered(node, min, max)) {
            (input.min, input.max) =
                (node.get("min").and_then(JsonValue::number), node.get("max").and_then(JsonValue::number));
        }
        match (node.get("default"), input.accept(kind.zero())) {
            (Some(default), _) => {
                input.default = self.input_value(name, &input, default).unwrap_or(kind.zero())
            }
            (None, Ok(_)) => {}
            (None, Err(_)) => {
                let message =
                    format!("{} defaults to {}, which it does not allow", quoted(name), kind.zero());
                self.report(
                    Diagnostic::advice(Code::ImplicitDefault, definition.id, message)
                        .help("give it a \"default\""),
                );
            }
        }
        Some(input)
    }

    pub(super) fn input_value(&mut self, name: &str, input: &Input, node: JsonValue<'_>) -> Option<Value> {
        let given = scalar(node)?;
        let fits_type = input.kind.convert(&given).is_some();
        let problem = match input.accept(given) {
            Ok(value) => return Some(value),
            Err(problem) => problem,
        };
        let diagnostic = Diagnostic::error(
            if fits_type { Code::OutOfRange } else { Code::WrongType },
            node.span(),
            format!("{} {problem}", quoted(name)),
        );
        self.report(match node.str().filter(|_| !fits_type).and_then(|text| input.parse(text.trim()).ok()) {
            Some(bare) => {
                diagnostic.help(format!("write {bare} without quotes")).fix(node.span(), bare.to_string())
            }
            None => diagnostic.help("change this value, or the input's declaration"),
        });
        None
    }

    pub(super) fn values(&mut self, definitions: &Definitions<'_>) {
        let values = &definitions.values;
        let body = |index: usize| values[index].node.get("value").unwrap_or(values[index].node);
        let mut reads = DiGraph::<(), ()>::new();
        for (name, definition) in values {
            reads.add_node(());
            self.value_types.insert((*name).to_owned(), Type::Unknown);
            if let Some(input) = self.model.inputs.get(name) {
                let mut diagnostic = Diagnostic::error(
                    Code::DuplicateId,
                    definition.id,
                    format!("an input is already called {}", quoted(name)),
                );
                diagnostic
                    .related
                    .extend(input.origin.map(|span| Related { span, label: "the input".to_owned() }));
                self.report(diagnostic.help("rename the value: formulas read both by their bare names"));
            }
        }
        for index in 0..values.len() {
            let variables =
                body(index).str().filter(|text| literal(text).is_none()).map(|text| self.variables_of(text));
            for read in variables
                .iter()
                .flatten()
                .filter(|name| self.model.inputs.find(name).is_none())
                .filter_map(|name| values.get_index_of(name.as_str()))
            {
                reads.update_edge(NodeIndex::new(index), NodeIndex::new(read), ());
            }
        }
        // Components come out with what they read before them.
        for mut circle in petgraph::algo::kosaraju_scc(&reads) {
            circle.sort();
            let name = |node: &NodeIndex| values.get_index(node.index()).map_or("", |(name, _)| *name);
            let (first, origin) = (circle[0], values[circle[0].index()].id);
            if circle.len() > 1 || reads.contains_edge(first, first) {
                let names: Vec<_> = circle.iter().take(20).map(name).collect();
                let message = format!("values are defined by each other in a cycle: {}", names.join(", "));
                self.report(
                    Diagnostic::error(Code::ValueCycle, origin, message)
                        .help("give one of them a plain number"),
                );
            } else if let Some((definition, kind)) = self.value(body(first.index())) {
                self.value_types.insert(name(&first).to_owned(), kind);
                self.model.values.insert(name(&first), NamedValue { origin, definition });
            }
        }
    }

    fn value(&mut self, node: JsonValue<'_>) -> Option<(ValueDefinition, Type)> {
        let fixed = match node.str() {
            None => scalar(node)?,
            Some(text) => match literal(text).filter(|number| number.is_finite()) {
                Some(number) => text.trim().parse().map_or(Value::Float(number), Value::Int),
                None => {
                    return self
                        .formula(node, "a value", Draws::Forbidden)
                        .map(|(formula, kind)| (ValueDefinition::Formula(formula), kind));
                }
            },
        };
        let kind = match fixed {
            Value::Int(_) => Type::Int,
            Value::Float(_) => Type::Float,
            _ => Type::Unknown,
        };
        Some((ValueDefinition::Fixed(fixed), kind))
    }
}
