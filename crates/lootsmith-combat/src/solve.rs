//! The coefficients, from linearity, priced points and pace.

use crate::Amount::{self, AttackPower, Health, WeaponDps};
use crate::swing::Swing;
use crate::{Amounts, Level, Parameters};

#[derive(Clone, Debug, PartialEq)]
pub struct Coefficients {
    /// For each rating.
    pub a: Amounts,
    /// For each rating with diminishing returns.
    pub c: Amounts,
    pub dps_per_attack_power: f64,
}

impl Coefficients {
    /// Each under the name by which it is pinned.
    pub fn named(&self) -> Vec<(String, f64)> {
        let of = |rating: Amount| {
            let c = rating.diminishes().then(|| (format!("{}.c", rating.name()), self.c[rating]));
            [(format!("{}.a", rating.name()), self.a[rating])].into_iter().chain(c)
        };
        Amount::RATINGS
            .into_iter()
            .flat_map(of)
            .chain([("dps_per_attack_power".to_owned(), self.dps_per_attack_power)])
            .collect()
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub parameters: Parameters,
    pub coefficients: Coefficients,
}

impl Parameters {
    pub(crate) fn standard_swing(&self) -> Swing<'_> {
        Swing { rules: self, attacker: &self.total_rates, defender: &self.total_rates }
    }

    /// The `a` at which a point is worth its stated value at the standard build, for any `c` above the rated part.
    pub(crate) fn priced_a(&self, rating: Amount, c: f64) -> f64 {
        let linear = self.health_per_growth * self.standard_swing().sensitivity(rating) / self.values[rating];
        if rating.diminishes() { linear * (c - self.rated(rating)).powi(2) / c } else { linear }
    }
}

impl Solution {
    pub fn new(parameters: Parameters) -> Self {
        let swing = parameters.standard_swing();
        let (mut a, mut c) = (Amounts::default(), Amounts::default());
        for rating in Amount::RATINGS {
            c[rating] = if rating.diminishes() {
                parameters.rated(rating) + 1.0 / swing.sensitivity(rating)
            } else {
                0.0
            };
            a[rating] = parameters.priced_a(rating, c[rating]);
        }
        let dps_per_attack_power =
            parameters.values[AttackPower] / (parameters.fight_seconds * swing.factor());
        Self { coefficients: Coefficients { a, c, dps_per_attack_power }, parameters }
    }

    /// The mean multiplier of a swing between standard players.
    pub fn swing_factor(&self) -> f64 {
        self.parameters.standard_swing().mean()
    }

    /// The level must lie within the model's.
    pub fn at(&self, level: usize) -> Level<'_> {
        let (rules, Coefficients { a, c, dps_per_attack_power }) = (&self.parameters, &self.coefficients);
        let growth = rules.growth[level - 1];
        let health = rules.health_per_growth * growth;
        let dps = health / (rules.fight_seconds * rules.standard_swing().factor());
        let standard = Amounts::from_fn(|amount| match amount {
            Health => health,
            AttackPower => rules.attack_power_dps_share * dps / dps_per_attack_power,
            WeaponDps => (1.0 - rules.attack_power_dps_share) * dps,
            rating if rating.diminishes() => {
                a[rating] * growth * rules.rated(rating) / (c[rating] - rules.rated(rating))
            }
            rating => a[rating] * growth * rules.rated(rating),
        });
        Level { solution: self, level, growth, standard }
    }

    /// Each formula as a line of code.
    pub fn formulas(&self) -> Vec<String> {
        let (Coefficients { a, c, dps_per_attack_power }, other) =
            (&self.coefficients, &self.parameters.other_rates);
        // A decimal point keeps a language with whole numbers from truncating.
        let literal = |value: f64| match lootsmith_diagnostics::wording::significant(value, 10) {
            text if text.contains(['.', 'e']) => text,
            whole => whole + ".0",
        };
        let rate = |rating: Amount| {
            let (name, base) = (
                rating.name(),
                if other[rating] > 0.0 { format!("{} + ", literal(other[rating])) } else { String::new() },
            );
            match rating.diminishes() {
                true => format!(
                    "{name}_rate = min(1.0, {base}{} * {name} / ({name} + {} * f))",
                    literal(c[rating]),
                    literal(a[rating])
                ),
                false => format!("{name}_rate = min(1.0, {base}{name} / ({} * f))", literal(a[rating])),
            }
        };
        Amount::RATINGS
            .map(rate)
            .into_iter()
            .chain([format!("dps = {} * attack_power + weapon_dps", literal(*dps_per_attack_power))])
            .collect()
    }
}
