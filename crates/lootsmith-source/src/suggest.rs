//! "Did you mean", and names as messages quote them.

use std::cell::Cell;

use lootsmith_core::deeds::Refusal;
use lootsmith_core::model::{Id, Model, Registry};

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

pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name, candidates).map(|candidate| format!("did you mean {}?", quoted(candidate)))
}

/// Looks up a name that a person or a game gave. The error says what there is instead.
pub fn find<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> Result<I, String> {
    registry
        .find(name)
        .or_else(|| registry.find(&format!("minecraft:{name}")))
        .ok_or_else(|| unknown(registry, noun, name))
}

fn unknown<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> String {
    let listed = || match registry.names().take(12).collect::<Vec<_>>().join(", ") {
        _ if registry.is_empty() => "the pack has none".to_owned(),
        names if registry.len() > 12 => format!("the pack has {names} and {} more", registry.len() - 12),
        names => format!("the pack has {names}"),
    };
    format!(
        "no {noun} is called {}; {}",
        quoted(name),
        did_you_mean(name, registry.names()).unwrap_or_else(listed)
    )
}

/// Why a deed was refused, in words. A script's fault has a place too, which this leaves out.
pub fn explain_refusal(refusal: &Refusal, model: &Model) -> String {
    match refusal {
        Refusal::UnknownItem(name) => unknown(&model.items, "item", name),
        Refusal::UnknownStatus(name) => unknown(&model.statuses, "status", name),
        Refusal::Cannot(reason) => reason.clone(),
        Refusal::Fault(fault) => fault.message.clone(),
    }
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

/// In quotes, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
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
