//! The number of events that is enough for some fraction of players, from the waits of sampled players.
//!
//! Of n waits, the number that lie at or below the true figure is binomial, with that fraction as its chance. So the
//! waits at the two ranks that cut 2.5% off each end of that distribution make a 95% interval. This assumes nothing
//! about the shape of the waits.

use crate::dice::{BinomialWeights, binomial_weights};
use crate::odds::answer::{Wait, WaitInterval};

const TAIL: f64 = 0.025;

/// `waits` must be sorted.
pub fn quantile(waits: &[u64], chance: f64) -> Wait {
    let BinomialWeights { least, weights } = binomial_weights(waits.len() as u64, chance);
    let tail = TAIL * weights.iter().sum::<f64>();
    let fewest_below = least as usize + tail_length(weights.iter(), tail);
    let most_below = least as usize + weights.len() - 1 - tail_length(weights.iter().rev(), tail);

    // Ranks count from 1. No wait is shorter than one event.
    let at_rank = |rank: usize| if rank == 0 { Some(1) } else { waits.get(rank - 1).copied() };
    let rank = (chance * waits.len() as f64).ceil() as usize;
    let interval = WaitInterval { low: at_rank(fewest_below).unwrap_or(1), high: at_rank(most_below + 1) };
    Wait { events: at_rank(rank.max(1)), interval: Some(interval) }
}

/// How many of the first weights sum to at most `tail`.
fn tail_length<'a>(weights: impl Iterator<Item = &'a f64>, tail: f64) -> usize {
    let mut sum = 0.0;
    weights
        .take_while(|weight| {
            sum += **weight;
            sum <= tail
        })
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_a_hundred_lies_between_the_ranks_40_and_61() {
        // These ranks are in the usual tables for the sign test.
        let waits: Vec<_> = (1..=100).collect();
        let interval = Some(WaitInterval { low: 40, high: Some(61) });
        assert_eq!(quantile(&waits, 0.5), Wait { events: Some(50), interval });
    }

    #[test]
    fn a_hundred_waits_give_no_upper_end_for_99_percent() {
        // All of them lie below the true figure with the chance 0.99¹⁰⁰ = 37%.
        let waits: Vec<_> = (1..=100).collect();
        assert_eq!(quantile(&waits, 0.99).interval.map(|interval| interval.high), Some(None));
    }
}
