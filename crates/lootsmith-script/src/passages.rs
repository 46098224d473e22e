//! The text of each function, to tell which code an edit can affect.
//!
//! It goes by words and not by calls, so it errs only towards too much.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rhai::AST;

use crate::library::{is_closure, is_native};
use crate::scan;

#[derive(Default)]
pub(crate) struct Passages {
    /// With its overloads and the definitions that it replaces.
    by_name: BTreeMap<String, Passage>,
    /// Rhai calls some functions of its own accord, as `in` calls `contains`.
    implicit: BTreeSet<String>,
}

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
        self.implicit.extend(is_native(function).then(|| function.to_owned()));
        let passage = self.by_name.entry(function.to_owned()).or_default();
        text.hash(&mut passage.text);
        passage.words.extend(words(text).map(str::to_owned));
    }

    /// A hash of every function that this code may lead to.
    pub fn fingerprint(&self, code: &str) -> u64 {
        let implicit = self.implicit.iter().map(String::as_str);
        let (mut pending, mut reached) = (words(code).chain(implicit).collect::<Vec<_>>(), BTreeMap::new());
        while let Some(word) = pending.pop() {
            if let Some(passage) = self.by_name.get(word)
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
