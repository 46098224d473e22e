//! A pack's `tests`.

use lootsmith_core::model::{Expected, Horizon, Target, Test};
use lootsmith_diagnostics::{Code, Diagnostic, did_you_mean, quoted};
use lootsmith_format::{Reference, Symbol};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::Definitions;
use super::sections::positive;

impl Reader<'_> {
    pub(super) fn tests(&mut self, definitions: &Definitions<'_>) {
        for &node in &definitions.tests {
            let test = self.test(node);
            self.model.tests.extend(test);
        }
    }

    fn test(&mut self, node: JsonValue<'_>) -> Option<Test> {
        let table = self.named(node, "table", Self::table);
        let is_empty = node.text_of("item") == Some("nothing");
        let item = if is_empty { None } else { self.named(node, "item", Self::item) };
        let (chance, mean) = (self.expected(node, "chance"), self.expected(node, "mean"));
        if chance.is_none() && (mean.is_none() || is_empty) && self.files.is_sound(node.span()) {
            let keys = if is_empty { "\"chance\"" } else { "\"chance\" or \"mean\"" };
            self.report(
                Diagnostic::error(Code::MissingKey, node.span(), format!("this test needs {keys}"))
                    .help("add the figure that you expect"),
            );
        }
        let horizon =
            match (node.member("within"), node.get("long_run").and_then(JsonValue::bool) == Some(true)) {
                (Some(within), true) => {
                    let diagnostic = Diagnostic::error(
                        Code::MisplacedKey,
                        within.key.span(),
                        "a test cannot have both \"within\" and \"long_run\"",
                    );
                    self.report(diagnostic.help("split it into two tests"));
                    Horizon::LongRun
                }
                (Some(within), false) => Horizon::Within(positive(within.value).unwrap_or(1)),
                (None, long_run) => {
                    if long_run {
                        Horizon::LongRun
                    } else {
                        Horizon::Event
                    }
                }
            };
        let mut inputs = Vec::new();
        for given in node.entries("inputs") {
            if let Some(id) = self.model.inputs.find(given.name) {
                self.references
                    .push(Reference { span: given.key.span(), symbol: Symbol::Name(given.name.into()) });
                inputs.extend(
                    self.input_value(given.name, &self.model.inputs[id].clone(), given.value)
                        .map(|value| (id, value)),
                );
            } else if !self.is_excused(given.name) {
                let help = did_you_mean(given.name, self.model.inputs.names())
                    .unwrap_or_else(|| "declare it under \"inputs\"".into());
                self.report(
                    Diagnostic::error(
                        Code::UnknownName,
                        given.key.span(),
                        format!("no input is called {}", quoted(given.name)),
                    )
                    .help(help),
                );
            }
        }
        let statuses =
            node.list("statuses").filter_map(|status| self.status(status.str()?, status.span())).collect();
        let at = node.get("at").and_then(|at| self.time(at));
        let name = node.text_of("name").map(str::to_owned);
        Some(Test {
            origin: node.span(),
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
        let node = test.get(key)?;
        let (min, max) = (node.get("min"), node.get("max"));
        if let Some((min, max)) = min.zip(max) {
            self.ordered(node, min, max);
        }
        let range = Target::Between(min.and_then(JsonValue::number), max.and_then(JsonValue::number));
        Some(Expected { origin: node.span(), target: node.number().map_or(range, Target::About) })
    }
}
