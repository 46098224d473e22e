//! Reads a model's file and solves it, with an error wherever its numbers conflict.

mod conflict;
mod growth;

use std::sync::LazyLock;

use indexmap::IndexMap;
use lootsmith_diagnostics::wording::{number, significant};
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_source::json::{Document, JsonValue};
use lootsmith_source::schema::Schema;

use crate::amounts::{Amount, Amounts};
use crate::parameters::{Parameters, RollModel};
use crate::solve::Solution;
use crate::{review, stacking};
use conflict::conflict;

pub const SCHEMA: &str = include_str!("../../schemas/combat.schema.json");

static VALIDATOR: LazyLock<Schema> = LazyLock::new(|| Schema::new(SCHEMA));

/// `found` must hold what the parser said of this document, and nothing else. `None` if there is an error.
pub fn read(document: &Document, found: &mut Vec<Diagnostic>) -> Option<Solution> {
    VALIDATOR.check(document, found);
    if document.broken {
        return None;
    }
    let solution = Solution::new(read_parameters(document.root(), found)?);
    if let Some(failed) = review::invariants(&solution).iter().find(|check| !check.passed) {
        let message = format!(
            "these parameters are too extreme to solve reliably: it no longer holds that {}",
            failed.claim
        );
        let help =
            "bring the very large or very small numbers, or a rate that is all but 1, closer to the others";
        found.push(conflict(document.root().get("rates")?.span(), message, help));
        return None;
    }
    for stacking in stacking::find(&solution) {
        found.push(stacking.diagnostic(&solution.parameters));
    }
    Some(solution)
}

fn read_parameters(root: JsonValue<'_>, found: &mut Vec<Diagnostic>) -> Option<Parameters> {
    // The parts that passed the schema are checked even if others did not, so that one run shows every error.
    let faulty: Vec<Span> = found.iter().map(|diagnostic| diagnostic.span).collect();
    let valid_part =
        |key: &str| root.get(key).filter(|part| !faulty.iter().any(|span| part.span().contains(*span)));

    let roll_model = match root.text_of("roll_model") {
        Some("single_roll") => RollModel::SingleRoll,
        _ => RollModel::Independent,
    };
    let mut growth = None;
    if let Some(curve) = valid_part("growth")
        && let Some(max_level) = valid_part("max_level").and_then(JsonValue::whole)
    {
        match growth::read(curve, max_level as usize) {
            Ok(values) => growth = Some(values),
            Err(error) => found.push(*error),
        }
    }
    if let Some(rates) = valid_part("rates") {
        check_rates(rates, roll_model, found);
    }
    let composites = match valid_part("composites") {
        Some(composites) => read_composites(composites, found),
        None => IndexMap::new(),
    };
    let systems = match valid_part("systems") {
        Some(systems) => read_systems(systems, found),
        None => IndexMap::new(),
    };
    if found.iter().any(Diagnostic::is_error) {
        return None;
    }

    let rates = root.get("rates")?;
    let place = |amount: Amount| rates.member(amount.name()).map_or(rates.span(), |member| member.span());
    Some(Parameters {
        roll_model,
        growth: growth?,
        health_per_growth: number_at(root, &["health_per_growth"])?,
        fight_seconds: number_at(root, &["fight_seconds"])?,
        attack_power_dps_share: number_at(root, &["attack_power_dps_share"])?,
        total_rates: Amounts::from_fn(|amount| number_at(rates, &[amount.name(), "total"]).unwrap_or(0.0)),
        other_rates: Amounts::from_fn(|amount| number_at(rates, &[amount.name(), "other"]).unwrap_or(0.0)),
        values: Amounts::from_fn(|amount| number_at(root, &["values", amount.name()]).unwrap_or(1.0)),
        edps_bonus: number_at(root, &["skills", "edps_bonus"]).unwrap_or(0.0),
        ehp_bonus: number_at(root, &["skills", "ehp_bonus"]).unwrap_or(0.0),
        crit_multiplier: number_at(root, &["crit_multiplier"]).unwrap_or(2.0),
        parry_reduction: number_at(root, &["parry_reduction"]).unwrap_or(1.0),
        swing_seconds: number_at(root, &["swing_seconds"]).unwrap_or(1.0),
        composites,
        systems,
        places: Amounts::from_fn(place),
    })
}

fn number_at(mut value: JsonValue<'_>, path: &[&str]) -> Option<f64> {
    for key in path {
        value = value.get(key)?;
    }
    value.number()
}

fn check_rates(rates: JsonValue<'_>, roll_model: RollModel, found: &mut Vec<Diagnostic>) {
    let found_before = found.len();
    for member in rates.members() {
        let name = member.name;
        let total = number_at(member.value, &["total"]).unwrap_or(0.0);
        let other = number_at(member.value, &["other"]).unwrap_or(0.0);
        if total < other {
            let message = format!("{name}'s \"total\" of {total} is below its \"other\" of {other}");
            let help = "\"other\" is a part of the total; raise the total or lower it";
            found.push(conflict(member.span(), message, help));
        } else if name == "hit" && total == 0.0 {
            let error = Diagnostic::error(Code::OutOfRange, member.span(), "the hit rate must be above 0");
            found.push(error.help("with none, no fight would ever end"));
        }
    }
    if roll_model == RollModel::SingleRoll && found.len() == found_before {
        check_attack_table(rates, found);
    }
}

/// A single roll must leave room for normal hits: h − d − p − c > 0.
fn check_attack_table(rates: JsonValue<'_>, found: &mut Vec<Diagnostic>) {
    let Some(place) = rates.member("hit") else { return };
    let total = |rating: &str| number_at(rates, &[rating, "total"]).unwrap_or(0.0);
    let hit = total("hit");
    let dodge = total("dodge");
    let parry = total("parry");
    let crit = total("crit");
    if hit - dodge - parry - crit <= 1e-12 {
        let sum = number(dodge + parry + crit);
        let message = format!(
            "the standard table overflows: dodge {dodge} + parry {parry} + crit {crit} is {sum}, \
             which must stay below hit {hit}"
        );
        let help = "lower those rates, raise hit, or use \"roll_model\": \"independent\"";
        found.push(conflict(place.span(), message, help));
    }
}

fn read_composites(object: JsonValue<'_>, found: &mut Vec<Diagnostic>) -> IndexMap<String, Amounts> {
    let mut composites = IndexMap::new();
    for member in object.members() {
        if Amount::named(member.name).is_some() {
            let message = format!("{} is already the name of an amount", quoted(member.name));
            let error = Diagnostic::error(Code::DuplicateId, member.key.span(), message);
            found.push(error.help("give the composite a name of its own"));
        }
        let grants = Amounts::from_fn(|amount| number_at(member.value, &[amount.name()]).unwrap_or(0.0));
        composites.insert(member.name.to_owned(), grants);
    }
    composites
}

/// The file has a row for an amount, or for `default`, with the share of each system in it.
fn read_systems(rows: JsonValue<'_>, found: &mut Vec<Diagnostic>) -> IndexMap<String, Amounts> {
    for row in rows.members() {
        let sum: f64 = row.value.members().filter_map(|share| share.value.number()).sum();
        if (sum - 1.0).abs() > 1e-9 {
            let message = format!("the shares of \"{}\" sum to {}, not to 1", row.name, significant(sum, 10));
            found.push(conflict(
                row.span(),
                message,
                "every point of an amount has to come from some system",
            ));
        }
    }
    let share_of = |system: &str, amount: Amount| {
        let row = rows.get(amount.name()).or(rows.get("default"))?;
        number_at(row, &[system])
    };
    let mut systems = IndexMap::new();
    for member in rows.members().flat_map(|row| row.value.members()) {
        if !systems.contains_key(member.name) {
            let shares = Amounts::from_fn(|amount| share_of(member.name, amount).unwrap_or(0.0));
            systems.insert(member.name.to_owned(), shares);
        }
    }
    systems
}
