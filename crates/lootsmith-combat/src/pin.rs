//! A pin holds one coefficient at a given number. This solves the others around it, and measures how far the
//! result is from linear.

use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{did_you_mean, quoted};

use crate::amounts::Amount;
use crate::level::Level;
use crate::parameters::NamedNumber;
use crate::review::is_computable;
use crate::solve::{Solution, solve_a, solve_c};

/// The multiples of the standard amount at which drift is measured.
const MULTIPLES: [f64; 6] = [0.0, 0.5, 1.0, 2.0, 4.0, 8.0];

/// What one pin does to its attribute.
pub struct Audit {
    pub coefficient: String,
    pub pinned: f64,
    /// What the model gives without the pin.
    pub solved: f64,
    pub attribute: Amount,
    /// A point's worth at the standard build.
    pub value: Option<f64>,
    /// Only where the rate is below its cap, and the attack table does not overflow.
    pub drift: Vec<Drift>,
}

pub struct Drift {
    pub points: f64,
    /// The fraction by which one more point gives more EHP or EDPS than its stated value does.
    /// It is 0 everywhere for an attribute that is linear and has its stated value.
    pub fraction: f64,
}

/// The standard rates and the fight time always hold. So does an attribute's value, unless all its
/// coefficients are pinned. Of two pins with one name, the last counts.
pub fn solve_around(solution: &Solution, pins: &[NamedNumber]) -> Result<Solution, String> {
    for pin in pins {
        check_pin(solution, pin)?;
    }
    let pin_for = |name: &str| pins.iter().rfind(|pin| pin.name == name).map(|pin| pin.number);
    let parameters = &solution.parameters;
    let mut pinned = solution.clone();
    let coefficients = &mut pinned.coefficients;
    if let Some(per_point) = pin_for("dps_per_attack_power") {
        coefficients.dps_per_attack_power = per_point;
    }
    for rating in Amount::RATINGS {
        let name = rating.name();
        let pinned_a = pin_for(&format!("{name}.a"));
        if let Some(c) = pin_for(&format!("{name}.c")) {
            let delta = parameters.rate_from_rating(rating);
            if c <= delta + 1e-9 {
                return Err(format!(
                    "{name}.c is {c}, but rating has to give {} of the rate, and can never give as much as c",
                    number(delta)
                ));
            }
            coefficients.c[rating] = c;
        } else if let Some(a) = pinned_a
            && rating.diminishes()
        {
            coefficients.c[rating] = solve_c(parameters, rating, a);
        }
        coefficients.a[rating] =
            pinned_a.unwrap_or_else(|| solve_a(parameters, rating, coefficients.c[rating]));
    }
    if !is_computable(&pinned) {
        return Err("the pinned values are too extreme to solve around".to_owned());
    }
    Ok(pinned)
}

/// `level` belongs to the solution that [`solve_around`] gave.
pub fn audit(unpinned: &Solution, level: &Level<'_>, pin: &NamedNumber) -> Audit {
    let rating = pin.name.split('.').next().and_then(Amount::named);
    let attribute = rating.unwrap_or(Amount::AttackPower);
    let stated_value = unpinned.parameters.values[attribute];
    // If the standard player has none of it, the unit is what a tenth of the standard health is worth.
    let unit = if level.standard[attribute] > 0.0 {
        level.standard[attribute]
    } else {
        level.standard[Amount::Health] / stated_value / 10.0
    };
    let drift = MULTIPLES.into_iter().filter_map(|multiple| drift_at(level, attribute, unit * multiple));
    let solved = unpinned.coefficients.named().into_iter().find(|(name, _)| *name == pin.name);
    Audit {
        coefficient: pin.name.clone(),
        pinned: pin.number,
        solved: solved.map_or(0.0, |(_, value)| value),
        attribute,
        value: level.evaluate(&level.standard).marginal_values[attribute],
        drift: drift.collect(),
    }
}

fn check_pin(solution: &Solution, pin: &NamedNumber) -> Result<(), String> {
    let coefficients = solution.coefficients.named();
    let names: Vec<&str> = coefficients.iter().map(|(name, _)| name.as_str()).collect();
    if !names.contains(&pin.name.as_str()) {
        let help = did_you_mean(&pin.name, names.iter().copied())
            .unwrap_or_else(|| format!("there are {}", names.join(", ")).into());
        return Err(format!("no coefficient is called {}; {help}", quoted(&pin.name)));
    }
    if !(1e-12..=1e15).contains(&pin.number) {
        return Err(format!("{} must be above 0 and at most 1e15", pin.name));
    }
    Ok(())
}

/// A marginal value is relative to the build's own power. Times power / standard power, it is the slope of
/// EHP or EDPS, which is v everywhere in a linear model. The drift is slope / v − 1.
fn drift_at(level: &Level<'_>, attribute: Amount, points: f64) -> Option<Drift> {
    let build = level.standard.with(attribute, points);
    let evaluation = level.evaluate(&build);
    if !evaluation.has_room_for(attribute) {
        return None;
    }
    let slope = evaluation.marginal_values[attribute]? * level.power(attribute, &build)?
        / level.power(attribute, &level.standard)?;
    let fraction = slope / level.solution.parameters.values[attribute] - 1.0;
    let without_rounding_noise = if fraction.abs() > 1e-12 { fraction } else { 0.0 };
    Some(Drift { points, fraction: without_rounding_noise })
}
