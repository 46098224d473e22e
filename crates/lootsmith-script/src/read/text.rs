//! What is read from a script's text itself, because Rhai's tree loses it or because there is no tree.

use std::ops::Range;

use crate::positions::is_word_character;

/// The text with spaces in place of its comments and of the content of its strings. Every byte keeps its offset.
pub(crate) fn code_only(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(length) = comment_length(rest) {
            code.extend(std::iter::repeat_n(' ', length));
            rest = &rest[length..];
        } else if matches!(first, '"' | '`' | '\'') {
            // One quote stays, so that a string still counts as an operand.
            let length = string_length(rest, first);
            code.push('"');
            code.extend(std::iter::repeat_n(' ', length - 1));
            rest = &rest[length..];
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    code
}

/// Where each `//` comment is, up to the end of its line.
pub(crate) fn line_comments(text: &str) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match first {
            '"' | '`' | '\'' => string_length(rest, first),
            _ => comment_length(rest).unwrap_or(first.len_utf8()),
        };
        if rest.starts_with("//") {
            comments.push(start..start + length);
        }
        start += length;
    }
    comments
}

/// The start of a function's definition: `fn name(parameters)`.
pub(crate) struct FunctionHeader<'a> {
    pub name: &'a str,
    /// Where the name starts.
    pub offset: usize,
    pub arity: usize,
}

/// `code` comes from [`code_only`].
pub(crate) fn function_headers(code: &str) -> impl Iterator<Item = FunctionHeader<'_>> {
    code.match_indices("fn").filter_map(move |(offset, _)| header_at(code, offset))
}

fn header_at(code: &str, keyword_offset: usize) -> Option<FunctionHeader<'_>> {
    if code[..keyword_offset].ends_with(is_word_character) {
        return None;
    }
    let rest = code[keyword_offset + "fn".len()..].strip_prefix(char::is_whitespace)?.trim_start();
    let name_length = rest.find(|next| !is_word_character(next)).unwrap_or(rest.len());
    let (name, after_name) = rest.split_at(name_length);
    let after_bracket = after_name.trim_start().strip_prefix('(').unwrap_or_default();
    let parameters = after_bracket.split(['(', ')', '{']).next()?;
    let arity = parameters.split(',').filter(|parameter| parameter.contains(is_word_character)).count();
    Some(FunctionHeader { name, offset: code.len() - rest.len(), arity })
}

/// The length of the comment that the text starts with, if it does.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        Some(text.find(['\r', '\n']).unwrap_or(text.len()))
    } else if text.starts_with("/*") {
        Some(text.find("*/").map_or(text.len(), |end| end + 2))
    } else {
        None
    }
}

/// The length of the string that the text starts with, including its quotes.
fn string_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (offset, character) in text.char_indices().skip(1) {
        // Only a string in backticks may have several lines.
        let is_end = character == quote || (character == '\n' && quote != '`');
        if is_end && !is_escaped {
            return offset + 1;
        }
        is_escaped = !is_escaped && character == '\\';
    }
    text.len()
}
