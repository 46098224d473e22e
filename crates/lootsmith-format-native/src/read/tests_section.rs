//! A pack's `tests`.

use lootsmith_core::Value;
use lootsmith_core::model::{Expected, Horizon, InputId, Target, Test};
use lootsmith_diagnostics::{Code, Diagnostic, Help, closest, quoted};
use lootsmith_format::Symbol;
use lootsmith_source::json::JsonValue;

use super::definitions::Definitions;
use super::numbers::positive;
use super::{Reader, is_set};

impl Reader<'_> {
    pub(super) fn tests(&mut self, definitions: &Definitions<'_>) {
        for &json in &definitions.tests {
            if let Some(test) = self.test(json) {
                self.model.tests.push(test);
            }
        }
    }

    /// Reads every part before it gives up, so that all faults are reported.
    fn test(&mut self, json: JsonValue<'_>) -> Option<Test> {
        let table = self.named(json, "table", Self::table);
        let is_about_nothing = json.text_of("item") == Some("nothing");
        let item = if is_about_nothing { None } else { self.named(json, "item", Self::item) };
        let chance = self.expected(json, "chance");
        let mean = self.expected(json, "mean");
        let has_a_figure = chance.is_some() || (mean.is_some() && !is_about_nothing);
        if !has_a_figure && self.files.is_well_formed(json.span()) {
            let keys = if is_about_nothing { "\"chance\"" } else { "\"chance\" or \"mean\"" };
            let diagnostic =
                Diagnostic::error(Code::MissingKey, json.span(), format!("this test needs {keys}"));
            self.report(diagnostic.help("add the figure that you expect"));
        }
        let horizon = self.test_horizon(json);
        let inputs = self.test_inputs(json);
        let statuses =
            json.list("statuses").filter_map(|status| self.status(status.str()?, status.span())).collect();
        let at = json.get("at").and_then(|at| self.time(at));
        let name = json.text_of("name").map(str::to_owned);
        Some(Test {
            origin: json.span(),
            name,
            table: table?,
            item,
            chance,
            mean,
            inputs,
            statuses,
            at,
            horizon,
        })
    }

    fn expected(&mut self, test: JsonValue<'_>, key: &str) -> Option<Expected> {
        let json = test.get(key)?;
        self.check_range(json);
        let limit = |key| json.get(key).and_then(JsonValue::number);
        let target = match json.number() {
            Some(number) => Target::About(number),
            None => Target::Between { min: limit("min"), max: limit("max") },
        };
        Some(Expected { origin: json.span(), target })
    }

    fn test_horizon(&mut self, test: JsonValue<'_>) -> Horizon {
        let within = test.member("within");
        if is_set(test, "long_run") {
            if let Some(within) = within {
                let message = "a test cannot have both \"within\" and \"long_run\"";
                let help = "split it into two tests";
                self.report(Diagnostic::error(Code::MisplacedKey, within.key.span(), message).help(help));
            }
            return Horizon::LongRun;
        }
        match within {
            Some(within) => Horizon::Within(positive(within.value).unwrap_or(1)),
            None => Horizon::Event,
        }
    }

    fn test_inputs(&mut self, test: JsonValue<'_>) -> Vec<(InputId, Value)> {
        let mut inputs = Vec::new();
        for given in test.entries("inputs") {
            if let Some(id) = self.model.inputs.find(given.name) {
                self.add_reference(given.key.span(), Symbol::Name(given.name.into()));
                let input = self.model.inputs[id].clone();
                if let Some(value) = self.input_value(given.name, &input, given.value) {
                    inputs.push((id, value));
                }
            } else if !self.unread_names.contains(given.name) {
                let message = format!("no input is called {}", quoted(given.name));
                let near = closest(given.name, self.model.inputs.names());
                let help = Help::suggest_or(near, "declare it under \"inputs\"");
                self.report(Diagnostic::error(Code::UnknownName, given.key.span(), message).help(help));
            }
        }
        inputs
    }
}
