//! Finds the name that a mistyped one was meant to be.

use std::cell::Cell;

use crate::help::Help;

/// A longer name is not a typo of anything, and comparing it would be slow.
const LONGEST_NAME: usize = 200;

/// The candidate that the name is most likely a typo of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let simple_name = simplify(name);
    // One edit is allowed for every three characters, but not so many that the whole name is replaced.
    let allowed_edits = (length / 3).clamp(1, 3);
    let is_close = |edits: usize| edits == 0 || (edits <= allowed_edits && edits < length);

    let mut best = None;
    let mut fewest_edits = usize::MAX;
    for candidate in candidates {
        let simple_candidate = simplify(candidate);
        let only_one_has_namespace = name.contains(':') != candidate.contains(':');
        let edits = if simple_candidate == simple_name {
            0
        } else if only_one_has_namespace
            && without_namespace(&simple_candidate) == without_namespace(&simple_name)
        {
            1
        } else if simple_candidate.len().abs_diff(simple_name.len()) <= 3 * allowed_edits {
            strsim::osa_distance(&simple_name, &simple_candidate)
        } else {
            continue;
        };
        if is_close(edits) && edits < fewest_edits {
            best = Some(candidate);
            fewest_edits = edits;
        }
    }
    best
}

/// Whether one edit, besides case and separators, turns one name into the other.
pub fn is_one_typo(first: &str, second: &str) -> bool {
    strsim::osa_distance(&simplify(first), &simplify(second)) <= 1
}

/// Whether two names differ only in case, width, spaces and separators.
pub fn similar(first: &str, second: &str) -> bool {
    simplify(first) == simplify(second)
}

pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Help> {
    closest(name, candidates).map(Help::suggest)
}

/// Stops suggesting after a number of comparisons, so that thousands of unknown names are still reported quickly.
pub struct Suggester {
    comparisons_left: Cell<usize>,
}

impl Default for Suggester {
    fn default() -> Self {
        Self { comparisons_left: Cell::new(500_000) }
    }
}

impl Suggester {
    /// Whether it still suggests.
    pub fn has_budget(&self) -> bool {
        self.comparisons_left.get() > 0
    }

    pub fn closest<'a>(&self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let left = &self.comparisons_left;
        if left.get() == 0 {
            return None;
        }
        closest(name, candidates.into_iter().inspect(|_| left.set(left.get().saturating_sub(1))))
    }
}

/// The ASCII character that a full-width one stands for, as a Chinese or Japanese input method types it.
pub fn from_full_width(character: char) -> Option<char> {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from_u32(character as u32 - OFFSET),
        _ => None,
    }
}

/// In lower case, without separators, and with full-width characters turned into ASCII.
fn simplify(name: &str) -> String {
    let mut simple = String::with_capacity(name.len());
    for character in name.chars() {
        let narrow = match character {
            '_' | '-' => continue,
            _ if character.is_whitespace() => continue,
            _ => from_full_width(character).unwrap_or(character),
        };
        simple.extend(narrow.to_lowercase());
    }
    simple
}

fn without_namespace(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, rest)| rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_for_a_typo_and_not_for_another_word() {
        let items = ["coal", "gem", "mod:lucky_clover"];
        assert_eq!(closest("caol", items), Some("coal"));
        assert_eq!(closest("GEM", items), Some("gem"));
        assert_eq!(closest("lucky_clover", items), Some("mod:lucky_clover"));
        assert_eq!(closest("pear", items), None);
    }
}
