//! The mean of `1 / total weight` in a pool whose entries offer random weights.
//!
//! An entry's **rivals** are all other entries of its pool. If the entry offers the weight `w` and its rivals
//! offer the random total `R`, then `pool.rs` needs `mean(1 / (w + R))`. There are two ways to compute it.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::obstacle::Computed;

/// Up to this many entries, the totals of their weights are listed. Their number can double with each entry.
const MOST_LISTED_ENTRIES: usize = 12;

/// A weight that an entry may offer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub chance: f64,
    pub weight: u64,
}

/// `mean(1 / (w + R))` for each offer of each entry. The result has no meaning for an offer of weight 0.
pub(super) fn mean_inverse_totals(entries: &[Vec<Offer>], budget: &Budget) -> Computed<Vec<Vec<f64>>> {
    if entries.len() <= MOST_LISTED_ENTRIES {
        by_listing(entries, budget)
    } else {
        by_integral(entries, budget)
    }
}

/// Lists every total `r` of the rivals: `mean(1 / (w + R)) = Σ P(R = r) / (w + r)`.
fn by_listing(entries: &[Vec<Offer>], budget: &Budget) -> Computed<Vec<Vec<f64>>> {
    let mut means = Vec::with_capacity(entries.len());
    for (index, offers) in entries.iter().enumerate() {
        let rivals = entries[..index].iter().chain(&entries[index + 1..]);
        let totals = list_totals(rivals, budget)?;
        budget.spend(totals.len() * offers.len())?;
        let mean = |offer: &Offer| -> f64 {
            totals.iter().map(|(total, chance)| chance / (total + offer.weight).max(1) as f64).sum()
        };
        means.push(offers.iter().map(mean).collect());
    }
    Ok(means)
}

/// Each total weight that the entries can offer together, with its chance.
fn list_totals<'a>(
    entries: impl Iterator<Item = &'a Vec<Offer>>,
    budget: &Budget,
) -> Computed<BTreeMap<u64, f64>> {
    let mut totals = BTreeMap::from([(0, 1.0)]);
    for offers in entries {
        budget.spend(totals.len() * offers.len())?;
        let mut next = BTreeMap::new();
        for offer in offers {
            for (total, chance) in &totals {
                *next.entry(total + offer.weight).or_default() += chance * offer.chance;
            }
        }
        totals = next;
    }
    Ok(totals)
}

/// Uses `1 / t = ∫ exp(−s × t) ds`, over all `s > 0`. The entries are independent, so the mean of
/// `exp(−s × R)` is a product with one factor for each rival:
///
/// ```text
/// mean(1 / (w + R)) = ∫ exp(−s × w) × Π factor(rival, s) ds
/// factor(rival, s)  = Σ P(offer) × exp(−s × weight of the offer)
/// ```
///
/// The integral is summed at the points `s = exp(k / 4)`, where `ds = s / 4`. For `k` from −340 to 16, the sum
/// equals `1 / t` up to rounding for every `t` that fits in 64 bits. `libm` gives the same bits on every
/// platform, which seeded drops need.
fn by_integral(entries: &[Vec<Offer>], budget: &Budget) -> Computed<Vec<Vec<f64>>> {
    let mut means: Vec<_> = entries.iter().map(|offers| vec![0.0; offers.len()]).collect();
    let offer_count: usize = entries.iter().map(Vec::len).sum();
    for k in -340..=16 {
        budget.spend(offer_count)?;
        let s = libm::exp(f64::from(k) / 4.0);
        let decay = |offer: &Offer| libm::exp(-s * offer.weight as f64);
        let factor = |offers: &Vec<Offer>| offers.iter().map(|offer| offer.chance * decay(offer)).sum();
        let factors: Vec<f64> = entries.iter().map(factor).collect();

        // The product over an entry's rivals is the product over those before it, times that over those after it.
        let mut product_from = vec![1.0; entries.len() + 1];
        for index in (0..entries.len()).rev() {
            product_from[index] = product_from[index + 1] * factors[index];
        }
        // This one starts at `ds`, so that each term includes it.
        let mut product_before = s / 4.0;
        for (index, offers) in entries.iter().enumerate() {
            for (mean, offer) in means[index].iter_mut().zip(offers) {
                *mean += product_before * product_from[index + 1] * decay(offer);
            }
            product_before *= factors[index];
        }
    }
    Ok(means)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn two_offers() -> impl Strategy<Value = Vec<Offer>> {
        let weight = || prop_oneof![1..10_u64, 1..4_000_000_000_u64];
        (1e-9..1.0, weight(), prop_oneof![Just(0), weight()]).prop_map(|(chance, first, second)| {
            vec![Offer { chance, weight: first }, Offer { chance: 1.0 - chance, weight: second }]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_integral_equals_the_listing(entries in prop::collection::vec(two_offers(), 1..8)) {
            let listed = by_listing(&entries, &Budget::new()).unwrap_or_default().concat();
            let integrated = by_integral(&entries, &Budget::new()).unwrap_or_default().concat();
            prop_assert_eq!(listed.len(), 2 * entries.len());
            for (index, offer) in entries.iter().flatten().enumerate() {
                if offer.weight > 0 {
                    prop_assert!((integrated[index] / listed[index] - 1.0).abs() < 1e-14);
                }
            }
        }
    }
}
