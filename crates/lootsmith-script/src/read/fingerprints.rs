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
            self.add_function(header.name, &without_layout(&text[header.offset..end]));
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

/// A function's text up to the next function's name, without what cannot change its meaning: that function's `fn`,
/// indentation, blank lines and lines that are only a comment.
fn without_layout(text: &str) -> String {
    let text = text.trim_end();
    let text = text.strip_suffix("fn").unwrap_or(text).trim_end();
    let is_comment = |line: &str| line.starts_with("//") && !line.contains('\r');
    let lines = text.lines().map(|line| line.trim_matches([' ', '\t']));
    let code: Vec<_> = lines.filter(|line| !line.is_empty() && !is_comment(line)).collect();
    // Within a string or a comment of several lines, a line is not what it looks like.
    let may_go_on =
        |line: &&str| ["`", "/*", "#\""].iter().any(|start| line.contains(start)) || line.ends_with('\\');
    if code.iter().any(may_go_on) { text.to_owned() } else { code.join("\n") }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    text.split(is_separator).filter(|word| !word.is_empty())
}
