//! Builds at one level, measured against the standard player.

use crate::Amount::{self, AttackPower, Dodge, Health, Parry, WeaponDps};
use crate::swing::Swing;
use crate::{Amounts, Rates, Solution};

#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub solution: &'a Solution,
    pub level: usize,
    pub growth: f64,
    pub standard: Amounts,
}

/// A figure is `None` where it would be infinite, as for a defender who cannot be hurt.
pub struct Evaluation {
    pub build: Amounts,
    pub dps: f64,
    pub rates: Rates,
    pub ehp: Option<f64>,
    pub edps: f64,
    pub kill_seconds: Option<f64>,
    pub survive_seconds: Option<f64>,
    pub table_overflow: bool,
    /// The worth of one more point, in points of standard health.
    pub marginal_values: Amounts<Option<f64>>,
}

/// What some gear is worth on the standard player.
pub struct Worth {
    /// In points of standard health: the sum of what each of its amounts gives on its own.
    pub points: Option<f64>,
    /// The fraction by which it raises EHP × EDPS.
    pub power_gain: Option<f64>,
    pub table_overflow: bool,
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

impl Evaluation {
    /// The attributes in which the next point is worth most, and that worth. It has no bound for a first point of damage.
    pub fn best_next(&self) -> (Vec<Amount>, Option<f64>) {
        if self.dps == 0.0 {
            return (vec![AttackPower], None);
        }
        let most = Amount::ATTRIBUTES
            .into_iter()
            .filter_map(|attribute| self.marginal_values[attribute])
            .fold(0.0, f64::max);
        let is_best = |attribute: &Amount| {
            self.marginal_values[*attribute].is_some_and(|value| value >= most * (1.0 - 1e-9))
        };
        (Amount::ATTRIBUTES.into_iter().filter(is_best).collect(), Some(most))
    }
}

impl Level<'_> {
    pub fn rates(&self, build: &Amounts) -> Rates {
        Amounts::from_fn(|amount| {
            if Amount::RATINGS.contains(&amount) { self.rate(amount, build[amount]).0 } else { 0.0 }
        })
    }

    /// The rate, and what one more point adds to it.
    fn rate(&self, rating: Amount, points: f64) -> (f64, f64) {
        let (scale, c) =
            (self.solution.coefficients.a[rating] * self.growth, self.solution.coefficients.c[rating]);
        let (gained, slope) = match rating.diminishes() {
            true => (c * points / (points + scale), c * scale / (points + scale).powi(2)),
            false => (points / scale, 1.0 / scale),
        };
        let rate = self.solution.parameters.other_rates[rating] + gained;
        if rate >= 1.0 { (1.0, 0.0) } else { (rate, slope) }
    }

    pub fn dps(&self, build: &Amounts) -> f64 {
        self.solution.coefficients.dps_per_attack_power * build[AttackPower] + build[WeaponDps]
    }

    /// The defender's health over the attacker's mean damage per second.
    pub fn kill_seconds(&self, attacker: &Amounts, defender: &Amounts) -> Option<f64> {
        let swing = Swing {
            rules: &self.solution.parameters,
            attacker: &self.rates(attacker),
            defender: &self.rates(defender),
        };
        finite(defender[Health] / (self.dps(attacker) * swing.factor()))
    }

    pub fn evaluate(&self, build: &Amounts) -> Evaluation {
        let (rules, rates, dps) = (&self.solution.parameters, self.rates(build), self.dps(build));
        let mirror = rules.standard_swing();
        let (dealt, taken) = (Swing { attacker: &rates, ..mirror }, Swing { defender: &rates, ..mirror });
        let unopposed =
            Swing { defender: &rules.total_rates.with(Dodge, 0.0).with(Parry, 0.0), ..mirror }.mean();
        let ehp = finite(build[Health] * unopposed / taken.factor());
        let edps = dps * dealt.mean() * unopposed / mirror.mean();
        let value = |amount: Amount| {
            let relative = match amount {
                Health => 1.0 / build[Health],
                AttackPower => self.solution.coefficients.dps_per_attack_power / dps,
                WeaponDps => 1.0 / dps,
                rating if dps == 0.0 && !rating.defends() => 0.0,
                rating => {
                    self.rate(rating, build[rating]).1
                        * if rating.defends() { taken } else { dealt }.sensitivity(rating)
                }
            };
            finite(self.standard[Health] * relative).filter(|_| ehp.is_some() || !amount.defends())
        };
        Evaluation {
            build: *build,
            dps,
            rates,
            ehp,
            edps,
            kill_seconds: self.kill_seconds(build, &self.standard),
            survive_seconds: self.kill_seconds(&self.standard, build),
            table_overflow: dealt.overflows() || taken.overflows(),
            marginal_values: Amounts::from_fn(value),
        }
    }

    /// Whichever of EHP and EDPS the amount moves.
    pub fn power(&self, amount: Amount, build: &Amounts) -> Option<f64> {
        let evaluation = self.evaluate(build);
        if amount.defends() { evaluation.ehp } else { Some(evaluation.edps) }
    }

    /// Short of caps and overflow this is each point times its value. Points past a cap add nothing.
    pub fn worth(&self, gear: &Amounts) -> Worth {
        let equipped = Amounts::from_fn(|amount| (self.standard[amount] + gear[amount]).max(0.0));
        let gain = |amount: Amount, build: &Amounts| {
            Some(self.power(amount, build)? / self.power(amount, &self.standard)?)
        };
        let alone = |amount: Amount| {
            Some((gain(amount, &self.standard.with(amount, equipped[amount]))? - 1.0) * self.standard[Health])
        };
        let points =
            Amount::ALL.into_iter().filter(|amount| gear[*amount] != 0.0).map(alone).sum::<Option<f64>>();
        let power_gain =
            gain(Health, &equipped).zip(gain(AttackPower, &equipped)).map(|(ehp, edps)| ehp * edps - 1.0);
        Worth {
            points: points.and_then(finite).map(|points| points + 0.0),
            power_gain: power_gain.and_then(finite),
            table_overflow: self.evaluate(&equipped).table_overflow,
        }
    }

    /// Named amounts replace the standard ones, and composites are added on top.
    pub fn build(&self, points: &[(String, f64)]) -> Result<Amounts, String> {
        let (mut build, mut extra) = (self.standard, Amounts::<f64>::default());
        for (name, points) in points {
            let one = self
                .solution
                .parameters
                .point_of(name)
                .map_err(|(message, help)| format!("{message}; {help}"))?;
            match Amount::named(name) {
                _ if !(0.0..=1e15).contains(points) => {
                    return Err(format!("{name} must lie between 0 and 1e15"));
                }
                Some(amount) => build[amount] = *points,
                None => Amount::ALL.into_iter().for_each(|amount| extra[amount] += one[amount] * points),
            }
        }
        let build = Amounts::from_fn(|amount| build[amount] + extra[amount]);
        if build[Health] > 0.0 { Ok(build) } else { Err("health must be above 0".to_owned()) }
    }
}
