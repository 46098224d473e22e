//! Splits code that does not compile into words and symbols, including those of other languages.

use crate::positions::is_word_character;

/// What other languages write for `fn`.
pub(crate) const FUNCTION_KEYWORDS: [&str; 3] = ["def", "func", "function"];
/// The longer ones come first.
const LONG_SYMBOLS: [&str; 22] = [
    "===", "!==", "..=", "==", "!=", "<=", ">=", "~=", "<>", "=<", "=>", "->", ":=", "::", "++", "--", "&&",
    "||", "#{", "?.", "??", "..",
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Token<'a> {
    /// A string is only its opening `"`, and a comment of Python or Lua only its `#` or `--`.
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
    pub is_comment: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(is_word_character)
    }
}

/// `code` is `text` without its comments and strings.
pub(crate) fn tokens<'a>(text: &str, code: &'a str) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    while let Some(gap) = code[end..].find(|next: char| !next.is_whitespace()) {
        let start = end + gap;
        let rest = &code[start..];
        let starts_line = tokens.is_empty() || text[end..start].contains(['\n', '\r']);
        let is_comment = (starts_line || gap > 0) && starts_foreign_comment(rest);
        let token = Token { text: &rest[..token_length(rest)], start, starts_line, is_comment };
        end = match is_comment {
            true => text[start..].find(['\n', '\r']).map_or(text.len(), |length| start + length),
            false => token.end(),
        };
        tokens.push(token);
    }
    tokens
}

/// The `f` of each `def f` or `function f`.
pub(crate) fn foreign_function_names<'a>(text: &str, code: &'a str) -> Vec<&'a str> {
    let tokens = tokens(text, code);
    let headers =
        tokens.windows(2).filter(|pair| FUNCTION_KEYWORDS.contains(&pair[0].text) && pair[1].is_word());
    headers.map(|pair| pair[1].text).collect()
}

fn token_length(code: &str) -> usize {
    if code.starts_with(is_word_character) {
        return code.find(|next| !is_word_character(next)).unwrap_or(code.len());
    }
    match LONG_SYMBOLS.into_iter().find(|symbol| code.starts_with(symbol)) {
        Some(symbol) => symbol.len(),
        None => code.ceil_char_boundary(1),
    }
}

fn starts_foreign_comment(code: &str) -> bool {
    let after_mark = code.strip_prefix('#').or_else(|| code.strip_prefix("--"));
    after_mark.is_some_and(|rest| {
        rest.starts_with(char::is_whitespace) && !rest.trim_start_matches(' ').starts_with('{')
    })
}
