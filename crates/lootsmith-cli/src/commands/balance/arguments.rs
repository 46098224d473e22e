//! Builds, pins and levels as they are typed.

use std::ops::RangeInclusive;
use std::path::Path;

use lootsmith_combat::{Amounts, Level};
use lootsmith_diagnostics::quoted;
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

use crate::failure::{Failure, Outcome};

pub fn usage(subject: &str) -> impl Fn(String) -> Failure {
    move |problem| Failure::Usage(format!("{subject}: {problem}"))
}

/// Each text is `name=number`, or several with commas between them.
pub fn pairs(texts: &[String]) -> Result<Vec<(String, f64)>, String> {
    let pair = |text: &str| {
        let parts = text
            .split_once('=')
            .and_then(|(name, number)| Some((name.trim().to_owned(), number.trim().parse().ok()?)));
        parts.ok_or_else(|| format!("expected NAME=NUMBER, not {}", quoted(text)))
    };
    texts.iter().flat_map(|text| text.split(',')).map(pair).collect()
}

pub fn build(level: &Level<'_>, texts: &[String]) -> Outcome<Amounts> {
    let mut points = Vec::new();
    for text in texts.iter().filter(|text| *text != "standard") {
        let read = match text.trim_start().starts_with('{') {
            true => from_json(&File::new("", text.as_str())),
            false if text.to_lowercase().ends_with(".json") => {
                from_json(&lootsmith_load::read_lone_file(Path::new(text))?.1)
            }
            false => pairs(std::slice::from_ref(text)),
        };
        points.extend(read.map_err(usage(&format!("the build {}", quoted(text))))?);
    }
    if let Some((_, (name, _))) = points
        .iter()
        .enumerate()
        .find(|(index, (name, _))| points[..*index].iter().any(|(other, _)| other == name))
    {
        return Err(usage("in the build")(format!("{} is given twice", quoted(name))));
    }
    level.build(&points).map_err(usage("in the build"))
}

fn from_json(file: &File) -> Result<Vec<(String, f64)>, String> {
    let mut faults = Vec::new();
    let document = Document::parse(Text::new(0, &Layer::default(), file).into(), &mut faults);
    let at = |span: lootsmith_diagnostics::Span, problem: &str| {
        format!("line {}: {problem}", document.text.line_of(span.start) + 1)
    };
    match faults.first() {
        Some(fault) => Err(at(fault.span, &fault.message)),
        None if !document.root().is_object() => {
            Err("expected an object such as {\"dodge\": 3000}".to_owned())
        }
        None => {
            let pair = |member: lootsmith_source::json::Member<'_>| {
                let points = member.value.number().ok_or_else(|| {
                    at(member.span(), &format!("{} must be a number, without quotes", quoted(member.name)))
                })?;
                Ok((member.name.to_owned(), points))
            };
            document.root().members().map(pair).collect()
        }
    }
}

pub fn levels(range: Option<&str>, level: Option<usize>, highest: usize) -> Outcome<RangeInclusive<usize>> {
    let parse = |text: &str| {
        let (from, to) = text.split_once("..").unwrap_or((text, text));
        Some(from.trim().parse().ok()?..=to.trim_start_matches('=').trim().parse().ok()?)
    };
    let level = level.unwrap_or(highest);
    let levels = range
        .map_or(Some(level..=level), parse)
        .filter(|levels| !levels.is_empty() && *levels.start() >= 1 && *levels.end() <= highest);
    levels.ok_or_else(|| {
        Failure::Usage(format!(
            "the model has the levels 1..{highest}, not {}",
            range.map_or(level.to_string(), quoted)
        ))
    })
}
