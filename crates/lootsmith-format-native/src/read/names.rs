//! Finds the item, table or status that a name refers to, and reports the name if there is none.

use lootsmith_core::model::{Id, Registry};
use lootsmith_core::{ItemId, StatusId, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted, similar};
use lootsmith_format::Symbol;
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::ids::{cleaned_id, fits_id, invalid_id};

/// A name that refers to nothing, and what to say about it.
struct UnknownName<'a> {
    name: &'a str,
    span: Span,
    code: Code,
    noun: &'static str,
    /// The help if the name belongs to another kind of thing. It is given in place of a similar name.
    other_kind_help: Option<&'static str>,
    /// The help if nothing better is known.
    default_help: &'static str,
}

impl Reader<'_> {
    pub(super) fn item(&mut self, name: &str, span: Span) -> Option<ItemId> {
        self.item_with_help(name, span, "define it under \"items\", or add its pack to \"depends\"")
    }

    /// Only a row can be `optional`, so it has a help of its own.
    pub(super) fn row_item(&mut self, name: &str, span: Span) -> Option<ItemId> {
        let help = "define it under \"items\"; if it comes from a mod that may be absent, add \"optional\": true to its row";
        self.item_with_help(name, span, help)
    }

    pub(super) fn table(&mut self, name: &str, span: Span) -> Option<TableId> {
        if let Some(table) = self.model.tables.find(name) {
            self.add_reference(span, Symbol::Table(table));
            return Some(table);
        }
        let is_item = self.model.items.find(name).is_some();
        let unknown = UnknownName {
            name,
            span,
            code: Code::UnknownTable,
            noun: "table",
            other_kind_help: is_item.then_some("an item has that name; a row drops one with \"item\""),
            default_help: "define it under \"loot_tables\", or add its pack to \"depends\"",
        };
        self.report(self.explain(&unknown, &self.model.tables)?);
        None
    }

    pub(super) fn status(&mut self, name: &str, span: Span) -> Option<StatusId> {
        if let Some(status) = self.model.statuses.find(name) {
            self.add_reference(span, Symbol::Status(status));
            return Some(status);
        }
        let unknown = UnknownName {
            name,
            span,
            code: Code::UnknownStatus,
            noun: "status",
            other_kind_help: None,
            default_help: "define it under \"statuses\"",
        };
        self.report(self.explain(&unknown, &self.model.statuses)?);
        None
    }

    /// Looks up the string under a key. `find` is `Self::item`, `Self::table` or `Self::status`.
    pub(super) fn named<I>(
        &mut self,
        json: JsonValue<'_>,
        key: &str,
        find: fn(&mut Self, &str, Span) -> Option<I>,
    ) -> Option<I> {
        let name = json.get(key)?;
        find(self, name.str()?, name.span())
    }

    pub(super) fn event(&mut self, event: JsonValue<'_>) -> Option<TableId> {
        let name = event.str()?;
        if self.model.tables.find(name).is_some() || self.unread_names.contains(name) {
            return self.table(name, event.span());
        }
        let message = format!("the event {} has no table, so it would drop nothing", quoted(name));
        let diagnostic = Diagnostic::error(Code::EventWithoutTable, event.span(), message);
        if let Some(near) = self.suggester.closest(name, self.model.tables.names())
            && let Some(table) = self.model.tables.get(near)
        {
            let help = Help::suggest_because(near, "An event rolls the table of exactly its name");
            self.report(diagnostic.related(table.origin, "nearly the same").help(help));
        } else {
            self.report(diagnostic.help("add a table of that name under \"loot_tables\""));
        }
        None
    }

    fn item_with_help(&mut self, name: &str, span: Span, default_help: &'static str) -> Option<ItemId> {
        if let Some(item) = self.model.items.find(name) {
            self.add_reference(span, Symbol::Item(item));
            return Some(item);
        }
        let other_kind_help = if self.model.tables.find(name).is_some() {
            Some("a table has that name; a row rolls one with \"table\"")
        } else if name == "nothing" {
            Some("\"nothing\" can only be dropped; name a real item")
        } else {
            None
        };
        let unknown =
            UnknownName { name, span, code: Code::UnknownItem, noun: "item", other_kind_help, default_help };
        self.report(self.explain(&unknown, &self.model.items)?);
        None
    }

    /// `None` if the name may be defined in something that could not be read.
    fn explain<I: Id, T>(&self, unknown: &UnknownName<'_>, known: &Registry<I, T>) -> Option<Diagnostic> {
        let UnknownName { name, span, code, noun, other_kind_help, default_help } = *unknown;
        if self.unread_names.contains(name) {
            return None;
        }
        // A fix writes plain quotes, which would be wrong inside a formula.
        let can_fix = self.sources.slice(span).starts_with('"');
        let cleaned = cleaned_id(name);
        if known.find(&cleaned).is_some() && !name.chars().all(fits_id) {
            let mut diagnostic = invalid_id(name, span)?;
            if !can_fix {
                diagnostic.fix.clear();
            }
            return Some(diagnostic);
        }

        let diagnostic = Diagnostic::error(code, span, format!("no {noun} is called {}", quoted(name)));
        let near = self.suggester.closest(&cleaned, known.names()).filter(|_| other_kind_help.is_none());
        let by_display_name =
            if code == Code::UnknownItem { self.display_names.get(name).copied() } else { None };
        let Some(meant) = near.or(by_display_name) else {
            return Some(diagnostic.help(other_kind_help.unwrap_or(default_help)));
        };
        let diagnostic = diagnostic.help(Help::suggest(meant));
        // Only a difference in case is beyond doubt.
        let is_certain = meant.eq_ignore_ascii_case(name)
            && known.names().filter(|other| similar(other, name)).count() == 1;
        if is_certain && can_fix {
            return Some(diagnostic.fix(span, format!("\"{meant}\"")));
        }
        Some(diagnostic)
    }
}
