//! Which versions of another mod a dependency accepts.

use std::ops::{Bound, RangeBounds};

use crate::context::Api;

/// Missing parts are 0. A label such as `-beta` is left out.
type Version = [u64; 4];

pub(crate) enum Requirement {
    Any,
    /// Before API 1.9, `1.2` is not `1.2.0`.
    SameText(String),
    Range {
        low: Bound<Version>,
        high: Bound<Version>,
    },
}

impl Requirement {
    pub fn parse(text: &str, api: Api) -> Option<Self> {
        let text = text.trim();
        if text.is_empty() || text == "*" {
            return Some(Self::Any);
        }
        if api < Api::V1_9 {
            return Some(Self::SameText(text.to_owned()));
        }
        if text.starts_with(['[', '(']) {
            return interval(text);
        }
        let number = text.trim_start_matches(['=', '<', '>', '^', '~']);
        let given = version(number)?;
        let [major, minor, ..] = given;
        let (low, high) = match text.strip_suffix(number)? {
            "" | ">=" => (Bound::Included(given), Bound::Unbounded),
            ">" => (Bound::Excluded(given), Bound::Unbounded),
            "<=" => (Bound::Unbounded, Bound::Included(given)),
            "<" => (Bound::Unbounded, Bound::Excluded(given)),
            "=" => (Bound::Included(given), Bound::Included(given)),
            "^" => (Bound::Included(given), Bound::Excluded([major + 1, 0, 0, 0])),
            "~" => (Bound::Included(given), Bound::Excluded([major, minor + 1, 0, 0])),
            _ => return None,
        };
        Some(Self::Range { low, high })
    }

    /// A version that cannot be read gets the benefit of the doubt.
    pub fn accepts(&self, text: &str) -> bool {
        match self {
            Self::Any => true,
            Self::SameText(wanted) => wanted == text.trim(),
            Self::Range { low, high } => version(text).is_none_or(|version| (*low, *high).contains(&version)),
        }
    }
}

/// Such as `[1,2)`, `(,3]` or `[1.5]`.
fn interval(text: &str) -> Option<Requirement> {
    let inside = text[1..].strip_suffix([']', ')'])?;
    let (low, high) = inside.split_once(',').unwrap_or((inside, inside));
    let bound = |end: &str, is_included| match (end.trim(), is_included) {
        ("", _) => Some(Bound::Unbounded),
        (end, true) => version(end).map(Bound::Included),
        (end, false) => version(end).map(Bound::Excluded),
    };
    Some(Requirement::Range {
        low: bound(low, text.starts_with('['))?,
        high: bound(high, text.ends_with(']'))?,
    })
}

fn version(text: &str) -> Option<Version> {
    let mut version = Version::default();
    for (index, part) in text.trim().split(['-', '+']).next()?.split('.').enumerate() {
        // A wildcard asks for the newest, and so sets only a minimum.
        *version.get_mut(index)? = if part == "*" { 0 } else { part.parse::<u32>().ok()?.into() };
    }
    Some(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_range_has_its_ends() {
        for (range, accepted, refused) in [
            ("1.2", "1.2.0 3", "1.1.9"),
            (">1.2", "1.2.1", "1.2"),
            ("<=1.2", "0.1 1.2", "1.2.1"),
            ("<2", "1.9", "2.0"),
            ("=1.2", "1.2.0", "1.2.1 1.1"),
            ("^1.2", "1.2 1.10", "1.1 2"),
            ("~1.2", "1.2.9", "1.3"),
            ("[1,2)", "1 1.9", "0.9 2"),
            ("(1,]", "1.0.1", "1"),
            ("[1.5]", "1.5.0", "1.6"),
        ] {
            let requirement = Requirement::parse(range, Api::V1_9).unwrap();
            assert!(accepted.split(' ').all(|version| requirement.accepts(version)), "{range}");
            assert!(!refused.split(' ').any(|version| requirement.accepts(version)), "{range}");
        }
        assert!(Requirement::parse("=>1", Api::V1_9).is_none());
        assert!(!Requirement::parse("1.2", Api::V1_8).unwrap().accepts("1.2.0"));
    }
}
