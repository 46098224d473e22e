//! Intervals for observed rates, and whether an observation is plausible.

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;

/// A gap between observed and expected is reported if its chance is below this. The limit is strict because
/// a table is judged once for each of its items, and a false alarm wastes the author's time.
pub const IMPLAUSIBLE: f64 = 1e-5;

/// The range in which the true figure probably lies.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn width(self) -> f64 {
        self.high - self.low
    }
}

/// Wilson's 95% interval, which also works for rare drops. With `n` trials, `p = hits / n` and `c = z² / n`:
///
/// ```text
/// (p + c / 2 ± z × √(p × (1 − p) / n + c / 4n)) / (1 + c)
/// ```
pub fn interval(hits: u64, trials: u64) -> Interval {
    if trials == 0 {
        return Interval { low: 0.0, high: 1.0 };
    }
    let count = trials as f64;
    let rate = hits as f64 / count;
    let correction = Z_95 * Z_95 / count;
    let centre = (rate + correction / 2.0) / (1.0 + correction);
    let variance = rate * (1.0 - rate) / count + correction / (4.0 * count);
    let half_width = Z_95 * variance.sqrt() / (1.0 + correction);
    // Rounding must not move an end away from 0 or 1.
    let low = if hits == 0 { 0.0 } else { centre - half_width };
    let high = if hits == trials { 1.0 } else { centre + half_width };
    Interval { low, high }
}

/// As [`interval_of_mean`], for numbers from 0 to 1.
pub fn interval_of_rates(sum: f64, squares: f64, count: u64) -> Interval {
    let Interval { low, high } = interval_of_mean(sum, squares, count);
    Interval { low, high: high.min(1.0) }
}

/// A 95% interval for the mean of `count` independent numbers that are at least 0, from their sum and their sum of squares.
///
/// ```text
/// mean ± t × √(variance / count),   variance = (squares − sum × mean) / (count − 1)
/// ```
pub fn interval_of_mean(sum: f64, squares: f64, count: u64) -> Interval {
    let count = count as f64;
    let degrees_of_freedom = count - 1.0;
    let mean = sum / count;
    let variance = ((squares - sum * mean) / degrees_of_freedom).max(0.0);
    let half_width = student_t_95(degrees_of_freedom) * (variance / count).sqrt();
    Interval { low: (mean - half_width).max(0.0), high: mean + half_width }
}

/// Student's t for a 95% interval, approximated in powers of `1 / degrees`.
fn student_t_95(degrees: f64) -> f64 {
    Z_95 + 2.372 / degrees + 2.823 / degrees.powi(2) + 5.55 / degrees.powi(3)
}

/// An upper bound on the chance of a gap at least this large, in either direction.
///
/// This is Chernoff's bound. It also holds when each trial has its own chance and `chance` is their average.
/// With `n` trials, the observed rate `r` and the expected chance `p`:
///
/// ```text
/// 2 × exp(−n × D),   D = r × ln(r / p) + (1 − r) × ln((1 − r) / (1 − p))
/// ```
pub fn chance_of_gap(hits: u64, trials: u64, chance: f64) -> f64 {
    if trials == 0 {
        return 1.0;
    }
    let rate = hits as f64 / trials as f64;
    let chance = chance.clamp(0.0, 1.0);
    let term = |observed: f64, expected: f64| {
        if observed > 0.0 { observed * (observed / expected).ln() } else { 0.0 }
    };
    let divergence = term(rate, chance) + term(1.0 - rate, 1.0 - chance);
    (2.0 * (-(trials as f64) * divergence).exp()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_matches_newcombes_worked_example() {
        let Interval { low, high } = interval(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }

    #[test]
    fn a_dry_streak_is_judged_by_its_true_chance() {
        assert!((chance_of_gap(0, 1000, 0.01) - 2.0 * 0.99_f64.powi(1000)).abs() < 1e-12);
        assert_eq!(chance_of_gap(1, 10, 0.0), 0.0);
        assert_eq!(chance_of_gap(10, 1000, 0.01), 1.0);
    }
}
