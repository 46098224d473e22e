//! Reads the growth curve, and computes its value at each level.

use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_source::json::JsonValue;

use super::conflict::conflict;

/// Later coefficients of a polynomial are ignored, to limit the work.
const MOST_COEFFICIENTS: usize = 1000;

/// The values at the levels from 1 to `max_level`.
pub fn read(curve: JsonValue<'_>, max_level: usize) -> Result<Vec<f64>, Box<Diagnostic>> {
    let kind = curve.text_of("kind").unwrap_or_default();
    let data = data_of(curve, kind)?;
    let values = match kind {
        "linear" => linear(data, max_level),
        "polynomial" => polynomial(data, max_level),
        "piecewise" => piecewise(data, max_level)?,
        _ => table(data, max_level)?,
    };
    for index in 0..max_level {
        if let Some(message) = problem_at(&values, index) {
            let place = if kind == "table" { data.elements().nth(index).unwrap_or(data) } else { data };
            let help = "the curve has to be positive and must never fall, from level 1 to \"max_level\"";
            return Err(conflict(place.span(), message, help).into());
        }
    }
    Ok(values)
}

/// The one member, besides `kind`, that a curve of this kind has.
fn data_of<'a>(curve: JsonValue<'a>, kind: &str) -> Result<JsonValue<'a>, Box<Diagnostic>> {
    let key = match kind {
        "linear" => "offset",
        "piecewise" => "points",
        "polynomial" => "coefficients",
        _ => "values",
    };
    let help = format!("a {kind} curve is given by \"{key}\"");
    if let Some(extra) = curve.members().find(|member| member.name != "kind" && member.name != key) {
        let message = format!("\"{}\" does nothing in a {kind} curve", extra.name);
        return Err(Diagnostic::error(Code::MisplacedKey, extra.key.span(), message).help(help).into());
    }
    curve.get(key).ok_or_else(|| {
        Diagnostic::error(Code::MissingKey, curve.span(), format!("this curve needs \"{key}\""))
            .help(help)
            .into()
    })
}

/// f = L + offset
fn linear(offset: JsonValue<'_>, max_level: usize) -> Vec<f64> {
    let offset = offset.number().unwrap_or(0.0);
    (1..=max_level).map(|level| level as f64 + offset).collect()
}

/// f = a0 + L·(a1 + L·(a2 + …))
fn polynomial(list: JsonValue<'_>, max_level: usize) -> Vec<f64> {
    let coefficients: Vec<f64> =
        list.elements().filter_map(JsonValue::number).take(MOST_COEFFICIENTS).collect();
    let value_at = |level: f64| coefficients.iter().rfold(0.0, |sum, coefficient| sum * level + coefficient);
    (1..=max_level).map(|level| value_at(level as f64)).collect()
}

fn table(list: JsonValue<'_>, max_level: usize) -> Result<Vec<f64>, Box<Diagnostic>> {
    let values: Vec<f64> = list.elements().filter_map(JsonValue::number).collect();
    if values.len() != max_level {
        let message = format!("the table has {} values, but \"max_level\" is {max_level}", values.len());
        return Err(conflict(list.span(), message, "give one value for each level").into());
    }
    Ok(values)
}

struct Point {
    level: f64,
    value: f64,
    span: Span,
}

impl Point {
    fn read(pair: JsonValue<'_>) -> Option<Self> {
        let mut elements = pair.elements();
        let level = elements.next()?.number()?;
        let value = elements.next()?.number()?;
        Some(Self { level, value, span: pair.span() })
    }
}

fn piecewise(list: JsonValue<'_>, max_level: usize) -> Result<Vec<f64>, Box<Diagnostic>> {
    let points: Vec<Point> = list.elements().filter_map(Point::read).collect();
    if let Some([before, after]) = points.windows(2).find(|pair| pair[1].level <= pair[0].level) {
        let message = format!("level {} comes after level {}", after.level, before.level);
        return Err(conflict(after.span, message, "list the points by strictly rising level").into());
    }
    let first = points.first().map_or(0.0, |point| point.level);
    let last = points.last().map_or(0.0, |point| point.level);
    if first > 1.0 || last < max_level as f64 {
        let message =
            format!("the points cover levels {first} to {last}, but the model has levels 1 to {max_level}");
        return Err(conflict(list.span(), message, "add a point at level 1 and one at \"max_level\"").into());
    }
    Ok((1..=max_level).map(|level| interpolate(&points, level as f64)).collect())
}

/// The value on the straight line between the two points around this level.
fn interpolate(points: &[Point], level: f64) -> f64 {
    let next = points.partition_point(|point| point.level < level);
    let above = &points[next];
    if above.level == level {
        return above.value;
    }
    let below = &points[next - 1];
    below.value + (above.value - below.value) * (level - below.level) / (above.level - below.level)
}

fn problem_at(values: &[f64], index: usize) -> Option<String> {
    let value = values[index];
    let level = index + 1;
    if !value.is_finite() || value > 1e30 {
        Some(format!("the curve grows too large at level {level}"))
    } else if value <= 0.0 {
        Some(format!("the curve is {} at level {level}, and must be above 0", number(value)))
    } else if index > 0 && value < values[index - 1] {
        let before = number(values[index - 1]);
        Some(format!(
            "the curve falls from {before} at level {} to {} at level {level}",
            level - 1,
            number(value)
        ))
    } else {
        None
    }
}
