//! Compares short names without a call into the C library. Those calls would take a third of a simple roll.

#[inline]
pub fn are_equal(a: &str, b: &str) -> bool {
    let a = a.as_bytes();
    let b = b.as_bytes();
    if a.len() != b.len() {
        return false;
    }
    // These four pieces overlap, and cover any name of 4 to 16 bytes without a branch on its length.
    if (4..=16).contains(&a.len()) {
        let last = a.len() - 4;
        let is_same = |start: usize| a[start..start + 4] == b[start..start + 4];
        return is_same(0) & is_same(last.min(4)) & is_same(last.min(8)) & is_same(last);
    }
    a == b
}

#[inline]
pub(crate) fn is_before(a: &str, b: &str) -> bool {
    // Most names differ in their first bytes.
    a.bytes().lt(b.bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_in_any_byte_is_seen() {
        for length in 0..=20 {
            let name = "m".repeat(length);
            assert!(are_equal(&name, &name.clone()) && !is_before(&name, &name));
            assert!(!are_equal(&name, &format!("{name}m")) && is_before(&name, &format!("{name}m")));
            for index in 0..length {
                let mut other = name.clone();
                other.replace_range(index..=index, "n");
                assert!(!are_equal(&name, &other), "{other}");
                assert!(is_before(&name, &other) && !is_before(&other, &name), "{other}");
            }
        }
    }
}
