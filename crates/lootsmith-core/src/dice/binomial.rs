//! The binomial distribution: how many of `n` trials succeed, if each has the chance `p`.

/// Outcomes that are less likely than this, relative to the likeliest, are left out.
const NEGLIGIBLE: f64 = 1e-60;

pub struct BinomialWeights {
    /// The lowest number of successes that is listed.
    pub least: u64,
    /// One for each number of successes, from `least` on.
    pub weights: Vec<f64>,
}

/// A weight for each number of successes.
///
/// The likeliest number, `floor((n + 1) × p)`, gets the weight 1. With `odds = p / (1 − p)`, the others are:
///
/// ```text
/// w[k − 1] = w[k] × k / ((n − k + 1) × odds)
/// w[k + 1] = w[k] × (n − k) × odds / (k + 1)
/// ```
///
/// This avoids `powi` and `exp`, whose results differ between platforms.
pub fn binomial_weights(trials: u64, chance: f64) -> BinomialWeights {
    if chance <= 0.0 {
        return BinomialWeights { least: 0, weights: vec![1.0] };
    }
    if chance >= 1.0 {
        return BinomialWeights { least: trials, weights: vec![1.0] };
    }
    let odds = chance / (1.0 - chance);
    let likeliest = (((trials + 1) as f64 * chance) as u64).min(trials);
    let mut weights = vec![1.0];

    let mut least = likeliest;
    let mut weight = 1.0;
    while least > 0 && weight > NEGLIGIBLE {
        weight *= least as f64 / ((trials - least + 1) as f64 * odds);
        weights.push(weight);
        least -= 1;
    }
    weights.reverse();

    let mut most = likeliest;
    let mut weight = 1.0;
    while most < trials && weight > NEGLIGIBLE {
        weight *= (trials - most) as f64 * odds / (most + 1) as f64;
        weights.push(weight);
        most += 1;
    }
    BinomialWeights { least, weights }
}
