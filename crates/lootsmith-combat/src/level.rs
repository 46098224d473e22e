//! Builds at one level, measured against the standard player.

use crate::amounts::Amount::{self, AttackPower, Dodge, Health, Parry, WeaponDps};
use crate::amounts::{Amounts, Rates};
use crate::parameters::NamedNumber;
use crate::solve::Solution;
use crate::swing::Swing;

#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub solution: &'a Solution,
    pub level: usize,
    /// f
    pub growth: f64,
    /// The standard player's build.
    pub standard: Amounts,
}

/// A figure is `None` where it would be infinite, as for a defender who cannot be hurt.
pub struct Evaluation {
    pub build: Amounts,
    pub dps: f64,
    pub rates: Rates,
    pub ehp: Option<f64>,
    pub edps: f64,
    /// How long this build needs to kill a standard player.
    pub kill_seconds: Option<f64>,
    /// How long a standard player needs to kill this build.
    pub survive_seconds: Option<f64>,
    pub table_overflow: bool,
    /// The worth of one more point, in points of standard health.
    pub marginal_values: Amounts<Option<f64>>,
}

/// Where a build gains most from one more point.
pub struct BestNext {
    /// Several, if they tie.
    pub attributes: Vec<Amount>,
    /// `None` for a build that deals no damage, whose first point of attack power has no finite worth.
    pub worth: Option<f64>,
}

/// What some gear is worth on the standard player.
pub struct Worth {
    /// In points of standard health: the sum of what each of its amounts gives on its own.
    pub points: Option<f64>,
    /// The fraction by which it raises EHP × EDPS.
    pub power_gain: Option<f64>,
    pub table_overflow: bool,
}

/// The rate that some points of a rating give.
struct Conversion {
    rate: f64,
    /// ∂rate/∂x: what one more point adds.
    slope: f64,
}

impl Solution {
    /// The level must be one of the model's. The standard player there has:
    ///
    /// ```text
    /// health                H·f
    /// DPS                   H·f / (T·M·(1 − a)), shared between attack power and the weapon
    /// armor, dodge, parry   x = A·f·Δ / (C − Δ)
    /// crit, hit             x = A·f·Δ
    /// ```
    pub fn at(&self, level: usize) -> Level<'_> {
        let parameters = &self.parameters;
        let coefficients = &self.coefficients;
        let growth = parameters.growth[level - 1];
        let health = parameters.health_per_growth * growth;
        let dps = health / (parameters.fight_seconds * Swing::standard(parameters).mean_after_armor());

        let mut standard = Amounts::default();
        standard[Health] = health;
        standard[AttackPower] = parameters.attack_power_dps_share * dps / coefficients.dps_per_attack_power;
        standard[WeaponDps] = (1.0 - parameters.attack_power_dps_share) * dps;
        for rating in Amount::RATINGS {
            let delta = parameters.rate_from_rating(rating);
            standard[rating] = coefficients.a[rating] * growth * delta;
            if rating.diminishes() {
                standard[rating] /= coefficients.c[rating] - delta;
            }
        }
        Level { solution: self, level, growth, standard }
    }
}

impl Level<'_> {
    /// Named amounts replace the standard ones, and composites are added on top.
    pub fn build(&self, entries: &[NamedNumber]) -> Result<Amounts, String> {
        let parameters = &self.solution.parameters;
        let mut build = self.standard;
        let mut from_composites = Amounts::<f64>::default();
        for NamedNumber { name, number: points } in entries {
            let one_point =
                parameters.point_of(name).map_err(|(message, help)| format!("{message}; {help}"))?;
            if !(0.0..=1e15).contains(points) {
                return Err(format!("{name} must lie between 0 and 1e15"));
            }
            if let Some(amount) = Amount::named(name) {
                build[amount] = *points;
            } else {
                for amount in Amount::ALL {
                    from_composites[amount] += one_point[amount] * points;
                }
            }
        }
        let build = Amounts::from_fn(|amount| build[amount] + from_composites[amount]);
        if build[Health] > 0.0 { Ok(build) } else { Err("health must be above 0".to_owned()) }
    }

    pub fn rates(&self, build: &Amounts) -> Rates {
        let mut rates = Rates::default();
        for rating in Amount::RATINGS {
            rates[rating] = self.convert(rating, build[rating]).rate;
        }
        rates
    }

    /// k·attack_power + weapon_dps
    pub fn dps(&self, build: &Amounts) -> f64 {
        self.solution.coefficients.dps_per_attack_power * build[AttackPower] + build[WeaponDps]
    }

    /// health / (DPS·M·(1 − a))
    pub fn kill_seconds(&self, attacker: &Amounts, defender: &Amounts) -> Option<f64> {
        let swing = Swing {
            parameters: &self.solution.parameters,
            attacker: &self.rates(attacker),
            defender: &self.rates(defender),
        };
        finite(defender[Health] / (self.dps(attacker) * swing.mean_after_armor()))
    }

    /// Measures a build against a standard player. Let U be the M of a standard attacker whose target cannot
    /// dodge or parry. Then:
    ///
    /// ```text
    /// EHP  = health · U / (M·(1 − a) of the swings that the build takes)
    /// EDPS = DPS · (M of the swings that it deals) · U / (M between standard players)
    /// ```
    ///
    /// So EHP depends only on its defence and EDPS only on its attack, and EHP / EDPS is T for a standard build.
    pub fn evaluate(&self, build: &Amounts) -> Evaluation {
        let parameters = &self.solution.parameters;
        let rates = self.rates(build);
        let dps = self.dps(build);
        let standard_swing = Swing::standard(parameters);
        let dealt = Swing { attacker: &rates, ..standard_swing };
        let taken = Swing { defender: &rates, ..standard_swing };
        let no_defence = parameters.total_rates.with(Dodge, 0.0).with(Parry, 0.0);
        let undefended_mean = Swing { defender: &no_defence, ..standard_swing }.mean();
        let ehp = finite(build[Health] * undefended_mean / taken.mean_after_armor());
        let edps = dps * dealt.mean() * undefended_mean / standard_swing.mean();

        // The fraction by which one more point raises EHP or EDPS.
        let relative_gain = |amount: Amount| match amount {
            Health => 1.0 / build[Health],
            AttackPower => self.solution.coefficients.dps_per_attack_power / dps,
            WeaponDps => 1.0 / dps,
            rating if rating.defends() => {
                self.convert(rating, build[rating]).slope * taken.sensitivity(rating)
            }
            _ if dps == 0.0 => 0.0,
            rating => self.convert(rating, build[rating]).slope * dealt.sensitivity(rating),
        };
        let marginal_values = Amounts::from_fn(|amount| {
            if amount.defends() && ehp.is_none() {
                return None;
            }
            finite(self.standard[Health] * relative_gain(amount))
        });
        Evaluation {
            build: *build,
            dps,
            rates,
            ehp,
            edps,
            kill_seconds: self.kill_seconds(build, &self.standard),
            survive_seconds: self.kill_seconds(&self.standard, build),
            table_overflow: dealt.overflows() || taken.overflows(),
            marginal_values,
        }
    }

    /// EHP or EDPS: the one that this amount raises.
    pub fn power(&self, amount: Amount, build: &Amounts) -> Option<f64> {
        let evaluation = self.evaluate(build);
        if amount.defends() { evaluation.ehp } else { Some(evaluation.edps) }
    }

    /// Below the caps and without overflow, this is each point times its value. Points past a cap add nothing.
    pub fn worth(&self, gear: &Amounts) -> Worth {
        let equipped = Amounts::from_fn(|amount| (self.standard[amount] + gear[amount]).max(0.0));
        let worth_alone = |amount: Amount| {
            let build = self.standard.with(amount, equipped[amount]);
            Some((self.power_ratio(amount, &build)? - 1.0) * self.standard[Health])
        };
        let changed = Amount::ALL.into_iter().filter(|amount| gear[*amount] != 0.0);
        let points: Option<f64> = changed.map(worth_alone).sum();
        let ehp_ratio = self.power_ratio(Health, &equipped);
        let edps_ratio = self.power_ratio(AttackPower, &equipped);
        Worth {
            // An empty sum is −0, and adding 0 makes it 0.
            points: points.and_then(|points| finite(points + 0.0)),
            power_gain: ehp_ratio.zip(edps_ratio).and_then(|(ehp, edps)| finite(ehp * edps - 1.0)),
            table_overflow: self.evaluate(&equipped).table_overflow,
        }
    }

    /// A build's [`Self::power`] over that of the standard player.
    fn power_ratio(&self, amount: Amount, build: &Amounts) -> Option<f64> {
        Some(self.power(amount, build)? / self.power(amount, &self.standard)?)
    }

    /// ```text
    /// armor, dodge, parry   rate = o + C·x / (x + A·f)   ∂rate/∂x = C·A·f / (x + A·f)²
    /// crit, hit             rate = o + x / (A·f)         ∂rate/∂x = 1 / (A·f)
    /// ```
    fn convert(&self, rating: Amount, points: f64) -> Conversion {
        let other = self.solution.parameters.other_rates[rating];
        let scale = self.solution.coefficients.a[rating] * self.growth;
        let uncapped = if rating.diminishes() {
            let c = self.solution.coefficients.c[rating];
            Conversion {
                rate: other + c * points / (points + scale),
                slope: c * scale / (points + scale).powi(2),
            }
        } else {
            Conversion { rate: other + points / scale, slope: 1.0 / scale }
        };
        if uncapped.rate >= 1.0 { Conversion { rate: 1.0, slope: 0.0 } } else { uncapped }
    }
}

impl Evaluation {
    pub fn best_next(&self) -> BestNext {
        if self.dps == 0.0 {
            return BestNext { attributes: vec![AttackPower], worth: None };
        }
        let values = Amount::ATTRIBUTES.into_iter().filter_map(|attribute| self.marginal_values[attribute]);
        let most = values.fold(0.0, f64::max);
        let is_best = |attribute: &Amount| {
            self.marginal_values[*attribute].is_some_and(|value| value >= most * (1.0 - 1e-9))
        };
        BestNext { attributes: Amount::ATTRIBUTES.into_iter().filter(is_best).collect(), worth: Some(most) }
    }

    /// Whether this attribute's rate is below its cap, and the attack table does not overflow.
    pub(crate) fn has_room_for(&self, attribute: Amount) -> bool {
        !self.table_overflow && self.rates[attribute] < 1.0
    }
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
