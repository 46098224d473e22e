//! Solves for the coefficients of the game's formulas. With x points of a rating, these are:
//!
//! ```text
//! armor, dodge, parry   rate = o + C·x / (x + A·f)
//! crit, hit             rate = o + x / (A·f)
//! DPS                   k·attack_power + weapon_dps
//! ```
//!
//! Three conditions decide A, C and k:
//!
//! 1. EHP is linear in each defensive rating. The damage taken is proportional to 1/g + Δ − (rate − o). With
//!    C = Δ + 1/g that is C·A·f / (x + A·f), and EHP is proportional to its inverse, a straight line in x.
//! 2. A standard point is worth v points of health. One point of health adds the fraction 1/(H·f), and one
//!    point of rating adds g · ∂rate/∂x. So g · ∂rate/∂x = v/(H·f), which gives A.
//! 3. A fight lasts T seconds, so the standard DPS is H·f / (T·M·(1 − a)). One point of attack power adds the
//!    fraction k/DPS, and condition 2 then gives k = v / (T·M·(1 − a)).

use crate::amounts::{Amount, Amounts};
use crate::parameters::Parameters;
use crate::swing::Swing;

#[derive(Clone, Debug)]
pub struct Solution {
    pub parameters: Parameters,
    pub coefficients: Coefficients,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Coefficients {
    /// A, for each rating.
    pub a: Amounts,
    /// C, for each rating with diminishing returns.
    pub c: Amounts,
    /// k
    pub dps_per_attack_power: f64,
}

impl Solution {
    pub fn new(parameters: Parameters) -> Self {
        let swing = Swing::standard(&parameters);
        let mut a = Amounts::default();
        let mut c = Amounts::default();
        for rating in Amount::RATINGS {
            if rating.diminishes() {
                c[rating] = parameters.rate_from_rating(rating) + 1.0 / swing.sensitivity(rating);
            }
            a[rating] = solve_a(&parameters, rating, c[rating]);
        }
        let dps_per_attack_power =
            parameters.values[Amount::AttackPower] / (parameters.fight_seconds * swing.mean_after_armor());
        Self { parameters, coefficients: Coefficients { a, c, dps_per_attack_power } }
    }

    /// M, the mean multiplier of a swing between standard players.
    pub fn swing_factor(&self) -> f64 {
        Swing::standard(&self.parameters).mean()
    }
}

impl Coefficients {
    /// Each coefficient, under the name by which it is pinned.
    pub fn named(&self) -> Vec<(String, f64)> {
        let mut named = Vec::new();
        for rating in Amount::RATINGS {
            named.push((format!("{}.a", rating.name()), self.a[rating]));
            if rating.diminishes() {
                named.push((format!("{}.c", rating.name()), self.c[rating]));
            }
        }
        named.push(("dps_per_attack_power".to_owned(), self.dps_per_attack_power));
        named
    }
}

/// The A at which a standard point has its stated worth, for any C above Δ.
///
/// ```text
/// crit, hit             ∂rate/∂x = 1/(A·f)              A = H·g/v
/// armor, dodge, parry   ∂rate/∂x = (C − Δ)² / (C·A·f)   A = H·g/v · (C − Δ)² / C
/// ```
pub(crate) fn solve_a(parameters: &Parameters, rating: Amount, c: f64) -> f64 {
    let sensitivity = Swing::standard(parameters).sensitivity(rating);
    let linear = parameters.health_per_growth * sensitivity / parameters.values[rating];
    if rating.diminishes() { linear * (c - parameters.rate_from_rating(rating)).powi(2) / c } else { linear }
}

/// The C at which a standard point has its stated worth, for any A. It is the inverse of [`solve_a`].
///
/// With q = A·v / (H·g), the condition is (C − Δ)² / C = q. Its root above Δ is Δ + q/2 + √(q·Δ + q²/4).
pub(crate) fn solve_c(parameters: &Parameters, rating: Amount, a: f64) -> f64 {
    let sensitivity = Swing::standard(parameters).sensitivity(rating);
    let delta = parameters.rate_from_rating(rating);
    let q = a * parameters.values[rating] / (parameters.health_per_growth * sensitivity);
    delta + q / 2.0 + (q * delta + q * q / 4.0).sqrt()
}
