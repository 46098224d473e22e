//! What an entry's rivals leave it, when each of them offers a random weight.

use std::collections::BTreeMap;

use super::values::{Known, Values};

/// Up to this many entries, the totals of their weights are listed. They can double with each entry.
const FEW: usize = 12;

/// The weights that an entry may offer, each with its chance.
pub(super) type Offers = Vec<(f64, u64)>;

/// For each offer above 0, the mean of 1 over the total weight, when that offer is made.
pub(super) fn inverse_totals(entries: &[Offers], values: &Values) -> Known<Vec<Vec<f64>>> {
    let means = if entries.len() <= FEW { by_listing } else { by_integral };
    means(entries, &|steps| values.spend(steps))
}

type Spend<'a> = &'a dyn Fn(usize) -> Known<()>;

fn by_listing(entries: &[Offers], spend: Spend<'_>) -> Known<Vec<Vec<f64>>> {
    let means = |(own, offers): (usize, &Offers)| {
        let mut totals = BTreeMap::from([(0, 1.0)]);
        for rival in entries[..own].iter().chain(&entries[own + 1..]) {
            spend(totals.len() * rival.len())?;
            let mut next = BTreeMap::<u64, f64>::new();
            for (chance, weight) in rival {
                totals
                    .iter()
                    .for_each(|(total, mass)| *next.entry(total + weight).or_default() += mass * chance);
            }
            totals = next;
        }
        spend(totals.len() * offers.len())?;
        let mean =
            |weight: u64| totals.iter().map(|(total, mass)| mass / (total + weight).max(1) as f64).sum();
        Ok(offers.iter().map(|(_, weight)| mean(*weight)).collect())
    };
    entries.iter().enumerate().map(means).collect()
}

/// 1/t is the integral of exp(-s t) over s > 0, and the mean of that is a product over independent entries.
///
/// Summed at s = exp(k/4), it is within rounding of 1/t for every t that 64 bits hold. `libm` gives the same bits on
/// every platform, as seeded drops need.
fn by_integral(entries: &[Offers], spend: Spend<'_>) -> Known<Vec<Vec<f64>>> {
    let mut means: Vec<_> = entries.iter().map(|offers| vec![0.0; offers.len()]).collect();
    for rate in (-340..=16).map(|k| libm::exp(f64::from(k) / 4.0)) {
        spend(entries.iter().map(Vec::len).sum())?;
        let decay = |weight: u64| libm::exp(-rate * weight as f64);
        let factor = |offers: &Offers| offers.iter().map(|(chance, weight)| chance * decay(*weight)).sum();
        let factors: Vec<f64> = entries.iter().map(factor).collect();
        let mut after = vec![1.0; entries.len() + 1];
        (0..entries.len()).rev().for_each(|index| after[index] = after[index + 1] * factors[index]);
        let mut before = rate / 4.0;
        for (index, offers) in entries.iter().enumerate() {
            for (mean, (_, weight)) in means[index].iter_mut().zip(offers) {
                *mean += before * after[index + 1] * decay(*weight);
            }
            before *= factors[index];
        }
    }
    Ok(means)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn offers() -> impl Strategy<Value = Offers> {
        let weight = || prop_oneof![1..10_u64, 1..4_000_000_000_u64];
        (1e-9..1.0, weight(), prop_oneof![Just(0), weight()])
            .prop_map(|(chance, first, second)| vec![(chance, first), (1.0 - chance, second)])
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_integral_equals_the_listing(entries in prop::collection::vec(offers(), 1..8)) {
            let [listed, integrated] =
                [by_listing, by_integral].map(|means| means(&entries, &|_| Ok(())).unwrap_or_default().concat());
            prop_assert_eq!(listed.len(), 2 * entries.len());
            for (index, _) in entries.concat().iter().enumerate().filter(|(_, (_, weight))| *weight > 0) {
                prop_assert!((integrated[index] / listed[index] - 1.0).abs() < 1e-14);
            }
        }
    }
}
