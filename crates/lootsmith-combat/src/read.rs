//! From a model's file to its solution, with an error wherever numbers conflict.

use std::sync::LazyLock;

use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_source::json::{Document, JsonValue};
use lootsmith_source::schema::Schema;

use crate::Amount::{Crit, Dodge, Hit, Parry};
use crate::{Amount, Amounts, Parameters, RollModel, Solution, review};

pub const SCHEMA: &str = include_str!("../schemas/combat.schema.json");

static VALIDATOR: LazyLock<Schema> = LazyLock::new(|| Schema::new(SCHEMA));

fn conflict(span: Span, message: String, help: &str) -> Diagnostic {
    Diagnostic::error(Code::ConflictingParameters, span, message).help(help)
}

fn figure(node: JsonValue<'_>, path: &[&str]) -> Option<f64> {
    path.iter().try_fold(node, |node, key| node.get(key))?.number()
}

/// `found` holds what the parser said of this document, and nothing else. `None` if it then has an error.
pub fn read(document: &Document, found: &mut Vec<Diagnostic>) -> Option<Solution> {
    VALIDATOR.check(document, found);
    let root = Some(document.root()).filter(|_| !document.broken)?;
    // Parts that the schema passed are still checked, so that one run shows every fault.
    let faults: Vec<_> = found.iter().map(|fault| fault.span).collect();
    let sound =
        |key: &str| root.get(key).filter(|node| !faults.iter().any(|fault| node.span().contains(*fault)));
    let single_roll = root.text_of("roll_model") == Some("single_roll");
    let growth = sound("growth")
        .zip(sound("max_level").and_then(JsonValue::whole))
        .and_then(|(curve, levels)| growth(curve, levels as usize).map_err(|fault| found.push(*fault)).ok());
    sound("rates").into_iter().for_each(|rates| check_rates(rates, single_roll, found));
    let composites =
        sound("composites").map_or_else(Vec::new, |composites| read_composites(composites, found));
    let systems = sound("systems").map_or_else(Vec::new, |systems| read_systems(systems, found));
    if found.iter().any(Diagnostic::is_error) {
        return None;
    }
    let (rates, or) = (root.get("rates")?, |path: &[&str], default| figure(root, path).unwrap_or(default));
    let solution = Solution::new(Parameters {
        roll_model: if single_roll { RollModel::SingleRoll } else { RollModel::Independent },
        growth: growth?,
        health_per_growth: figure(root, &["health_per_growth"])?,
        fight_seconds: figure(root, &["fight_seconds"])?,
        attack_power_dps_share: figure(root, &["attack_power_dps_share"])?,
        total_rates: Amounts::from_fn(|amount| or(&["rates", amount.name(), "total"], 0.0)),
        other_rates: Amounts::from_fn(|amount| or(&["rates", amount.name(), "other"], 0.0)),
        values: Amounts::from_fn(|amount| or(&["values", amount.name()], 1.0)),
        edps_bonus: or(&["skills", "edps_bonus"], 0.0),
        ehp_bonus: or(&["skills", "ehp_bonus"], 0.0),
        crit_multiplier: or(&["crit_multiplier"], 2.0),
        parry_reduction: or(&["parry_reduction"], 1.0),
        swing_seconds: or(&["swing_seconds"], 1.0),
        composites,
        systems,
        places: Amounts::from_fn(|amount| {
            rates.member(amount.name()).map_or(rates.span(), |member| member.span())
        }),
    });
    if let Some(check) =
        review::review(&solution).iter().find(|check| !check.passed && check.name != "stacking")
    {
        let message = format!(
            "these parameters are too extreme to solve reliably: it no longer holds that {}",
            check.claim
        );
        found.push(conflict(
            rates.span(),
            message,
            "bring the very large or very small numbers, or a rate that is all but 1, closer to the others",
        ));
        return None;
    }
    found
        .extend(review::stacking(&solution).iter().map(|stacking| stacking.diagnostic(&solution.parameters)));
    Some(solution)
}

fn growth(curve: JsonValue<'_>, levels: usize) -> Result<Vec<f64>, Box<Diagnostic>> {
    let kind = curve.text_of("kind").unwrap_or_default();
    let key = match kind {
        "linear" => "offset",
        "piecewise" => "points",
        "polynomial" => "coefficients",
        _ => "values",
    };
    let help = format!("a {kind} curve is given by \"{key}\"");
    if let Some(stray) = curve.members().find(|member| member.name != "kind" && member.name != key) {
        return Err(Diagnostic::error(
            Code::MisplacedKey,
            stray.key.span(),
            format!("\"{}\" does nothing in a {kind} curve", stray.name),
        )
        .help(help)
        .into());
    }
    let data = curve.get(key).ok_or_else(|| {
        Diagnostic::error(Code::MissingKey, curve.span(), format!("this curve needs \"{key}\"")).help(help)
    })?;
    let (numbers, each_level): (Vec<_>, _) =
        (data.elements().filter_map(JsonValue::number).collect(), (1..=levels).map(|level| level as f64));
    let values: Vec<_> = match kind {
        "linear" => each_level.map(|level| level + data.number().unwrap_or(0.0)).collect(),
        "polynomial" => each_level
            .map(|level| numbers.iter().take(1000).rfold(0.0, |sum, factor| sum * level + factor))
            .collect(),
        "piecewise" => piecewise(data, levels)?,
        _ if numbers.len() == levels => numbers,
        _ => {
            return Err(conflict(
                data.span(),
                format!("the table has {} values, but \"max_level\" is {levels}", numbers.len()),
                "give one value for each level",
            )
            .into());
        }
    };
    let place = |index: usize| data.elements().nth(index).filter(|_| kind == "table").unwrap_or(data).span();
    let fault = |index: usize| match (values[index], index.checked_sub(1).map(|before| values[before])) {
        (value, _) if !value.is_finite() || value > 1e30 => {
            Some(format!("the curve grows too large at level {}", index + 1))
        }
        (value, _) if value <= 0.0 => {
            Some(format!("the curve is {} at level {}, and must be above 0", number(value), index + 1))
        }
        (value, Some(before)) if value < before => Some(format!(
            "the curve falls from {} at level {index} to {} at level {}",
            number(before),
            number(value),
            index + 1
        )),
        _ => None,
    };
    let help = "the curve has to be positive and must never fall, from level 1 to \"max_level\"";
    match (0..levels).find_map(|index| Some(conflict(place(index), fault(index)?, help))) {
        Some(fault) => Err(fault.into()),
        None => Ok(values),
    }
}

fn piecewise(list: JsonValue<'_>, levels: usize) -> Result<Vec<f64>, Box<Diagnostic>> {
    let point = |pair: JsonValue<'_>| {
        Some((pair.elements().next()?.number()?, pair.elements().nth(1)?.number()?, pair.span()))
    };
    let points: Vec<_> = list.elements().filter_map(point).collect();
    if let Some([before, after]) = points.windows(2).find(|pair| pair[1].0 <= pair[0].0) {
        return Err(conflict(
            after.2,
            format!("level {} comes after level {}", after.0, before.0),
            "list the points by strictly rising level",
        )
        .into());
    }
    let (first, last) =
        (points.first().map_or(0.0, |point| point.0), points.last().map_or(0.0, |point| point.0));
    if first > 1.0 || last < levels as f64 {
        let message =
            format!("the points cover levels {first} to {last}, but the model has levels 1 to {levels}");
        return Err(conflict(list.span(), message, "add a point at level 1 and one at \"max_level\"").into());
    }
    let at = |level: f64| {
        let next = points.partition_point(|point| point.0 < level);
        let ((from, low, _), (to, high, _)) = (points[next.saturating_sub(1)], points[next]);
        if to == level { high } else { low + (high - low) * (level - from) / (to - from) }
    };
    Ok((1..=levels).map(|level| at(level as f64)).collect())
}

fn check_rates(rates: JsonValue<'_>, single_roll: bool, found: &mut Vec<Diagnostic>) {
    let total = |rating: Amount| figure(rates, &[rating.name(), "total"]).unwrap_or(0.0);
    let before = found.len();
    for member in rates.members() {
        let (name, [total, other]) =
            (member.name, ["total", "other"].map(|key| figure(member.value, &[key]).unwrap_or(0.0)));
        if total < other {
            let message = format!("{name}'s \"total\" of {total} is below its \"other\" of {other}");
            found.push(conflict(
                member.span(),
                message,
                "\"other\" is a part of the total; raise the total or lower it",
            ));
        } else if name == "hit" && total == 0.0 {
            found.push(
                Diagnostic::error(Code::OutOfRange, member.span(), "the hit rate must be above 0")
                    .help("with none, no fight would ever end"),
            );
        }
    }
    let [hit, dodge, parry, crit] = [Hit, Dodge, Parry, Crit].map(total);
    if let Some(place) = rates
        .member("hit")
        .filter(|_| single_roll && found.len() == before && hit - dodge - parry - crit <= 1e-12)
    {
        let sum = number(dodge + parry + crit);
        let message = format!(
            "the standard table overflows: dodge {dodge} + parry {parry} + crit {crit} is {sum}, which must stay below hit {hit}"
        );
        found.push(conflict(
            place.span(),
            message,
            "lower those rates, raise hit, or use \"roll_model\": \"independent\"",
        ));
    }
}

fn read_composites(composites: JsonValue<'_>, found: &mut Vec<Diagnostic>) -> Vec<(String, Amounts)> {
    for composite in composites.members().filter(|composite| Amount::named(composite.name).is_some()) {
        let message = format!("{} is already the name of an amount", quoted(composite.name));
        found.push(
            Diagnostic::error(Code::DuplicateId, composite.key.span(), message)
                .help("give the composite a name of its own"),
        );
    }
    let grants =
        |node: JsonValue<'_>| Amounts::from_fn(|amount| figure(node, &[amount.name()]).unwrap_or(0.0));
    composites.members().map(|composite| (composite.name.to_owned(), grants(composite.value))).collect()
}

fn read_systems(rows: JsonValue<'_>, found: &mut Vec<Diagnostic>) -> Vec<(String, Amounts)> {
    for row in rows.members() {
        let sum: f64 = row.value.members().filter_map(|share| share.value.number()).sum();
        if (sum - 1.0).abs() > 1e-9 {
            let message = format!(
                "the shares of \"{}\" sum to {}, not to 1",
                row.name,
                lootsmith_diagnostics::wording::significant(sum, 10)
            );
            found.push(conflict(
                row.span(),
                message,
                "every point of an amount has to come from some system",
            ));
        }
    }
    let mut seen = std::collections::HashSet::new();
    let names = rows
        .members()
        .flat_map(|row| row.value.members())
        .map(|share| share.name)
        .filter(|name| seen.insert(*name));
    let share =
        |system: &str, amount: Amount| figure(rows.get(amount.name()).or(rows.get("default"))?, &[system]);
    names
        .map(|system| (system.to_owned(), Amounts::from_fn(|amount| share(system, amount).unwrap_or(0.0))))
        .collect()
}
