//! A manifest's `filter`, which hides files of the earlier packs.

use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::JsonValue;
use regex::Regex;

use super::{Definition, Resources};
use crate::ids::namespace;

impl Resources {
    pub(super) fn apply_filter(&mut self, filter: JsonValue<'_>, diagnostics: &mut Vec<Diagnostic>) {
        for rule in filter.list("block") {
            let Ok(pattern) = Pattern::read(rule) else {
                diagnostics.push(
                    Diagnostic::error(Code::Syntax, rule.span(), "this filter's pattern cannot be read")
                        .help("write a regular expression without look-around or back-references"),
                );
                continue;
            };
            for by_id in self.definitions.values_mut() {
                by_id.retain(|id, definitions| {
                    !definitions.iter().any(|definition| pattern.matches(id, definition))
                });
            }
        }
    }
}

struct Pattern {
    namespace: Regex,
    path: Regex,
}

impl Pattern {
    /// A missing key matches everything.
    fn read(rule: JsonValue<'_>) -> Result<Self, regex::Error> {
        let regex = |key: &str| Regex::new(rule.text_of(key).unwrap_or_default());
        Ok(Self { namespace: regex("namespace")?, path: regex("path")? })
    }

    fn matches(&self, id: &str, definition: &Definition) -> bool {
        let namespace = namespace(id);
        let folder = format!("data/{namespace}/");
        let path_in_folder = definition.document.text.path.split_once(&folder).map_or("", |(_, path)| path);
        self.namespace.is_match(namespace) && self.path.is_match(path_in_folder)
    }
}
