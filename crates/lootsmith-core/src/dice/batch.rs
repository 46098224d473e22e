//! The draws of many events at once. Each function gives what a plain loop over [`Dice::draw`] would.
//!
//! It is quicker if the processor has AVX2, and the number of events is a multiple of four.

use std::ops::Range;

use super::stream::{Dice, Stream};
#[cfg(target_arch = "x86_64")]
use {super::avx2 as vector, crate::support::vectors::avx2};

/// Fills `dice` with those of the events from `first` on.
pub fn start_events(stream: Stream, first: u64, dice: &mut [Dice]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2()
        && let (groups, []) = dice.as_chunks_mut()
    {
        return vector::start_events(avx2, stream, first, groups);
    }
    for (offset, dice) in (0..).zip(dice) {
        *dice = stream.event(first.wrapping_add(offset));
    }
}

/// One draw from each of the dice. Both lists have the same length.
pub fn draw_each(dice: &mut [Dice], draws: &mut [u64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2()
        && let (groups, []) = dice.as_chunks_mut()
    {
        return vector::draw_each(avx2, groups, draws.as_chunks_mut().0);
    }
    for (draw, dice) in draws.iter_mut().zip(dice) {
        *draw = dice.draw();
    }
}

/// For each limit, how many of these events have a first draw above it.
pub fn count_first_draws_above<const N: usize>(
    stream: Stream,
    numbers: Range<u64>,
    limits: [u64; N],
) -> [u64; N] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2()
        && (numbers.end - numbers.start).is_multiple_of(4)
    {
        let groups = (numbers.end - numbers.start) / 4;
        return vector::count_first_draws_above(avx2, stream, numbers.start, groups, limits);
    }
    let mut counts = [0; N];
    for number in numbers {
        let draw = stream.event(number).draw();
        for (count, limit) in counts.iter_mut().zip(limits) {
            *count += u64::from(draw > limit);
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_batch_draws_as_single_events_do(seed in any::<u64>(), first in 0..u64::MAX - 20, count in 1..20_usize) {
            let stream = Stream::new(seed, "");
            let numbers = first..first + count as u64;
            let mut singles: Vec<_> = numbers.clone().map(|number| stream.event(number)).collect();
            let firsts: Vec<_> = singles.iter_mut().map(Dice::draw).collect();
            let seconds: Vec<_> = singles.iter_mut().map(Dice::draw).collect();

            let mut dice = vec![Dice::default(); count];
            let mut draws = vec![0; count];
            start_events(stream, first, &mut dice);
            draw_each(&mut dice, &mut draws);
            prop_assert_eq!(&draws, &firsts);
            draw_each(&mut dice, &mut draws);
            prop_assert_eq!(&draws, &seconds);

            let limits = [0, firsts[0] - 1, firsts[0], 1 << 63, u64::MAX];
            let above = limits.map(|limit| firsts.iter().filter(|draw| **draw > limit).count() as u64);
            prop_assert_eq!(count_first_draws_above(stream, numbers, limits), above);
        }
    }
}
