//! A pack's `tests`.

use lootsmith_core::model::{
    Claim, Expected, Horizon, InputId, OddsClaim, Pattern, Test, TestSubject, WaitClaim,
};
use lootsmith_core::{Model, TableId, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, closest, quoted};
use lootsmith_format::Symbol;
use lootsmith_format::wait_test::{TestNames, is_wait_test, read_wait_claim};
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
        let claim = if is_wait_test(json) {
            self.wait_claim(json).map(Box::new).map(Claim::Wait)
        } else {
            self.odds_claim(json).map(Box::new).map(Claim::Odds)
        };
        let inputs = self.test_inputs(json);
        let statuses =
            json.list("statuses").filter_map(|status| self.status(status.str()?, status.span())).collect();
        let at = json.get("at").and_then(|at| self.time(at));
        let name = json.text_of("name").map(str::to_owned);
        Some(Test { origin: json.span(), name, inputs, statuses, at, claim: claim? })
    }

    fn wait_claim(&mut self, json: JsonValue<'_>) -> Option<WaitClaim> {
        let spreads = json.entries("events").chain(json.entries("hours"));
        for figure in spreads.map(|member| member.value).chain(json.get("reachable")) {
            self.check_range(figure);
        }
        read_wait_claim(json, self)
    }

    fn odds_claim(&mut self, json: JsonValue<'_>) -> Option<OddsClaim> {
        let table = self.named(json, "table", Self::table);
        let subject = match json.get("item") {
            Some(item) => self.test_subject(item),
            None => Some(TestSubject::Everything),
        };
        let chance = self.expected(json, "chance");
        let mean = self.expected(json, "mean");
        let value = self.expected(json, "value");
        if self.files.is_well_formed(json.span()) {
            self.check_figures(json);
        }
        let horizon = self.test_horizon(json);
        Some(OddsClaim { table: table?, subject: subject?, horizon, chance, mean, value })
    }

    fn test_subject(&mut self, json: JsonValue<'_>) -> Option<TestSubject> {
        match json.str()? {
            "nothing" => Some(TestSubject::Nothing),
            text => self.find_pattern(json, text).map(TestSubject::Matches),
        }
    }

    /// Reports a key that is missing, or a figure that does not fit what the test is about.
    fn check_figures(&mut self, test: JsonValue<'_>) {
        if let Some(diagnostic) = lootsmith_format::missing_odds_key(test) {
            self.report(diagnostic);
        }

        let Some(value) = test.member("value") else { return };
        if test.text_of("item") == Some("nothing") {
            let diagnostic =
                Diagnostic::error(Code::MisplacedKey, value.key.span(), "\"nothing\" has no value");
            self.report(diagnostic.help("test the value of the table in a test without \"item\""));
        } else if !self.model.has_item_values() {
            let message = "no item has a \"value\", so there is none to test";
            let help = "give the items a \"value\"; to test a count, write \"mean\"";
            self.report(Diagnostic::error(Code::MisplacedKey, value.key.span(), message).help(help));
        }
    }

    fn expected(&mut self, test: JsonValue<'_>, key: &str) -> Option<Expected> {
        let json = test.get(key)?;
        self.check_range(json);
        Some(lootsmith_format::expected_figure(json))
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

impl TestNames for Reader<'_> {
    fn model(&self) -> &Model {
        &self.model
    }

    fn find_pattern(&mut self, json: JsonValue<'_>, text: &str) -> Option<Pattern> {
        if !Pattern::is_plain(text) {
            return self.pattern(json, text);
        }
        let span = if json.str() == Some(text) { json.span() } else { json.span_within(0, text.len()) };
        let item = self.item(text, span)?;
        Some(Pattern::of_item(&self.model, item))
    }

    fn find_table(&mut self, name: &str, span: Span) -> Option<TableId> {
        self.table(name, span)
    }

    fn add_diagnostic(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
    }
}
