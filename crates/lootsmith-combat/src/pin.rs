//! Audits an inherited constant: solves the rest around it, and measures what that costs in linearity.

use lootsmith_diagnostics::{did_you_mean, quoted};

use crate::{Amount, Level, Solution};

/// The multiples of the standard amount at which drift is measured.
const MULTIPLES: [f64; 6] = [0.0, 0.5, 1.0, 2.0, 4.0, 8.0];

pub struct Audit {
    pub coefficient: String,
    pub pinned: f64,
    /// What the model gives without the pin.
    pub solved: f64,
    pub attribute: Amount,
    /// A point's worth at the standard build.
    pub value: Option<f64>,
    /// Amounts short of caps and overflow, each with the fraction by which a point there gives more EHP or
    /// EDPS than the stated value does. A linear, rightly priced attribute has 0 throughout.
    pub drift: Vec<(f64, f64)>,
}

/// The standard rates and the pace always hold. So does the attribute's value, unless all its coefficients are pinned.
pub fn solve_around(solution: &Solution, pins: &[(String, f64)]) -> Result<Solution, String> {
    let (rules, mut pinned, known) = (&solution.parameters, solution.clone(), solution.coefficients.named());
    for (name, value) in pins {
        if known.iter().all(|(other, _)| other != name) {
            let names: Vec<_> = known.iter().map(|(name, _)| name.as_str()).collect();
            let help = did_you_mean(name, names.iter().copied())
                .unwrap_or_else(|| format!("there are {}", names.join(", ")).into());
            return Err(format!("no coefficient is called {}; {help}", quoted(name)));
        }
        if !(1e-12..=1e15).contains(value) {
            return Err(format!("{name} must be above 0 and at most 1e15"));
        }
    }
    let given = |name: &str| pins.iter().rfind(|(other, _)| other == name).map(|(_, value)| *value);
    let coefficients = &mut pinned.coefficients;
    coefficients.dps_per_attack_power =
        given("dps_per_attack_power").unwrap_or(coefficients.dps_per_attack_power);
    for rating in Amount::RATINGS {
        let (name, rated) = (rating.name(), rules.rated(rating));
        let (a, c) = (given(&format!("{name}.a")), given(&format!("{name}.c")));
        if let Some(c) = c.filter(|c| *c <= rated + 1e-9) {
            return Err(format!(
                "{name}.c is {c}, but rating has to give {} of the rate, and can never give as much as c",
                lootsmith_diagnostics::wording::number(rated)
            ));
        }
        // Pricing asks that (c − rated)² / c be this.
        let priced_c = |a: f64| {
            let ratio = a * rules.values[rating]
                / (rules.health_per_growth * rules.standard_swing().sensitivity(rating));
            rated + ratio / 2.0 + (ratio * rated + ratio * ratio / 4.0).sqrt()
        };
        coefficients.c[rating] =
            c.or(a.filter(|_| rating.diminishes()).map(priced_c)).unwrap_or(coefficients.c[rating]);
        coefficients.a[rating] = a.unwrap_or_else(|| rules.priced_a(rating, coefficients.c[rating]));
    }
    if crate::review::is_computable(&pinned) {
        Ok(pinned)
    } else {
        Err("the pinned values are too extreme to solve around".to_owned())
    }
}

/// `level` is of the pinned solution.
pub fn audit(unpinned: &Solution, level: &Level<'_>, coefficient: &str, pinned: f64) -> Audit {
    let attribute = coefficient.split('.').next().and_then(Amount::named).unwrap_or(Amount::AttackPower);
    let (standard, stated) = (level.standard, unpinned.parameters.values[attribute]);
    let unit = if standard[attribute] > 0.0 {
        standard[attribute]
    } else {
        standard[Amount::Health] / stated / 10.0
    };
    let drift_at = |multiple: f64| {
        let build = standard.with(attribute, unit * multiple);
        let evaluation = Some(level.evaluate(&build))
            .filter(|found| !found.table_overflow && found.rates[attribute] < 1.0)?;
        let slope = evaluation.marginal_values[attribute]? * level.power(attribute, &build)?
            / level.power(attribute, &standard)?;
        Some((
            build[attribute],
            Some(slope / stated - 1.0).filter(|drift| drift.abs() > 1e-12).unwrap_or(0.0),
        ))
    };
    let solved = unpinned
        .coefficients
        .named()
        .into_iter()
        .find(|(name, _)| name == coefficient)
        .map_or(0.0, |(_, value)| value);
    let value = level.evaluate(&standard).marginal_values[attribute];
    Audit {
        coefficient: coefficient.to_owned(),
        pinned,
        solved,
        attribute,
        value,
        drift: MULTIPLES.into_iter().filter_map(drift_at).collect(),
    }
}
