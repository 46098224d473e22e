//! A message and a help for each kind of schema fault.

use lootsmith_diagnostics::wording::alternatives;
use lootsmith_diagnostics::{Code, Diagnostic, Help, closest, quoted, similar, wording};
use serde_json::Value;

use crate::json::{JsonValue, Kind};

pub(super) enum Violation<'a> {
    UnknownKeys,
    MissingKey(&'a str),
    WrongType,
    UnknownChoice,
    OutOfRange { relation: &'a str, limit: &'a Value },
    WrongSize,
}

pub(super) struct SchemaFault<'a> {
    pub value: JsonValue<'a>,
    /// How a message names the value.
    pub key: &'a str,
    /// The part of the schema that the value breaks.
    pub rule: &'a Value,
    pub root: &'a Value,
}

impl SchemaFault<'_> {
    pub fn explain(&self, violation: Violation<'_>, diagnostics: &mut Vec<Diagnostic>) {
        match violation {
            Violation::UnknownKeys => diagnostics.extend(self.unknown_keys()),
            Violation::MissingKey(key) => diagnostics.extend(self.missing(key)),
            Violation::WrongType => diagnostics.push(self.wrong_type()),
            Violation::UnknownChoice => diagnostics.push(self.unknown_choice()),
            Violation::OutOfRange { relation, limit } => diagnostics.push(self.out_of_range(relation, limit)),
            Violation::WrongSize => {
                let least = self.rule["minItems"].as_u64().unwrap_or(1);
                let message = match self.rule["maxItems"].as_u64() {
                    Some(most) if most == least => format!("{} must have {most} entries", self.key),
                    _ => format!("{} cannot be empty", self.key),
                };
                diagnostics.push(self.error(Code::OutOfRange, message).help(self.purpose()));
            }
        }
    }

    fn error(&self, code: Code, message: String) -> Diagnostic {
        Diagnostic::error(code, self.value.span(), message)
    }

    fn known_keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.rule["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str))
    }

    /// The key that an unknown one stands for, by its spelling or by what other formats call it.
    fn meant(&self, name: &str) -> Option<&str> {
        let alias = self.rule["x-aliases"][name.to_lowercase()].as_str();
        alias.or_else(|| closest(name, self.known_keys()))
    }

    fn unknown_keys(&self) -> impl Iterator<Item = Diagnostic> {
        let unknown =
            self.value.members().filter(|member| self.rule["properties"].get(member.name).is_none());
        unknown.enumerate().map(|(index, member)| {
            let place = self.rule["title"].as_str().unwrap_or("this object");
            let diagnostic = Diagnostic::error(
                Code::UnknownKey,
                member.key.span(),
                format!("{} is not a key of {place}", quoted(member.name)),
            );
            match self.meant(member.name).filter(|_| index < 100) {
                Some(meant) if similar(meant, member.name) && self.is_only_spelling_of(meant) => diagnostic
                    .help(Help::suggest_because(meant, "Keys are in lower case, with underscores"))
                    .fix(member.key.span(), quoted(meant)),
                Some(meant) => diagnostic.help(Help::suggest(meant)),
                None => {
                    let keys: Vec<_> = self.known_keys().filter(|key| !key.starts_with('$')).collect();
                    diagnostic.help(format!("its keys are {}", keys.join(", ")))
                }
            }
        })
    }

    fn is_only_spelling_of(&self, key: &str) -> bool {
        self.value.members().filter(|member| similar(member.name, key)).count() == 1
    }

    /// A key that is missing because it is misspelt has been reported as that.
    fn missing(&self, key: &str) -> Option<Diagnostic> {
        let mut unknown = self
            .value
            .members()
            .filter(|member| self.rule["properties"].get(member.name).is_none())
            .take(100);
        if unknown.any(|member| self.meant(member.name) == Some(key)) {
            return None;
        }
        let place = self.rule["title"].as_str().unwrap_or(self.key);
        let rule = &self.rule["properties"][key];
        let purpose = SchemaFault { rule, ..*self }.purpose();
        Some(
            self.error(Code::MissingKey, format!("{place} needs \"{key}\""))
                .help(format!("add \"{key}\": {purpose}")),
        )
    }

    fn types(&self) -> Vec<&str> {
        let types = &self.rule["type"];
        match types.as_array() {
            Some(list) => list.iter().filter_map(Value::as_str).collect(),
            None => types.as_str().into_iter().collect(),
        }
    }

    fn wrong_type(&self) -> Diagnostic {
        let types = self.types();
        let words = types.iter().map(|name| match *name {
            "integer" => "a whole number",
            "number" => "a number",
            "string" if types.len() > 1 && self.rule["x-formula"] == true => "a formula in quotes",
            "string" => "text in quotes",
            "boolean" => "true or false",
            "array" => "a list in [ ]",
            _ => "an object in { }",
        });
        let message = format!("{} must be {}, not {}", self.key, alternatives(words), self.found());
        let diagnostic = self.error(Code::WrongType, message);
        let numeric = types.contains(&"number") || types.contains(&"integer");
        let text = self.value.str().map(str::trim);
        let unquoted = text.filter(|text| match serde_json::from_str(text) {
            Ok(Value::Number(_)) => numeric,
            Ok(Value::Bool(_)) => types.contains(&"boolean"),
            _ => false,
        });
        match (unquoted, self.value.kind()) {
            (Some(bare), _) => {
                diagnostic.help(format!("write {bare} without quotes")).fix(self.value.span(), bare)
            }
            (_, Kind::String)
                if numeric && text.is_some_and(|text| text.replace(',', ".").parse::<f64>().is_ok()) =>
            {
                diagnostic.help(
                    "write the number without quotes, and with a decimal point in place of a decimal comma",
                )
            }
            (_, Kind::Null) => diagnostic.help("leave the key out to get its default"),
            (_, Kind::Number) if types == ["string"] => {
                diagnostic.help(format!("write \"{}\"", self.value.raw()))
            }
            (_, Kind::Number) if numeric => {
                diagnostic.help(self.rule["x-fraction-help"].as_str().unwrap_or("round it"))
            }
            _ if types == ["array"] && self.is_lone_entry() => {
                diagnostic.help(format!("write [{}]", self.short_text().unwrap_or("…")))
            }
            _ => diagnostic.help(self.type_help().unwrap_or_else(|| self.purpose())),
        }
    }

    /// Whether the value would be a valid entry of the list that is expected here.
    fn is_lone_entry(&self) -> bool {
        let entry = self.target(&self.rule["items"]).unwrap_or(&self.rule["items"]);
        let takes_text = SchemaFault { rule: entry, ..*self }.types().contains(&"string");
        match self.value.kind() {
            Kind::String => takes_text,
            Kind::Object => {
                self.value.count() > 0
                    && self.value.members().all(|member| entry["properties"].get(member.name).is_some())
            }
            _ => false,
        }
    }

    /// The schema's advice for this kind of value in this place, with `$` for the value.
    fn type_help(&self) -> Option<String> {
        let kind = match self.value.kind() {
            Kind::String => "string",
            Kind::Number => "number",
            Kind::Array => "array",
            Kind::Object => "object",
            _ => return None,
        };
        Some(self.rule["x-type-help"][kind].as_str()?.replace('$', self.short_text().unwrap_or("…")))
    }

    /// The value as the file has it, if that fits in a message.
    fn short_text(&self) -> Option<&str> {
        Some(self.value.raw()).filter(|raw| raw.len() < 40 && !raw.contains(['\n', '\r']))
    }

    /// The rule that a `$ref` points to.
    fn target(&self, rule: &Value) -> Option<&Value> {
        self.root.pointer(rule["$ref"].as_str()?.trim_start_matches('#'))
    }

    fn unknown_choice(&self) -> Diagnostic {
        let choices = self.rule["enum"].as_array().map_or(&[][..], Vec::as_slice);
        let listed: Vec<_> = choices.iter().map(Value::to_string).collect();
        let message = format!(
            "{} must be {}, not {}",
            self.key,
            alternatives(listed.iter().map(String::as_str)),
            self.found()
        );
        let diagnostic = self.error(Code::UnknownChoice, message);
        let given = self.value.str().unwrap_or_default();
        if choices
            .iter()
            .any(|choice| choice.is_number() && Some(choice) == given.parse::<Value>().ok().as_ref())
        {
            return diagnostic.help(format!("write {given} without quotes")).fix(self.value.span(), given);
        }
        match closest(given, choices.iter().filter_map(Value::as_str)) {
            Some(meant) if similar(meant, given) => {
                diagnostic.help(Help::suggest(meant)).fix(self.value.span(), quoted(meant))
            }
            Some(meant) => diagnostic.help(Help::suggest(meant)),
            None => diagnostic.help(self.purpose()),
        }
    }

    fn out_of_range(&self, relation: &str, limit: &Value) -> Diagnostic {
        let value = self.value.number().unwrap_or_default();
        let bound = limit.as_f64().unwrap_or_default();
        let shown = if bound >= 1e4 { wording::grouped(bound as u128) } else { limit.to_string() };
        let message = format!("{} must be {relation} {shown}, not {}", self.key, self.found());
        if bound >= 1e4 {
            return self
                .error(Code::Limit, message)
                .help("this is a limit of Lootsmith's, set far above real packs");
        }
        let diagnostic = self.error(Code::OutOfRange, message);
        // A number from 1 to 100 where at most 1 is allowed is probably a percentage.
        if bound != 1.0 || value <= 1.0 || value > 100.0 {
            return diagnostic.help(self.purpose());
        }
        let raw = self.value.raw();
        let fraction = wording::significant(value / 100.0, 12);
        let or_text =
            if self.types().contains(&"string") { format!(" or \"{raw}%\"") } else { String::new() };
        diagnostic.help(format!("for {raw} percent, write {fraction}{or_text}"))
    }

    fn found(&self) -> String {
        match self.value.kind() {
            Kind::Object => "an object".to_owned(),
            Kind::Array => "a list".to_owned(),
            Kind::String => format!("the text {}", quoted(self.value.str().unwrap_or_default())),
            _ => self.value.raw().chars().take(40).collect(),
        }
    }

    /// The schema's own description of the key.
    fn purpose(&self) -> String {
        let target = self.target(self.rule);
        let description = self.rule["description"].as_str().or_else(|| target?["description"].as_str());
        let mut characters = description.unwrap_or("see the schema").trim_end_matches('.').chars();
        characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
    }
}
