//! What makes an id valid.

use lootsmith_core::model::ITEM_KEYS;
use lootsmith_diagnostics::{Code, Diagnostic, Span, from_full_width, quoted};
use lootsmith_script::Library;
use lootsmith_source::json::JsonValue;

use super::Reader;

/// Whether an id may contain this character.
pub fn fits_id(character: char) -> bool {
    character.is_alphanumeric() || "_-./:".contains(character)
}

/// The id without full-width characters, invisible characters and outer spaces.
pub(super) fn cleaned_id(name: &str) -> String {
    let is_invisible = |character: &char| matches!(character, '\u{200b}'..='\u{200f}' | '\u{feff}');
    let to_ascii = |character| from_full_width(character).unwrap_or(character);
    name.trim().chars().filter(|character| !is_invisible(character)).map(to_ascii).collect()
}

/// `None` if the id is valid.
pub(super) fn invalid_id(name: &str, span: Span) -> Option<Diagnostic> {
    let message = match name.chars().find(|character| !fits_id(*character)) {
        None if name.is_empty() => "an id cannot be empty".to_owned(),
        None => return None,
        Some(wrong) if wrong.is_whitespace() => format!("the id {} has a space in it", quoted(name)),
        Some(wrong @ '！'..='～') => {
            format!("the id {} has a full-width \"{wrong}\" (U+{:04X})", quoted(name), wrong as u32)
        }
        Some(wrong) => format!("the id {} has \"{wrong}\" (U+{:04X}) in it", quoted(name), wrong as u32),
    };
    let diagnostic = Diagnostic::error(Code::InvalidId, span, message);
    let cleaned = cleaned_id(name);
    if !cleaned.is_empty() && cleaned.chars().all(fits_id) {
        Some(diagnostic.help(format!("write {}", quoted(&cleaned))).fix(span, format!("\"{cleaned}\"")))
    } else {
        Some(diagnostic.help("an id is made of letters, digits and _ - . / :"))
    }
}

impl Reader<'_> {
    pub(super) fn check_id(&mut self, id: JsonValue<'_>) {
        let name = id.str().unwrap_or_default();
        if let Some(diagnostic) = invalid_id(name, id.span()) {
            self.unread_names.faulty_ids.insert(cleaned_id(name).replace(' ', "_"));
            self.report(diagnostic);
        } else if name.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
            let message = format!("the id {} is not lower-case ASCII", quoted(name));
            let help =
                "ids are case-sensitive and get typed in commands; keep the text for people in \"name\"";
            self.report(Diagnostic::advice(Code::IdStyle, id.span(), message).help(help));
        }
    }

    pub(super) fn check_item_id(&mut self, id: JsonValue<'_>) {
        if id.str() == Some("nothing") {
            let message = "the item \"nothing\" is built in";
            let help = "remove this definition; rows can use \"nothing\" without it";
            self.report(Diagnostic::error(Code::InvalidId, id.span(), message).help(help));
        } else {
            self.check_id(id);
        }
    }

    pub(super) fn check_tag(&mut self, tag: JsonValue<'_>) {
        let bare = tag.str().and_then(|name| name.strip_prefix('#'));
        let Some(bare) = bare.filter(|bare| invalid_id(bare, tag.span()).is_none()) else {
            return self.check_id(tag);
        };
        let diagnostic =
            Diagnostic::error(Code::InvalidId, tag.span(), "a tag has its \"#\" only in a pattern");
        self.report(
            diagnostic.help(format!("write {}", quoted(bare))).fix(tag.span(), format!("\"{bare}\"")),
        );
    }

    pub(super) fn check_property_name(&mut self, key: JsonValue<'_>) {
        let name = key.str().unwrap_or_default();
        let help = if ITEM_KEYS.contains(&name) {
            "patterns read that from the item; choose another name, such as \"tier\" or \"kind\""
        } else if !Library::is_variable_name(name) {
            "use ASCII letters, digits and _, starting with a letter; not a Rhai keyword"
        } else {
            return;
        };
        self.unread_names.faulty_ids.insert(name.replace([' ', '-'], "_"));
        let message = format!("a property cannot be called {}", quoted(name));
        self.report(Diagnostic::error(Code::InvalidId, key.span(), message).help(help));
    }

    pub(super) fn check_variable_name(&mut self, key: JsonValue<'_>) {
        let name = key.str().unwrap_or_default();
        if !Library::is_variable_name(name) || matches!(name, "event" | "ctx") {
            self.unread_names.faulty_ids.insert(name.replace([' ', '-'], "_"));
            let message = format!("formulas cannot use {} as a name", quoted(name));
            let help = "use ASCII letters, digits and _, starting with a letter; not \"event\", \"ctx\" or a Rhai keyword";
            self.report(Diagnostic::error(Code::InvalidId, key.span(), message).help(help));
        }
    }
}
