//! Writes the solved formulas as lines of code that a game can copy.

use lootsmith_diagnostics::wording::significant;

use crate::amounts::Amount;
use crate::solve::Solution;

impl Solution {
    /// One line for each rate, and one for DPS.
    pub fn formulas(&self) -> Vec<String> {
        let mut formulas = Vec::new();
        for rating in Amount::RATINGS {
            formulas.push(self.rate_formula(rating));
        }
        let per_point = literal(self.coefficients.dps_per_attack_power);
        formulas.push(format!("dps = {per_point} * attack_power + weapon_dps"));
        formulas
    }

    fn rate_formula(&self, rating: Amount) -> String {
        let name = rating.name();
        let other = self.parameters.other_rates[rating];
        let base = if other > 0.0 { format!("{} + ", literal(other)) } else { String::new() };
        let a = literal(self.coefficients.a[rating]);
        if rating.diminishes() {
            let c = literal(self.coefficients.c[rating]);
            format!("{name}_rate = min(1.0, {base}{c} * {name} / ({name} + {a} * f))")
        } else {
            format!("{name}_rate = min(1.0, {base}{name} / ({a} * f))")
        }
    }
}

/// It always has a decimal point or an exponent, so that no language divides it as a whole number.
fn literal(value: f64) -> String {
    let text = significant(value, 10);
    if text.contains(['.', 'e']) { text } else { text + ".0" }
}
