//! The `inputs` section.

use lootsmith_core::Value;
use lootsmith_core::model::{Input, InputKind};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::{Definition, Definitions};
use super::numbers::scalar;

impl Reader<'_> {
    pub(super) fn inputs(&mut self, definitions: &Definitions<'_>) {
        for (&name, definition) in &definitions.inputs {
            if let Some(input) = self.input(name, definition) {
                self.model.inputs.insert(name, input);
            } else {
                self.unread_names.faulty_ids.insert(name.to_owned());
            }
        }
    }

    /// A value for this input. It is reported if the input does not accept it.
    pub(super) fn input_value(&mut self, name: &str, input: &Input, json: JsonValue<'_>) -> Option<Value> {
        let given = scalar(json)?;
        let fits_type = input.kind.convert(&given).is_some();
        let problem = match input.accept(given) {
            Ok(value) => return Some(value),
            Err(problem) => problem,
        };
        let code = if fits_type { Code::OutOfRange } else { Code::WrongType };
        let diagnostic = Diagnostic::error(code, json.span(), format!("{} {problem}", quoted(name)));
        if !fits_type
            && let Some(text) = json.str()
            && let Ok(bare) = input.parse(text.trim())
        {
            self.report(
                diagnostic.help(format!("write {bare} without quotes")).fix(json.span(), bare.to_string()),
            );
        } else {
            self.report(diagnostic.help("change this value, or the declaration"));
        }
        None
    }

    /// The type and the limits of an input or a property.
    pub(super) fn declaration(&mut self, name: &str, definition: &Definition<'_>) -> Option<Input> {
        let json = definition.json;
        let kind = match json.text_of("type")? {
            "int" => InputKind::Int,
            "float" => InputKind::Float,
            "bool" => InputKind::Bool,
            "string" => InputKind::String,
            _ => return None,
        };

        let mut input = Input { origin: Some(definition.id), ..Input::new(kind, kind.zero()) };
        input.allowed =
            json.list("values").filter_map(|value| self.input_value(name, &input, value)).collect();
        self.read_limits(json, &mut input);
        Some(input)
    }

    fn input(&mut self, name: &str, definition: &Definition<'_>) -> Option<Input> {
        let json = definition.json;
        if name == "luck" && matches!(json.text_of("type")?, "bool" | "string") {
            let diagnostic =
                Diagnostic::error(Code::WrongType, json.get("type")?.span(), "luck is always a number");
            self.report(diagnostic.help("write \"float\" or \"int\""));
            return None;
        }
        let mut input = self.declaration(name, definition)?;
        let kind = input.kind;
        if let Some(default) = json.get("default") {
            input.default = self.input_value(name, &input, default).unwrap_or(kind.zero());
        } else if input.accept(kind.zero()).is_err() {
            let message = format!("{} defaults to {}, which it does not allow", quoted(name), kind.zero());
            self.report(
                Diagnostic::advice(Code::ImplicitDefault, definition.id, message)
                    .help("give it a \"default\""),
            );
        }
        Some(input)
    }

    fn read_limits(&mut self, json: JsonValue<'_>, input: &mut Input) {
        let Some(limit) = json.member("min").or(json.member("max")) else { return };
        if !is_number(input.kind) {
            let message = format!("\"{}\" means nothing for a value that is {}", limit.name, input.kind);
            let help = "remove it, or list the allowed \"values\"";
            self.report(Diagnostic::error(Code::MisplacedKey, limit.key.span(), message).help(help));
        } else if self.check_range(json) {
            input.min = json.get("min").and_then(JsonValue::number);
            input.max = json.get("max").and_then(JsonValue::number);
        }
    }
}

fn is_number(kind: InputKind) -> bool {
    matches!(kind, InputKind::Int | InputKind::Float)
}
