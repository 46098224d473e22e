//! What makes an id valid, and what a name refers to.

use lootsmith_core::model::{Id, Registry};
use lootsmith_core::{ItemId, StatusId, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, quoted, similar};
use lootsmith_format::{Reference, Symbol};
use lootsmith_script::Library;
use lootsmith_source::json::JsonValue;

use super::Reader;

pub fn fits_id(found: char) -> bool {
    found.is_alphanumeric() || "_-./:".contains(found)
}

/// The id that was meant, if an input method or a stray space spoilt it.
fn narrowed(name: &str) -> String {
    let narrow = |found| {
        if matches!(found, '！'..='～') {
            char::from_u32(found as u32 - 0xFEE0).unwrap_or(found)
        } else {
            found
        }
    };
    name.trim()
        .chars()
        .filter(|found| !matches!(found, '\u{200b}'..='\u{200f}' | '\u{feff}'))
        .map(narrow)
        .collect()
}

fn invalid_id(name: &str, span: Span) -> Option<Diagnostic> {
    let message = match name.chars().find(|found| !fits_id(*found)) {
        _ if name.is_empty() => "an id cannot be empty".to_owned(),
        None => return None,
        Some(found) if found.is_whitespace() => format!("the id {} has a space in it", quoted(name)),
        Some(found @ '！'..='～') => {
            format!("the id {} has a full-width \"{found}\" (U+{:04X})", quoted(name), found as u32)
        }
        Some(found) => format!("the id {} has \"{found}\" (U+{:04X}) in it", quoted(name), found as u32),
    };
    let (diagnostic, meant) = (Diagnostic::error(Code::InvalidId, span, message), narrowed(name));
    Some(match !meant.is_empty() && meant.chars().all(fits_id) {
        true => diagnostic.help(format!("write {}", quoted(&meant))).fix(span, format!("\"{meant}\"")),
        false => diagnostic.help("an id is made of letters, digits and _ - . / :"),
    })
}

impl Reader<'_> {
    pub(super) fn check_id(&mut self, id: JsonValue<'_>, noun: &str) {
        let name = id.str().unwrap_or_default();
        if let Some(diagnostic) = invalid_id(name, id.span()) {
            self.misspelt_ids.insert(narrowed(name).replace(' ', "_"));
            self.report(diagnostic);
        } else if noun == "item" && name == "nothing" {
            let diagnostic =
                Diagnostic::error(Code::InvalidId, id.span(), "the item \"nothing\" is built in");
            self.report(diagnostic.help("remove this definition; rows can use \"nothing\" without it"));
        } else if name.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
            let diagnostic = Diagnostic::advice(
                Code::IdStyle,
                id.span(),
                format!("the id {} is not lower-case ASCII", quoted(name)),
            );
            self.report(diagnostic.help(
                "ids are case-sensitive and get typed in commands; keep the text for people in \"name\"",
            ));
        }
    }

    pub(super) fn check_variable_name(&mut self, key: JsonValue<'_>) {
        let name = key.str().unwrap_or_default();
        if !Library::is_variable_name(name) || matches!(name, "event" | "ctx") {
            let diagnostic = Diagnostic::error(
                Code::InvalidId,
                key.span(),
                format!("formulas cannot use {} as a name", quoted(name)),
            );
            self.misspelt_ids.insert(name.replace([' ', '-'], "_"));
            self.report(diagnostic.help("use ASCII letters, digits and _, starting with a letter; not \"event\", \"ctx\" or a Rhai keyword"));
        }
    }

    pub(super) fn is_excused(&self, name: &str) -> bool {
        self.excuse_all || self.excused.contains(name) || self.misspelt_ids.contains(name)
    }

    pub(super) fn item(&mut self, name: &str, span: Span) -> Option<ItemId> {
        self.item_or_advise(name, span, "define it under \"items\", or add its pack to \"depends\"")
    }

    /// Only a row can be `optional`.
    pub(super) fn row_item(&mut self, name: &str, span: Span) -> Option<ItemId> {
        let help = "define it under \"items\"; if it comes from a mod that may be absent, add \"optional\": true to its row";
        self.item_or_advise(name, span, help)
    }

    fn item_or_advise(&mut self, name: &str, span: Span, fallback: &str) -> Option<ItemId> {
        let Some(item) = self.model.items.find(name) else {
            let other =
                self.model.tables.find(name).map(|_| "a table has that name; a row rolls one with \"table\"");
            let other =
                other.or((name == "nothing").then_some("\"nothing\" can only be dropped; name a real item"));
            self.diagnostics.extend(self.unknown(
                &self.model.items,
                (Code::UnknownItem, "item"),
                name,
                span,
                other,
                fallback,
            ));
            return None;
        };
        self.references.push(Reference { span, symbol: Symbol::Item(item) });
        Some(item)
    }

    pub(super) fn table(&mut self, name: &str, span: Span) -> Option<TableId> {
        let Some(table) = self.model.tables.find(name) else {
            let other =
                self.model.items.find(name).map(|_| "an item has that name; a row drops one with \"item\"");
            let fallback = "define it under \"loot_tables\", or add its pack to \"depends\"";
            self.diagnostics.extend(self.unknown(
                &self.model.tables,
                (Code::UnknownTable, "table"),
                name,
                span,
                other,
                fallback,
            ));
            return None;
        };
        self.references.push(Reference { span, symbol: Symbol::Table(table) });
        Some(table)
    }

    pub(super) fn status(&mut self, name: &str, span: Span) -> Option<StatusId> {
        let Some(status) = self.model.statuses.find(name) else {
            let fallback = "define it under \"statuses\"";
            self.diagnostics.extend(self.unknown(
                &self.model.statuses,
                (Code::UnknownStatus, "status"),
                name,
                span,
                None,
                fallback,
            ));
            return None;
        };
        self.references.push(Reference { span, symbol: Symbol::Status(status) });
        Some(status)
    }

    /// Resolves the string under a key, with one of the three methods above.
    pub(super) fn named<I>(
        &mut self,
        node: JsonValue<'_>,
        key: &str,
        find: fn(&mut Self, &str, Span) -> Option<I>,
    ) -> Option<I> {
        let name = node.get(key)?;
        find(self, name.str()?, name.span())
    }

    pub(super) fn event(&mut self, event: JsonValue<'_>) -> Option<TableId> {
        let name = event.str()?;
        if self.model.tables.find(name).is_some() || self.is_excused(name) {
            return self.table(name, event.span());
        }
        let diagnostic = Diagnostic::error(
            Code::EventWithoutTable,
            event.span(),
            format!("the event {} has no table, so it would drop nothing", quoted(name)),
        );
        let near = self
            .suggester
            .closest(name, self.model.tables.names())
            .and_then(|near| Some((near, self.model.tables.get(near)?.origin)));
        self.report(match near {
            Some((near, origin)) => diagnostic
                .related(origin, "nearly the same")
                .help(Help::suggest_because(near, "An event rolls the table of exactly its name")),
            None => diagnostic.help("add a table of that name under \"loot_tables\""),
        });
        None
    }

    fn unknown<I: Id, T>(
        &self,
        registry: &Registry<I, T>,
        (code, noun): (Code, &str),
        name: &str,
        span: Span,
        other: Option<&str>,
        fallback: &str,
    ) -> Option<Diagnostic> {
        if self.is_excused(name) {
            return None;
        }
        let meant = narrowed(name);
        if registry.find(&meant).is_some() && name.chars().any(|found| !fits_id(found)) {
            return invalid_id(name, span).map(|mut diagnostic| {
                diagnostic.fix.retain(|_| self.sources.slice(span).starts_with('"'));
                diagnostic
            });
        }
        let diagnostic = Diagnostic::error(code, span, format!("no {noun} is called {}", quoted(name)));
        let by_display_name = || self.display_names.get(name).copied().filter(|_| noun == "item");
        let Some(meant) = self
            .suggester
            .closest(&meant, registry.names())
            .filter(|_| other.is_none())
            .or_else(by_display_name)
        else {
            return Some(diagnostic.help(other.unwrap_or(fallback)));
        };
        let diagnostic = diagnostic.help(Help::suggest(meant));
        // Only a difference in case is beyond doubt.
        let certain = meant.eq_ignore_ascii_case(name)
            && registry.names().filter(|other| similar(other, name)).count() == 1;
        Some(if certain && self.sources.slice(span).starts_with('"') {
            diagnostic.fix(span, format!("\"{meant}\""))
        } else {
            diagnostic
        })
    }
}
