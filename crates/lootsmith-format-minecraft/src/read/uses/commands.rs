//! The tables that the commands of a function name.

use lootsmith_core::model::Destination;
use lootsmith_source::Text;

use super::{destination, names_a_table};
use crate::ids::{full_id, short_id};
use crate::read::reader::Reader;
use crate::vocabulary::containers;

/// The commands that can put NBT into the world.
const COMMANDS_WITH_NBT: [&str; 6] = ["setblock", "fill", "summon", "give", "item", "data"];

/// A word, a text in quotes, or one character of punctuation.
#[derive(Clone, Copy)]
struct Token<'a> {
    /// Without any quotes.
    text: &'a str,
    /// Where that starts in the file.
    start: usize,
    /// How many brackets are open around it.
    depth: usize,
    is_punctuation: bool,
}

impl Reader<'_> {
    pub(super) fn read_function(&mut self, file: &Text) {
        let mut command = Vec::new();
        let mut depth = 0;
        let mut has_cut_word = false;
        for number in 0..file.line_count() {
            let (start, line) = file.line(number);
            if command.is_empty() && line.trim_start().starts_with('#') {
                continue;
            }
            let continued = line.trim_end().strip_suffix('\\');
            add_tokens(continued.unwrap_or(line), start, &mut depth, &mut command);
            let ends_at_cut = |token: &Token<'_>| {
                continued.is_some_and(|text| token.start + token.text.len() == start + text.len())
            };
            has_cut_word |= command.last().is_some_and(|token| !token.is_punctuation && ends_at_cut(token));
            if continued.is_none() {
                // A word that goes on in the next line has no one place in the file, so its command is not checked.
                if !std::mem::take(&mut has_cut_word) {
                    self.read_command(file, &command);
                }
                command.clear();
                depth = 0;
            }
        }
    }

    fn read_command(&mut self, file: &Text, tokens: &[Token<'_>]) {
        let tokens = after_last_run(tokens);
        let words: Vec<_> = tokens.iter().filter(|token| token.depth == 0 && !token.is_punctuation).collect();
        let texts: Vec<_> = words.iter().map(|word| word.text.trim_start_matches('$')).collect();
        match texts[..] {
            ["loot", ..] => {
                // A player may be called "loot", so the source is looked for after the target's first argument.
                let source = texts.iter().skip(3).position(|word| matches!(*word, "loot" | "fish"));
                if let Some(position) = source.map(|position| position + 3)
                    && let Some(table) =
                        words.get(position + 1).filter(|table| is_next(tokens, words[position], table))
                {
                    self.use_token(file, table, Destination::Open);
                }
            }
            ["data", "modify", "storage", ..]
            | ["data", "merge", "storage", ..]
            | ["data", "get" | "remove", ..] => {}
            ["data", "modify", .., path, "set", "value", _] if names_a_table_at(path) => {
                self.use_token(file, words[words.len() - 1], Destination::Open);
            }
            [name, ..] if COMMANDS_WITH_NBT.contains(&name) => {
                let holder = texts.iter().copied().find(|word| containers::slots(short_id(word)).is_some());
                self.read_nbt_in_command(file, tokens, holder);
            }
            _ => {}
        }
    }

    /// `holder` is the container that the command places or gives.
    fn read_nbt_in_command(&mut self, file: &Text, tokens: &[Token<'_>], holder: Option<&str>) {
        // For each open bracket, the key that it is the value of.
        let mut parents = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let key = match &tokens[..index] {
                [.., key, sign] if sign.is_punctuation && matches!(sign.text, ":" | "=") => Some(key.text),
                _ => None,
            };
            let parent = parents.last().copied().unwrap_or("");
            match (token.is_punctuation, token.text, key) {
                (true, "{" | "[", _) => parents.push(key.unwrap_or(parent)),
                (true, "}" | "]", _) => {
                    parents.pop();
                }
                (false, _, Some(key)) if names_a_table(parent, key) => {
                    self.use_token(file, token, destination(key, holder.filter(|_| token.depth == 1)));
                }
                _ => {}
            }
        }
    }

    /// A macro fills in `$(name)` when it runs.
    fn use_token(&mut self, file: &Text, token: &Token<'_>, destination: Destination) {
        if !token.text.contains('$') {
            let span = file.span(token.start, token.start + token.text.len());
            self.use_table(&full_id(token.text), span, "function", destination);
        }
    }
}

/// `execute … run` and `return run` are followed by another command.
fn after_last_run<'a, 'b>(mut tokens: &'a [Token<'b>]) -> &'a [Token<'b>] {
    while tokens
        .first()
        .is_some_and(|first| matches!(first.text.trim_start_matches('$'), "execute" | "return"))
    {
        let run = tokens.iter().position(|token| token.depth == 0 && token.text == "run");
        tokens = run.map_or(&[], |run| &tokens[run + 1..]);
    }
    tokens
}

/// Whether no bracket stands between two words. A table that is written in place starts with one.
fn is_next(tokens: &[Token<'_>], first: &Token<'_>, second: &Token<'_>) -> bool {
    !tokens.iter().any(|token| first.start < token.start && token.start < second.start)
}

/// `path` is one such as `config.loot_table`.
fn names_a_table_at(path: &str) -> bool {
    let mut keys = path.rsplit('.');
    let key = keys.next().unwrap_or_default();
    names_a_table(keys.next().unwrap_or_default(), key)
}

/// `offset` is where the line starts in its file.
fn add_tokens<'a>(line: &'a str, offset: usize, depth: &mut usize, tokens: &mut Vec<Token<'a>>) {
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = offset + line.len() - rest.len();
        // Outside brackets, a colon is part of an id.
        let is_punctuation = |letter: char| "{}[],=".contains(letter) || (letter == ':' && *depth > 0);
        let mut token = Token { text: rest, start, depth: *depth, is_punctuation: is_punctuation(first) };
        let mut length = first.len_utf8();
        if matches!(first, '"' | '\'') {
            let inside = length_in_quotes(&rest[1..], first);
            token = Token { text: &rest[1..1 + inside], start: start + 1, ..token };
            length = rest.len().min(inside + 2);
        } else {
            if !token.is_punctuation {
                length = rest
                    .find(|letter: char| letter.is_whitespace() || is_punctuation(letter))
                    .unwrap_or(rest.len());
            }
            token.text = &rest[..length];
        }
        match first {
            '{' | '[' => *depth += 1,
            '}' | ']' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
}

/// The bytes up to the closing quote, or to the end.
fn length_in_quotes(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices();
    while let Some((position, letter)) = letters.next() {
        if letter == quote {
            return position;
        }
        if letter == '\\' {
            letters.next();
        }
    }
    text.len()
}
