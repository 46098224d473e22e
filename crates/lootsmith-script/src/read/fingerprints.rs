//! Hashes of the functions' texts, which tell whether an edit can affect a piece of code.
//!
//! Code is taken to depend on every function whose name it contains as a word. That may be too many, but never too few.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rhai::AST;

use super::functions::is_closure_name;
use super::text::function_headers;
use crate::sandbox::built_ins;

#[derive(Default)]
pub(crate) struct Fingerprints {
    by_name: BTreeMap<String, FunctionText>,
    /// The functions that share a name with a built-in one. Rhai may call those without their name being written, as
    /// `in` calls `contains`.
    implicitly_called: BTreeSet<String>,
}

/// All definitions of one name, including those that a later pack replaces.
#[derive(Default)]
struct FunctionText {
    hasher: DefaultHasher,
    words: BTreeSet<String>,
}

impl Fingerprints {
    /// `code` is the text without its comments and strings.
    pub fn add_script(&mut self, text: &str, code: &str, ast: &AST) {
        let headers: Vec<_> = function_headers(code).collect();
        let mut names_in_text: Vec<_> = headers.iter().map(|header| header.name).collect();
        names_in_text.sort_unstable();
        let all_names = ast.iter_fn_def().map(|function| function.name.as_str());
        let mut names_in_tree: Vec<_> = all_names.filter(|name| !is_closure_name(name)).collect();
        names_in_tree.sort_unstable();

        if names_in_text != names_in_tree {
            // The headers are wrong, perhaps because of a nested comment. So each function gets the whole text.
            for name in names_in_tree {
                self.add_function(name, text);
            }
            return;
        }
        for (index, header) in headers.iter().enumerate() {
            let end = headers.get(index + 1).map_or(text.len(), |next| next.offset);
            self.add_function(header.name, &text[header.offset..end]);
        }
    }

    /// A hash of every function that this code may lead to.
    pub fn of(&self, code: &str) -> u64 {
        let mut pending: Vec<_> = words(code).collect();
        pending.extend(self.implicitly_called.iter().map(String::as_str));
        let mut hashes = BTreeMap::new();
        while let Some(word) = pending.pop() {
            if let Some(function) = self.by_name.get(word)
                && !hashes.contains_key(word)
            {
                hashes.insert(word, function.hasher.finish());
                pending.extend(function.words.iter().map(String::as_str));
            }
        }
        let mut hasher = DefaultHasher::new();
        hashes.hash(&mut hasher);
        hasher.finish()
    }

    fn add_function(&mut self, name: &str, text: &str) {
        if built_ins::has_function(name) {
            self.implicitly_called.insert(name.to_owned());
        }
        let function = self.by_name.entry(name.to_owned()).or_default();
        text.hash(&mut function.hasher);
        function.words.extend(words(text).map(str::to_owned));
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    text.split(is_separator).filter(|word| !word.is_empty())
}
