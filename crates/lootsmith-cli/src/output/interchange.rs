//! Diagnostics for other tools: SARIF and GitHub's workflow commands.

use std::collections::BTreeSet;
use std::path::Path;

use lootsmith_diagnostics::{Code, Diagnostic, Related, Severity, Span};
use lootsmith_source::{Located, Sources, Text, printable};
use serde_json::{Value, json};

use super::Out;
use crate::failure::Outcome;

/// From the current folder, which in a workflow is the repository's root. A file elsewhere goes by its pack.
fn path(text: &Text) -> String {
    let current = std::env::current_dir().and_then(|folder| folder.canonicalize()).unwrap_or_default();
    let inside = text.on_disk.as_deref().and_then(|path| path.strip_prefix(&current).ok());
    let with_slashes =
        |path: &Path| path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    inside.map_or_else(
        || if Path::new(&text.pack).is_absolute() { text.path.clone() } else { text.full_path() },
        with_slashes,
    )
}

fn full_message(diagnostic: &Diagnostic) -> String {
    let help = diagnostic.help.iter().map(|help| format!("\nhelp: {}", printable(&help.to_string())));
    [printable(&diagnostic.message).into_owned()].into_iter().chain(help).collect()
}

pub fn github(diagnostics: &[Diagnostic], sources: &Sources, omitted: usize, out: &mut Out) -> Outcome {
    // The runner also obeys its older form of command, `##[name]`, anywhere in a line.
    let data = |text: &str| {
        text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace("##[", "## [")
    };
    let property = |text: &str| data(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    for diagnostic in diagnostics {
        let (at, file) = (Located::new(diagnostic, sources), property(&path(sources.text(diagnostic.span))));
        let level =
            if diagnostic.severity == Severity::Advice { "notice" } else { diagnostic.severity.name() };
        let end = if at.end_line == at.line {
            format!("endColumn={}", at.end_column)
        } else {
            format!("endLine={}", at.end_line)
        };
        let message = data(&full_message(diagnostic));
        out.line(format!(
            "::{level} file={file},line={},col={},{end},title={}::{message}",
            at.line, at.column, at.code
        ))?;
    }
    if omitted > 0 { out.line(format!("::notice::{omitted} more diagnostics are not shown")) } else { Ok(()) }
}

pub fn sarif(diagnostics: &[Diagnostic], sources: &Sources, omitted: usize) -> Value {
    let codes: Vec<_> = diagnostics
        .iter()
        .map(|diagnostic| diagnostic.code.name())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let rule = |code: &&str| {
        let page = Code::from_name(code).map_or("", |rule| rule.page());
        let summary = page.split("\n\n").nth(1).unwrap_or(code).replace('\n', " ");
        json!({"id": code, "shortDescription": {"text": summary}, "help": {"text": page, "markdown": page}})
    };
    let result = |diagnostic: &Diagnostic| {
        let related = diagnostic.related.iter().zip(0..).map(|(Related { span, label }, id)| json!({"id": id, "message": {"text": label}, "physicalLocation": location(*span, sources)}));
        json!({
            "ruleId": diagnostic.code,
            "ruleIndex": codes.binary_search(&diagnostic.code.name()).unwrap_or(0),
            "level": if diagnostic.severity == Severity::Advice { "note" } else { diagnostic.severity.name() },
            "message": {"text": full_message(diagnostic)},
            "locations": [{"physicalLocation": location(diagnostic.span, sources)}],
            "relatedLocations": related.collect::<Vec<_>>(),
        })
    };
    let driver = json!({"name": "lootsmith", "version": env!("CARGO_PKG_VERSION"), "rules": codes.iter().map(rule).collect::<Vec<_>>()});
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "columnKind": "unicodeCodePoints",
            "results": diagnostics.iter().map(result).collect::<Vec<_>>(),
            "properties": {"omitted": omitted},
        }],
    })
}

fn location(span: Span, sources: &Sources) -> Value {
    let text = sources.text(span);
    let ((line, column), (end_line, end_column)) =
        (text.line_and_column(span.start), text.line_and_column(span.end));
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/._-~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    json!({
        "artifactLocation": {"uri": path(text).bytes().map(encode).collect::<String>()},
        "region": {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column},
    })
}
