//! Intervals for observed rates, and whether an observation is plausible.

const Z_95: f64 = 1.959_963_984_540_054;

/// Below this, a gap between observed and expected is called a fault. It is strict because a table is
/// judged once for each of its items, and a false alarm costs an author an evening.
pub const IMPLAUSIBLE: f64 = 1e-5;

/// Wilson's 95% interval, which stays honest for rare drops.
pub fn interval(hits: u64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (count, rate) = (trials as f64, hits as f64 / trials as f64);
    let pull = Z_95 * Z_95 / count;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let half = Z_95 * (rate * (1.0 - rate) / count + pull / (4.0 * count)).sqrt() / (1.0 + pull);
    (if hits == 0 { 0.0 } else { centre - half }, if hits == trials { 1.0 } else { centre + half })
}

/// A 95% interval for the mean of `count` independent rates, from their sum and their sum of squares.
pub fn interval_of_rates(sum: f64, squares: f64, count: u64) -> (f64, f64) {
    let count = count as f64;
    let mean = sum / count;
    let variance = ((squares - sum * mean) / (count - 1.0)).max(0.0);
    // The first terms of Student's t in powers of 1/degrees.
    let degrees = count - 1.0;
    let half = (Z_95 + 2.372 / degrees + 2.823 / degrees.powi(2) + 5.55 / degrees.powi(3))
        * (variance / count).sqrt();
    ((mean - half).max(0.0), (mean + half).min(1.0))
}

/// An upper bound on the chance of a gap at least this large, in either direction.
///
/// This is Chernoff's bound. It also holds when each trial has its own chance and `chance` is their average.
pub fn chance_of_gap(hits: u64, trials: u64, chance: f64) -> f64 {
    if trials == 0 {
        return 1.0;
    }
    let (rate, chance) = (hits as f64 / trials as f64, chance.clamp(0.0, 1.0));
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
    let divergence = term(rate, chance) + term(1.0 - rate, 1.0 - chance);
    (2.0 * (-(trials as f64) * divergence).exp()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_matches_newcombes_worked_example() {
        let (low, high) = interval(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }

    #[test]
    fn a_dry_streak_is_judged_by_its_true_chance() {
        assert!((chance_of_gap(0, 1000, 0.01) - 2.0 * 0.99_f64.powi(1000)).abs() < 1e-12);
        assert_eq!(chance_of_gap(1, 10, 0.0), 0.0);
        assert_eq!(chance_of_gap(10, 1000, 0.01), 1.0);
    }
}
