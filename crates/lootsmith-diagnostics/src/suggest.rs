//! "Did you mean", and names as messages quote them.

use std::cell::Cell;

use crate::help::Help;

/// The candidate that the name is most likely a slip for.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    if length > 200 {
        return None;
    }
    let (folded, allowed) = (fold(name), (length / 3).clamp(1, 3));
    let distance = |candidate: &'a str| {
        let other = fold(candidate);
        let bare = |name: &str| name.rsplit(':').next().unwrap_or_default().to_owned();
        let distance = if other == folded {
            0
        } else if (name.contains(':') != candidate.contains(':')) && bare(&other) == bare(&folded) {
            1
        } else if other.len().abs_diff(folded.len()) <= 3 * allowed {
            strsim::osa_distance(&folded, &other)
        } else {
            return None;
        };
        (distance <= allowed && (distance < length || distance == 0)).then_some((distance, candidate))
    };
    candidates
        .into_iter()
        .filter_map(distance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Whether two names differ only in case, width, spaces and separators.
pub fn similar(first: &str, second: &str) -> bool {
    fold(first) == fold(second)
}

fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| !matches!(c, '_' | '-') && !c.is_whitespace())
        .map(|c| if matches!(c, '！'..='～') { char::from_u32(c as u32 - 0xFEE0).unwrap_or(c) } else { c })
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Help> {
    closest(name, candidates).map(Help::suggest)
}

/// Suggests until it has compared enough names, so that a flood of unknown ones is still reported quickly.
pub struct Suggester {
    comparisons_left: Cell<usize>,
}

impl Default for Suggester {
    fn default() -> Self {
        Self { comparisons_left: Cell::new(500_000) }
    }
}

impl Suggester {
    pub fn closest<'a>(&self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let left = &self.comparisons_left;
        if left.get() == 0 {
            return None;
        }
        closest(name, candidates.into_iter().inspect(|_| left.set(left.get().saturating_sub(1))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_slips_and_not_strangers() {
        let items = ["coal", "gem", "mod:lucky_clover"];
        assert_eq!(closest("caol", items), Some("coal"));
        assert_eq!(closest("GEM", items), Some("gem"));
        assert_eq!(closest("lucky_clover", items), Some("mod:lucky_clover"));
        assert_eq!(closest("pear", items), None);
    }
}
