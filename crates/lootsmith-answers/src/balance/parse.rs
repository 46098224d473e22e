//! Reads builds, pins and levels from the texts of a request.

use std::ops::RangeInclusive;
use std::path::Path;

use lootsmith_combat::{Amounts, Level, NamedNumber};
use lootsmith_diagnostics::{Span, quoted};
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

use super::error::BalanceError;
use super::request::ReadBuildFile;

/// Each text is `name=number`, or several with commas between them.
pub fn named_numbers(texts: &[String]) -> Result<Vec<NamedNumber>, String> {
    texts.iter().flat_map(|text| text.split(',')).map(named_number).collect()
}

/// Joins the texts into one build. Each is `standard`, a list of `name=number`, a JSON object or a JSON file.
pub fn build(
    level: &Level<'_>,
    texts: &[String],
    read_file: ReadBuildFile,
) -> Result<Amounts, BalanceError<'static>> {
    let mut entries = Vec::new();
    for text in texts {
        let read = if text == "standard" {
            Ok(Vec::new())
        } else if text.trim_start().starts_with('{') {
            from_json(&File::new("", text.as_str()))
        } else if text.to_lowercase().ends_with(".json") {
            let file = read_file(Path::new(text)).map_err(|error| BalanceError::Usage(error.to_string()))?;
            from_json(&file)
        } else {
            named_numbers(std::slice::from_ref(text))
        };
        let subject = format!("the build {}", quoted(text));
        entries.extend(read.map_err(|problem| BalanceError::usage(&subject, &problem))?);
    }
    for (index, entry) in entries.iter().enumerate() {
        if entries[..index].iter().any(|earlier| earlier.name == entry.name) {
            return Err(BalanceError::Usage(format!("in the build: {} is given twice", quoted(&entry.name))));
        }
    }
    level.build(&entries).map_err(|problem| BalanceError::usage("in the build", &problem))
}

/// The levels of `range`, or else `level`, or else the highest.
pub fn levels(
    range: Option<&str>,
    level: Option<usize>,
    highest: usize,
) -> Result<RangeInclusive<usize>, BalanceError<'static>> {
    let level = level.unwrap_or(highest);
    let asked = match range {
        Some(text) => parse_range(text),
        None => Some(level..=level),
    };
    match asked {
        Some(levels) if !levels.is_empty() && *levels.start() >= 1 && *levels.end() <= highest => Ok(levels),
        _ => {
            let given = range.map_or(level.to_string(), quoted);
            Err(BalanceError::Usage(format!("the model has the levels 1..{highest}, not {given}")))
        }
    }
}

/// Reads `1..60`, `1..=60` or `60`. The last level is always included.
fn parse_range(text: &str) -> Option<RangeInclusive<usize>> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let from = from.trim().parse().ok()?;
    let to = to.trim_start_matches('=').trim().parse().ok()?;
    Some(from..=to)
}

fn named_number(text: &str) -> Result<NamedNumber, String> {
    if let Some((name, number)) = text.split_once('=')
        && let Ok(number) = number.trim().parse()
    {
        return Ok(NamedNumber { name: name.trim().to_owned(), number });
    }
    Err(format!("expected NAME=NUMBER, not {}", quoted(text)))
}

fn from_json(file: &File) -> Result<Vec<NamedNumber>, String> {
    let mut errors = Vec::new();
    let document = Document::parse(Text::new(0, &Layer::default(), file).into(), &mut errors);
    let with_line =
        |span: Span, problem: &str| format!("line {}: {problem}", document.text.line_of(span.start) + 1);
    if let Some(error) = errors.first() {
        return Err(with_line(error.span, &error.message));
    }
    if !document.root().is_object() {
        return Err("expected an object such as {\"dodge\": 3000}".to_owned());
    }
    let mut entries = Vec::new();
    for member in document.root().members() {
        let Some(number) = member.value.number() else {
            let problem = format!("{} must be a number, without quotes", quoted(member.name));
            return Err(with_line(member.span(), &problem));
        };
        entries.push(NamedNumber { name: member.name.to_owned(), number });
    }
    Ok(entries)
}
