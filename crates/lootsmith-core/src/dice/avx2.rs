//! The generator of `stream`, for four events at once.

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, u64x4};

use super::stream::{Dice, FIRST_FACTOR, GOLDEN, SECOND_FACTOR, Stream};

type Four = u64x4<Avx2>;

pub(super) fn start_events(avx2: Avx2, stream: Stream, first: u64, dice: &mut [[Dice; 4]]) {
    avx2.vectorize(
        #[inline(always)]
        || {
            let mut keys = event_keys(avx2, stream, first);
            for four_dice in dice {
                *four_dice = <[u64; 4]>::from(mix(keys)).map(Dice);
                keys += GOLDEN.wrapping_mul(4);
            }
        },
    );
}

pub(super) fn draw_each(avx2: Avx2, dice: &mut [[Dice; 4]], draws: &mut [[u64; 4]]) {
    avx2.vectorize(
        #[inline(always)]
        || {
            for (four_draws, four_dice) in draws.iter_mut().zip(dice) {
                let states = Four::simd_from(avx2, four_dice.map(|dice| dice.0)) + GOLDEN;
                *four_dice = <[u64; 4]>::from(states).map(Dice);
                *four_draws = mix(states).into();
            }
        },
    );
}

/// Over `4 × groups` events, from the one numbered `first`.
pub(super) fn count_first_draws_above<const N: usize>(
    avx2: Avx2,
    stream: Stream,
    first: u64,
    groups: u64,
    limits: [u64; N],
) -> [u64; N] {
    avx2.vectorize(
        #[inline(always)]
        || {
            let zeros = Four::splat(avx2, 0);
            let ones = Four::splat(avx2, 1);
            let mut counts = [zeros; N];
            let mut keys = event_keys(avx2, stream, first);
            for _ in 0..groups {
                let draws = mix(mix(keys) + GOLDEN);
                for (count, limit) in counts.iter_mut().zip(limits) {
                    *count += draws.simd_gt(limit).select(ones, zeros);
                }
                keys += GOLDEN.wrapping_mul(4);
            }
            counts.map(|count| <[u64; 4]>::from(count).iter().sum())
        },
    )
}

/// `key + event × G`, for four events in a row.
#[inline(always)]
fn event_keys(avx2: Avx2, stream: Stream, first: u64) -> Four {
    (Four::simd_from(avx2, [0, 1, 2, 3]) + first) * GOLDEN + stream.0
}

#[inline(always)]
fn mix(mut bits: Four) -> Four {
    bits = (bits ^ (bits >> 30)) * FIRST_FACTOR;
    bits = (bits ^ (bits >> 27)) * SECOND_FACTOR;
    bits ^ (bits >> 31)
}
