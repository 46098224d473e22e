//! The text of each function, to tell which code an edit can affect.
//!
//! It goes by words and not by calls, so it errs only towards too much.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rhai::AST;

use crate::library::{is_closure, is_native};
use crate::scan;

/// By name, with its overloads and the definitions that it replaces.
#[derive(Default)]
pub(crate) struct Passages(BTreeMap<String, Passage>);

#[derive(Default)]
struct Passage {
    text: DefaultHasher,
    words: BTreeSet<String>,
}

impl Passages {
    /// `code` is the text without its comments and strings.
    pub fn add_script(&mut self, text: &str, code: &str, ast: &AST) {
        let headings: Vec<_> = scan::headings(code).collect();
        let mut found: Vec<_> = headings.iter().map(|heading| heading.name).collect();
        let names = ast.iter_fn_def().map(|function| function.name.as_str());
        let mut defined: Vec<_> = names.filter(|name| !is_closure(name)).collect();
        found.sort_unstable();
        defined.sort_unstable();
        if found != defined {
            // The scan was misled, as by a comment within a comment.
            return defined.into_iter().for_each(|name| self.add(name, text));
        }
        let ends = headings.iter().skip(1).map(|next| next.offset).chain([text.len()]);
        headings
            .iter()
            .zip(ends)
            .for_each(|(heading, end)| self.add(heading.name, &text[heading.offset..end]));
    }

    fn add(&mut self, function: &str, text: &str) {
        let passage = self.0.entry(function.to_owned()).or_default();
        text.hash(&mut passage.text);
        passage.words.extend(words(text).map(str::to_owned));
    }

    /// A hash of every function that this code may lead to.
    pub fn fingerprint(&self, code: &str) -> u64 {
        // Rhai calls some functions of its own accord, as `in` calls `contains`.
        let implicit = self.0.keys().map(String::as_str).filter(|name| is_native(name));
        let (mut pending, mut reached) = (words(code).chain(implicit).collect::<Vec<_>>(), BTreeMap::new());
        while let Some(word) = pending.pop() {
            if let Some(passage) = self.0.get(word)
                && reached.insert(word, passage.text.finish()).is_none()
            {
                pending.extend(passage.words.iter().map(String::as_str));
            }
        }
        let mut hasher = DefaultHasher::new();
        reached.hash(&mut hasher);
        hasher.finish()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|found: char| !found.is_ascii_alphanumeric() && found != '_').filter(|word| !word.is_empty())
}
