//! Diagnostics in SARIF 2.1.0, the format that code scanning tools read.
//!
//! The types have the names that the SARIF standard gives them, or shorter forms of those.

use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};
use lootsmith_source::Sources;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::interchange::{message_with_help, relative_path};

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'~');

#[derive(Serialize)]
pub struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    tool: Tool,
    column_kind: &'static str,
    results: Vec<RunResult>,
    properties: Properties,
}

#[derive(Serialize)]
struct Properties {
    omitted: usize,
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: Code,
    short_description: Message,
    full_description: Message,
    help: RuleHelp,
}

#[derive(Serialize)]
struct RuleHelp {
    text: String,
    markdown: String,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunResult {
    rule_id: Code,
    rule_index: usize,
    level: &'static str,
    message: Message,
    locations: [Location; 1],
    related_locations: Vec<RelatedLocation>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RelatedLocation {
    id: usize,
    message: Message,
    physical_location: PhysicalLocation,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
struct ArtifactLocation {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: usize,
    start_column: usize,
    end_line: usize,
    end_column: usize,
}

impl Log {
    pub fn new(diagnostics: &[Diagnostic], sources: &Sources, omitted: usize) -> Self {
        let mut codes: Vec<_> = diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
        codes.sort_by_key(|code| code.name());
        codes.dedup();

        let rules = codes.iter().copied().map(Rule::new).collect();
        let run = Run {
            tool: Tool { driver: Driver { name: "lootsmith", version: env!("CARGO_PKG_VERSION"), rules } },
            column_kind: "unicodeCodePoints",
            results: diagnostics
                .iter()
                .map(|diagnostic| RunResult::new(diagnostic, &codes, sources))
                .collect(),
            properties: Properties { omitted },
        };
        Self { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }
    }
}

impl Rule {
    fn new(code: Code) -> Self {
        let page = code.page();
        // A page has its heading, a summary, the section Why, and then the examples.
        let before_examples = page.lines().take_while(|line| *line != "## Bad");
        let prose: Vec<_> = before_examples.skip(1).filter(|line| !line.is_empty()).collect();
        let sections: Vec<_> = prose.split(|line| *line == "## Why").map(|lines| lines.join(" ")).collect();
        Self {
            id: code,
            short_description: Message::new(&sections[0]),
            full_description: Message::new(&sections.join(" ")),
            help: RuleHelp { text: double_braces(page), markdown: double_braces(page) },
        }
    }
}

impl Message {
    fn new(text: &str) -> Self {
        Self { text: double_braces(text) }
    }
}

/// In every message string, plain or Markdown, a single brace belongs to a placeholder such as `{0}` (§3.11.5).
fn double_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

impl RunResult {
    /// `codes` is in the order of the run's rules.
    fn new(diagnostic: &Diagnostic, codes: &[Code], sources: &Sources) -> Self {
        let level = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Advice => "note",
        };
        let related = diagnostic.related.iter().enumerate().map(|(id, related)| RelatedLocation {
            id,
            message: Message::new(&related.label),
            physical_location: PhysicalLocation::new(related.span, sources),
        });
        Self {
            rule_id: diagnostic.code,
            rule_index: codes.iter().position(|code| *code == diagnostic.code).unwrap_or(0),
            level,
            message: Message::new(&message_with_help(diagnostic)),
            locations: [Location { physical_location: PhysicalLocation::new(diagnostic.span, sources) }],
            related_locations: related.collect(),
        }
    }
}

impl PhysicalLocation {
    fn new(span: Span, sources: &Sources) -> Self {
        let text = sources.text(span);
        let (start_line, start_column) = text.line_and_column(span.start);
        let (end_line, end_column) = text.line_and_column(span.end);
        let uri = utf8_percent_encode(&relative_path(text), ESCAPED_IN_URI).to_string();
        Self {
            artifact_location: ArtifactLocation { uri },
            region: Region { start_line, start_column, end_line, end_column },
        }
    }
}
