//! Finds the keys that an object has twice.

use std::collections::{BTreeMap, HashMap};

use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span, quoted};

use super::Parser;
use crate::json::Kind;
use crate::json::slot::string_of;

/// Up to this many keys, comparing each pair is quicker than hashing.
const MOST_KEYS_WITHOUT_HASHING: usize = 12;

/// The slots of two keys with the same name.
struct Repeat {
    first: u32,
    again: u32,
}

impl Parser<'_> {
    /// Closes an object, whose keys are those from `first_key` on.
    pub(super) fn find_repeated_keys(&mut self, first_key: usize) {
        // For the first key of a name, the last one so far.
        let mut winners = BTreeMap::new();
        for Repeat { first, again } in self.repeats(&self.keys[first_key..]) {
            let message = format!("the key {} appears twice", quoted(self.key_name(again)));
            let mut diagnostic = Diagnostic::error(Code::DuplicateKey, self.key_span(again), message)
                .related(self.key_span(first), "first here")
                .help("rename one of them, or merge the two");
            let mut loser = again;
            if self.leniency.last_repeated_key_wins {
                diagnostic.severity = Severity::Warning;
                diagnostic.message += ", and the game takes the last";
                loser = winners.insert(first, again).unwrap_or(first);
            }
            self.report(diagnostic);
            self.slots[loser as usize].hide();
        }
        if self.leniency.hides_null {
            for position in first_key..self.keys.len() {
                let key = self.keys[position];
                if self.slots.get(key as usize + 1).is_some_and(|value| value.kind() == Kind::Null) {
                    self.slots[key as usize].hide();
                }
            }
        }
        self.keys.truncate(first_key);
    }

    fn repeats(&self, keys: &[u32]) -> Vec<Repeat> {
        if self.surely_differ(keys) {
            return Vec::new();
        }
        let mut first_by_name = HashMap::new();
        let mut repeats = Vec::new();
        for (position, &key) in keys.iter().enumerate() {
            let name = self.key_name(key);
            let first = if keys.len() <= MOST_KEYS_WITHOUT_HASHING {
                keys[..position]
                    .iter()
                    .copied()
                    .find(|earlier| self.key_name(*earlier) == name)
                    .unwrap_or(key)
            } else {
                *first_by_name.entry(name).or_insert(key)
            };
            if first != key {
                repeats.push(Repeat { first, again: key });
            }
        }
        repeats
    }

    /// A quick test: nearly always, the keys of a small object differ in their length or their first byte.
    fn surely_differ(&self, keys: &[u32]) -> bool {
        let mut seen = 0_u128;
        for &key in keys {
            let name = self.key_name(key).as_bytes();
            let first = usize::from(name.first().copied().unwrap_or(0));
            let bit = 1 << ((first + 29 * name.len()) % 128);
            if seen & bit != 0 {
                return false;
            }
            seen |= bit;
        }
        true
    }

    #[inline]
    fn key_name(&self, key: u32) -> &str {
        string_of(&self.slots[key as usize], self.content, &self.unescaped)
    }

    fn key_span(&self, key: u32) -> Span {
        let slot = &self.slots[key as usize];
        self.text.span(slot.start as usize, slot.end as usize)
    }
}
