//! A pattern that is written in a pack.

use lootsmith_core::model::Pattern;
use lootsmith_diagnostics::Diagnostic;
use lootsmith_format::Symbol;
use lootsmith_source::json::JsonValue;

use super::Reader;

impl Reader<'_> {
    /// `text` is the start of the string in `json`.
    pub(super) fn pattern(&mut self, json: JsonValue<'_>, text: &str) -> Option<Pattern> {
        if let Some(places) = Pattern::places(text)
            && let Some(item) = self.model.items.find(&text[places.subject.clone()])
        {
            self.add_reference(
                json.span_within(places.subject.start, places.subject.end),
                Symbol::Item(item),
            );
        }
        for place in Pattern::places(text).into_iter().flat_map(|places| places.tested_names) {
            if let Some(property) = self.model.properties.find(&text[place.clone()]) {
                self.add_reference(json.span_within(place.start, place.end), Symbol::Property(property));
            }
        }
        match Pattern::parse(&self.model, text) {
            Ok(pattern) => Some(pattern),
            Err(error) => {
                if !self.unread_names.contains(&text[error.place.clone()]) {
                    let span = json.span_within(error.place.start, error.place.end);
                    self.report(Diagnostic::error(error.code, span, error.message).help(error.help));
                }
                None
            }
        }
    }
}
