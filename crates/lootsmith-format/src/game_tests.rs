//! The `tests` in the `lootsmith.json` of another game's pack.

use lootsmith_core::model::{Claim, Horizon, InputId, OddsClaim, Pattern, Test, TestSubject, find};
use lootsmith_core::{Model, TableId, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::json::JsonValue;

use crate::pack_tests::{expected_figure, missing_odds_key};
use crate::wait_test::{TestNames, is_wait_test, read_wait_claim};

pub(crate) struct TestReader<'a> {
    pub model: &'a Model,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl TestReader<'_> {
    pub fn read(&mut self, test: JsonValue<'_>, inputs: Vec<(InputId, Value)>) -> Option<Test> {
        let claim = if is_wait_test(test) {
            Claim::Wait(Box::new(read_wait_claim(test, self)?))
        } else {
            Claim::Odds(Box::new(self.odds_claim(test)?))
        };
        let name = test.text_of("name").map(str::to_owned);
        Some(Test { origin: test.span(), name, inputs, statuses: Vec::new(), at: None, claim })
    }

    fn odds_claim(&mut self, test: JsonValue<'_>) -> Option<OddsClaim> {
        self.check_keys(test);
        let item = test.get("item")?;
        let subject = match item.str()? {
            "nothing" => Some(TestSubject::Nothing),
            text => self.find_pattern(item, text).map(TestSubject::Matches),
        };
        let name = test.get("table")?;
        let table = self.find_table(name.str()?, name.span())?;
        let events =
            test.get("within").and_then(JsonValue::whole).and_then(|events| u64::try_from(events).ok());
        Some(OddsClaim {
            table,
            subject: subject?,
            horizon: events.map_or(Horizon::Event, Horizon::Within),
            chance: test.get("chance").map(expected_figure),
            mean: test.get("mean").map(expected_figure),
            value: None,
        })
    }

    fn check_keys(&mut self, test: JsonValue<'_>) {
        // A key with a typo has been reported, and may be the missing one.
        let is_typo = |found: &Diagnostic| found.code == Code::UnknownKey && test.span().contains(found.span);
        if !test.is_object() || self.diagnostics.iter().any(is_typo) {
            return;
        }
        self.diagnostics.extend(missing_odds_key(test));
    }
}

impl TestNames for TestReader<'_> {
    fn model(&self) -> &Model {
        self.model
    }

    fn find_pattern(&mut self, json: JsonValue<'_>, text: &str) -> Option<Pattern> {
        match Pattern::parse(self.model, text) {
            Ok(pattern) => Some(pattern),
            Err(error) => {
                let span = json.span_within(error.place.start, error.place.end);
                self.add_diagnostic(Diagnostic::error(error.code, span, error.message).help(error.help));
                None
            }
        }
    }

    fn find_table(&mut self, name: &str, span: Span) -> Option<TableId> {
        let table = find(&self.model.tables, "table", name);
        table
            .map_err(|problem| self.add_diagnostic(Diagnostic::error(Code::UnknownTable, span, problem)))
            .ok()
    }

    fn add_diagnostic(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }
}
