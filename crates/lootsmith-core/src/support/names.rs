//! Compares short names without a call into the C library. A simple roll compares about five.

use std::cmp::Ordering;

#[inline]
pub fn are_equal(a: &str, b: &str) -> bool {
    let a = a.as_bytes();
    let b = b.as_bytes();
    if a.len() != b.len() {
        return false;
    }
    match a.len() {
        4..=8 => have_same_ends::<4>(a, b),
        9..=16 => have_same_ends::<8>(a, b),
        _ => a == b,
    }
}

/// Most names differ in their first bytes, where a plain loop is quickest.
#[inline]
pub(crate) fn compare(a: &str, b: &str) -> Ordering {
    a.bytes().cmp(b.bytes())
}

/// The first and the last `N` bytes cover a name of up to twice that length.
#[inline]
fn have_same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
    a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_in_any_byte_is_seen() {
        for length in 0..=20 {
            let name = "m".repeat(length);
            assert!(are_equal(&name, &name.clone()) && compare(&name, &name).is_eq());
            assert!(!are_equal(&name, &format!("{name}m")) && compare(&name, &format!("{name}m")).is_lt());
            for index in 0..length {
                let mut other = name.clone();
                other.replace_range(index..=index, "n");
                assert!(!are_equal(&name, &other), "{other}");
                assert!(compare(&name, &other).is_lt() && compare(&other, &name).is_gt(), "{other}");
            }
        }
    }
}
