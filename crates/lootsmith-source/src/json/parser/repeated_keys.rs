//! Finds the keys that an object has twice.

use std::collections::HashMap;

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};

use super::Parser;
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
    pub(super) fn find_repeated_keys(&mut self, object: usize, first_key: usize) {
        for Repeat { first, again } in self.repeats(&self.keys[first_key..]) {
            let message = format!("the key {} appears twice", quoted(self.key_name(again)));
            let diagnostic = Diagnostic::error(Code::DuplicateKey, self.key_span(again), message)
                .related(self.key_span(first), "first here")
                .help("rename one of them, or merge the two");
            self.report(diagnostic);
            self.slots[again as usize].repeated = true;
            self.slots[object].extra -= 1;
        }
        self.keys.truncate(first_key);
    }

    fn repeats(&self, keys: &[u32]) -> Vec<Repeat> {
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

    #[inline]
    fn key_name(&self, key: u32) -> &str {
        string_of(&self.slots[key as usize], self.content, &self.unescaped)
    }

    fn key_span(&self, key: u32) -> Span {
        let slot = &self.slots[key as usize];
        self.text.span(slot.start as usize, slot.end as usize)
    }
}
