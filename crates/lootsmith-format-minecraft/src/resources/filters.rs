//! A manifest's `filter`, which hides files of the earlier packs.
//!
//! Its rules cross: a file is hidden if any rule matches its namespace, and any rule matches its path.

use fancy_regex::{Regex, RegexBuilder};
use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::JsonValue;

use super::Resources;
use crate::ids::namespace;
use crate::layout::path_in_namespace;

/// For one path, which is short. A pattern that needs more does not match.
const MOST_BACKTRACKS: usize = 10_000;

/// Java's names for classes of characters, with ours. A path has only ASCII, where these are equal.
const CLASSES: [(&str, &str); 13] = [
    ("ASCII", "ascii"),
    ("Alnum", "alnum"),
    ("Alpha", "alpha"),
    ("Digit", "digit"),
    ("Graph", "graph"),
    ("L", "alpha"),
    ("Ll", "lower"),
    ("Lower", "lower"),
    ("Lu", "upper"),
    ("Print", "print"),
    ("Punct", "punct"),
    ("Upper", "upper"),
    ("XDigit", "xdigit"),
];

impl Resources {
    pub(super) fn apply_filter(&mut self, filter: JsonValue<'_>, diagnostics: &mut Vec<Diagnostic>) {
        let mut rules = Vec::new();
        for rule in filter.list("block") {
            match Rule::read(rule) {
                Some(read) => rules.push(read),
                None => diagnostics.push(
                    Diagnostic::error(Code::Syntax, rule.span(), "this filter's pattern cannot be read")
                        .help("write a regular expression, such as \"loot_table/chests/.*\""),
                ),
            }
        }
        let mut hidden_by_crossing = Vec::new();
        for by_id in self.definitions.values_mut() {
            by_id.retain(|id, definitions| {
                let file = definitions.last().map_or("", |definition| &definition.document.text.path);
                let has_namespace = |rule: &Rule| rule.namespace.is_match(namespace(id)).unwrap_or(false);
                let has_path = |rule: &Rule| rule.path.is_match(path_in_namespace(file)).unwrap_or(false);
                let is_hidden = rules.iter().any(has_namespace) && rules.iter().any(has_path);
                if is_hidden && !rules.iter().any(|rule| has_namespace(rule) && has_path(rule)) {
                    hidden_by_crossing.push(file.to_owned());
                }
                !is_hidden
            });
        }
        if let Some(example) = hidden_by_crossing.first() {
            let files = plural(hidden_by_crossing.len(), "file");
            let message =
                format!("this filter hides {files} that none of its rules names, such as {example}");
            let help = "the game combines the namespace of any rule with the path of any other; \
                        give every rule a \"path\" that matches only what it should hide";
            diagnostics.push(Diagnostic::warning(Code::CrossedFilter, filter.span(), message).help(help));
        }
    }
}

struct Rule {
    namespace: Regex,
    path: Regex,
}

impl Rule {
    /// A missing key matches everything.
    fn read(rule: JsonValue<'_>) -> Option<Self> {
        let regex = |key: &str| {
            let pattern = from_java(rule.text_of(key).unwrap_or_default());
            RegexBuilder::new(&pattern).backtrack_limit(MOST_BACKTRACKS).build().ok()
        };
        Some(Self { namespace: regex("namespace")?, path: regex("path")? })
    }
}

/// Rewrites what only Java has: its named classes, and the literal text between `\Q` and `\E`.
fn from_java(pattern: &str) -> String {
    let mut parts = pattern.split(r"\Q");
    let mut rewritten = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (literal, rest) = part.split_once(r"\E").unwrap_or((part, ""));
        rewritten.push_str(&fancy_regex::escape(literal));
        rewritten.push_str(rest);
    }
    for (java, ours) in CLASSES {
        rewritten = rewritten.replace(&format!(r"\p{{{java}}}"), &format!("[[:{ours}:]]"));
        rewritten = rewritten.replace(&format!(r"\P{{{java}}}"), &format!("[[:^{ours}:]]"));
    }
    rewritten
}
