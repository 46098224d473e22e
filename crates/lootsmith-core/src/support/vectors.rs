//! Work on four numbers at once, on a processor that has AVX2. The results are the same to the last bit without it.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Level, f64x4, prelude::*};

#[cfg(target_arch = "x86_64")]
#[inline]
pub(crate) fn avx2() -> Option<Avx2> {
    Level::new().as_avx2()
}

/// Adds `factor` times each value to the sum in its place.
#[inline]
pub(crate) fn add_scaled(sums: &mut [f64], values: &[f64], factor: f64) {
    let done = add_scaled_by_fours(sums, values, factor);
    for (sum, value) in sums[done..].iter_mut().zip(&values[done..]) {
        *sum += factor * value;
    }
}

/// Gives how many values it added.
#[cfg(target_arch = "x86_64")]
#[inline]
fn add_scaled_by_fours(sums: &mut [f64], values: &[f64], factor: f64) -> usize {
    let Some(avx2) = avx2() else { return 0 };
    let (values, _) = values.as_chunks::<4>();
    let (sums, _) = sums[..4 * values.len()].as_chunks_mut::<4>();
    avx2.vectorize(
        #[inline(always)]
        || {
            for (sum, value) in sums.iter_mut().zip(values) {
                let scaled = f64x4::simd_from(avx2, *value) * factor;
                *sum = (f64x4::simd_from(avx2, *sum) + scaled).into();
            }
        },
    );
    4 * values.len()
}

#[cfg(not(target_arch = "x86_64"))]
fn add_scaled_by_fours(_: &mut [f64], _: &[f64], _: f64) -> usize {
    0
}
